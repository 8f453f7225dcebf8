/** Calls from the host's own pages. */
import { Host } from "../client/host.js";
import { pause } from "../client/patience.js";
import { isUnreachable } from "../client/problem.js";

const PROBE_MS = 1500;

/** The window's event for a player whose session the host has ended. */
export const SESSION_ENDED = "cabinet-session-ended";

/** The host that this page came from. @param {() => Record<string, string>} identify */
export function hostFor(identify) {
  return new Host(new URL("..", import.meta.url), identify, ({ status, reason }) => {
    if (status === 401 && reason === "signed-out") dispatchEvent(new Event(SESSION_ENDED));
  });
}

const host = hostFor(() => ({}));

export const urlOf = host.urlOf.bind(host);
export const request = host.request.bind(host);
export const download = host.download.bind(host);

/** @type {Promise<void> | undefined} */
let probing;

/** Resolves once the host answers again. */
export function hostIsBack() {
  probing ??= (async () => {
    do await pause(PROBE_MS);
    while (await request("GET", "healthz").then(() => false, isUnreachable));
    probing = undefined;
  })();
  return probing;
}
