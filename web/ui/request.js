/** Calls to the host, by paths from its root, wherever a proxy has put that. */

const TIMEOUT_MS = 10_000;

/** A refusal, with the host's own words for the cause. */
export class Problem extends Error {
  /** @param {number} status 0 if the host did not answer @param {{detail?: string, reason?: string}} document */
  constructor(status, document) {
    const detail = document.detail ?? `the host answered with status ${status}`;
    super(detail[0].toUpperCase() + detail.slice(1) + (/[.!?]$/.test(detail) ? "" : "."));
    this.status = status;
    this.reason = document.reason;
  }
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
  const response = await fetch(urlOf(path), {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Problem(0, { detail: "The host cannot be reached. Check your connection and try again." });
  });
  const answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : undefined;
  if (!response.ok) throw new Problem(response.status, answer ?? {});
  return answer;
}
