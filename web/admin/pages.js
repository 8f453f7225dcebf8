/** The admin pages, in the order of the menu. The first is the one that opens. */
import { AuditPage } from "./audit.js";

/**
 * What a page is given. For `#/history/42?tab=replay`, the path is `["42"]`.
 * @typedef {{path: string[], query: URLSearchParams}} Route
 */

/** @type {{id: string, title: string, page: import("preact").FunctionComponent<Route>}[]} */
// biome-ignore format: one line for each page
export const PAGES = [
  { id: "audit", title: "Audit log", page: AuditPage },
];
