/** Calls to the host, by paths from its root, wherever a proxy has put that. */
import { banNotice } from "./bans.js";

const TIMEOUT_MS = 10_000;
const PROBE_MS = 1500;
const UNREACHABLE = "The host cannot be reached. Check your connection.";

/** The window's event for a player whose session the host has ended. */
export const SESSION_ENDED = "cabinet-session-ended";

/** A refusal, with the host's own words for the cause. */
export class Problem extends Error {
  /**
   * @param {number} status 0 if the host did not answer
   * @param {{detail?: string, reason?: string, until?: string, ticket?: string}} document
   * @param {number} retryAfterSeconds
   */
  constructor(status, { detail, reason, until, ticket }, retryAfterSeconds = 0) {
    // A proxy answers for a host that is down, but not with a problem document.
    const unreachable = status === 0 || (status >= 502 && !detail);
    const cause = unreachable ? UNREACHABLE : (detail ?? `the host answered with status ${status}`);
    super(reason === "banned" ? banNotice(until) : sentence(cause));
    this.status = status;
    this.reason = reason;
    this.until = until;
    this.ticket = ticket;
    this.unreachable = unreachable;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** The host's texts are clauses. @param {string} clause */
export function sentence(clause) {
  return clause[0].toUpperCase() + clause.slice(1) + (/[.!?]$/.test(clause) ? "" : ".");
}

/** @param {string} path */
export function urlOf(path) {
  return new URL(path, new URL("..", import.meta.url)).href;
}

/**
 * @param {string} method @param {string} path @param {unknown} [body] @param {Record<string, string>} [headers]
 * @returns {Promise<CabinetView.Value>} the answer's JSON
 */
export async function request(method, path, body, headers) {
  const response = await send(path, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return read(response);
}

/** A file's bytes, however long they take. @param {string} path @param {Record<string, string>} [headers] */
export async function download(path, headers) {
  const response = await send(path, { headers });
  if (!response.ok) await read(response);
  return new Uint8Array(await response.arrayBuffer().catch(cutOff));
}

/** @type {Promise<void> | undefined} */
let probing;

/** Resolves once the host answers again. */
export function hostIsBack() {
  probing ??= (async () => {
    do await new Promise((wake) => setTimeout(wake, PROBE_MS));
    while (await request("GET", "healthz").then(() => false, isUnreachable));
    probing = undefined;
  })();
  return probing;
}

/** Whether the host is there but cannot answer yet, as while it brings a match back. @param {unknown} failure */
export function isBusy(failure) {
  return failure instanceof Problem && failure.status === 503 && !failure.unreachable;
}

/** Whether asking again may do. @param {unknown} failure */
export function isUnreachable(failure) {
  return failure instanceof Problem && failure.unreachable;
}

/** @param {string} path @param {RequestInit} options */
function send(path, options) {
  return fetch(urlOf(path), options).catch(cutOff);
}

/** @param {Response} response */
async function read(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const answer = isJson ? await response.json().catch(cutOff) : undefined;
  if (response.status === 401 && answer?.reason === "signed-out") dispatchEvent(new Event(SESSION_ENDED));
  if (!response.ok) throw new Problem(response.status, answer ?? {}, Number(response.headers.get("Retry-After")));
  return answer;
}

/** @returns {never} */
function cutOff() {
  throw new Problem(0, {});
}
