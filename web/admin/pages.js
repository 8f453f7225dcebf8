/** The admin pages, in the order of the menu. The first is the one that opens. */
import { AuditPage } from "./audit.js";
import { ReportsPage } from "./chat-reports.js";
import { ConsolePage } from "./console.js";
import { GamesPage } from "./games.js";
import { HistoryPage } from "./history.js";
import { PlayersPage } from "./players.js";
import { StoragePage } from "./storage.js";

/**
 * What a page is given. For `#/history/42?tab=replay`, the path is `["42"]`.
 * @typedef {{path: string[], query: URLSearchParams}} Route
 */

/** @type {{id: string, title: string, page: import("preact").FunctionComponent<Route>}[]} */
// biome-ignore format: one line for each page
export const PAGES = [
  { id: "console", title: "Console", page: ConsolePage },
  { id: "history", title: "History", page: HistoryPage },
  { id: "players", title: "Players", page: PlayersPage },
  { id: "reports", title: "Reports", page: ReportsPage },
  { id: "storage", title: "Storage", page: StoragePage },
  { id: "games", title: "Games", page: GamesPage },
  { id: "audit", title: "Audit log", page: AuditPage },
];
