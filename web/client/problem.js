import { BY_THE_RULES, explain } from "./reasons.js";

/** @import { Parting } from "../sdk/connection.js" */

const UNREACHABLE = "The host cannot be reached. Check your connection.";

/** A refusal, with the host's own words for the cause. */
export class Problem extends Error {
  name = "Problem";

  /**
   * @param {number} status 0 if the host did not answer
   * @param {Partial<Parting>} document
   * @param {number} retryAfterSeconds
   */
  constructor(status, { detail, reason, until, ticket }, retryAfterSeconds = 0) {
    // A proxy answers for a host that is down, but not with a problem document.
    const unreachable = status === 0 || (status >= 502 && !detail);
    const cause = unreachable ? UNREACHABLE : (detail ?? `the host answered with status ${status}`);
    const inOwnWords = reason !== undefined && ["banned", ...BY_THE_RULES].includes(reason);
    // The refusal of an origin ends in a flag to copy, so it gets no full stop.
    super(inOwnWords ? explain({ reason, detail, until }).text : reason === "origin" ? cause : sentence(cause));
    this.status = status;
    this.reason = reason;
    this.detail = detail;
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

/** Whether the host is there but cannot answer yet, as while it brings a match back. @param {unknown} failure */
export function isBusy(failure) {
  return failure instanceof Problem && failure.status === 503 && !failure.unreachable;
}

/** Whether asking again may do. @param {unknown} failure */
export function isUnreachable(failure) {
  return failure instanceof Problem && failure.unreachable;
}
