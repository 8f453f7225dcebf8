import { tags } from "../ui/tags.js";

const { a, bdi } = tags;
const SHOWN_DIGITS = 8;

/**
 * A player's name, leading to their matches.
 * @param {string | null} name @param {string | null} identity
 */
export function playerLink(name, identity) {
  if (!name && !identity) return null;
  const href = `#/history?${new URLSearchParams({ player: identity ?? name ?? "" })}`;
  return a({ href, title: identity }, bdi({}, name ?? `Guest ${identity?.slice(0, SHOWN_DIGITS)}`));
}
