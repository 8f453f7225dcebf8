/** The package in a browser. See types.d.ts. */
import { browserStores } from "../sdk/store.js";
import { Client } from "./client.js";

export { Problem } from "./problem.js";

export class Cabinet extends Client {
  /** @param {string | URL} url @param {import("./types.js").Identity} identity */
  constructor(url, identity = {}) {
    super(url, identity, { Socket: WebSocket, stores: browserStores });
  }
}
