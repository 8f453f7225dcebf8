/** The package in Node, which before version 22 has no WebSocket of its own. See types.d.ts. */
import Socket from "ws";
import { memoryStore } from "../sdk/store.js";
import { Client } from "./client.js";

export { Problem } from "./problem.js";

export class Cabinet extends Client {
  /** @param {string | URL} url @param {import("./types.js").Identity} identity */
  constructor(url, identity = {}) {
    super(url, identity, { Socket, stores: () => ({ local: memoryStore(), session: memoryStore() }) });
  }
}
