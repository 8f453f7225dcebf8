/** A player's ratings, bests and matches: anybody's account, or one's own with all that can be done to it. */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { matchList } from "../history/lines.js";
import { page, useOwn } from "../history/pages.js";
import { noteAccount, noteRecoveryCode, savedName, unsavedRecoveryCode } from "../lobby/guest.js";
import { siteUser } from "../lobby/site.js";
import { dateAndTime } from "../ui/dates.js";
import { counted, notice, tag } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { titleOf } from "./boards.js";
import { recoveryNotice } from "./forms.js";
import { Claim, OwnData, Security } from "./settings.js";

/** @import { Profile } from "../client/api.js" */

const { a, bdi, dd, div, dl, dt, h1, h2, h3, p, section, span } = tags;
const RECENT_MATCHES = 5;

export function OwnProfilePage() {
  const { value, error, reload } = useOwn("api/me");
  const [recoveryCode, setRecoveryCode] = useState(unsavedRecoveryCode);
  /** @type {Profile | undefined} */
  const profile = value;
  // An admin may have changed the name, or the answer to a claim may have been lost.
  useEffect(() => {
    if (profile?.claimed && profile.name) noteAccount(profile.name);
  }, [profile]);
  /** @param {string | null} code */
  function showCode(code) {
    noteRecoveryCode(code);
    setRecoveryCode(code);
    scrollTo(0, 0);
    reload();
  }
  if (recoveryCode)
    return page(
      section(
        { class: "panel" },
        recoveryNotice(recoveryCode, () => showCode(null)),
      ),
    );
  if (!profile) return page(notice(error));
  return page(
    notice(error),
    div(
      { class: "profile" },
      h(Record, { profile, matches: `api/me/matches?limit=${RECENT_MATCHES}`, own: true }),
      div(
        { class: "stack" },
        !siteUser() && (profile.claimed ? h(Security, { showCode }) : h(Claim, { showCode, playsAs: profile.name })),
        h(OwnData, { claimed: profile.claimed }),
      ),
    ),
  );
}

/** @param {{encodedName: string}} props */
export function ProfilePage({ encodedName }) {
  const { value: profile, error } = useOwn(`api/profile?name=${encodedName}`);
  if (!profile) return page(error && section({ class: "panel" }, h1({}, pixels("No profile")), notice(error)));
  return page(h(Record, { profile, matches: `api/profile/matches?name=${encodedName}`, own: false }));
}

/** @param {{profile: Profile, matches: string, own: boolean}} props */
function Record({ profile, matches, own }) {
  const { value, error } = useOwn(matches);
  const name = profile.name ?? (savedName() || "Guest");
  return section(
    { class: "panel" },
    h1(
      { class: "player-name" },
      span({ style: { color: tint(name) } }, creature(name)),
      bdi({}, name),
      !profile.claimed && !siteUser() && tag("guest"),
    ),
    profile.since && p({ class: "dim" }, `Here since ${dateAndTime(profile.since)}`),
    profile.games.map(inGame),
    h2({}, pixels("Matches")),
    notice(error),
    value?.items.length > 0 && matchList(value.items, "#/result/", false),
    value?.items.length === 0 &&
      p({ class: "empty" }, own ? "Play a match, and it will be here." : "No public match lately."),
    own && value?.next && a({ class: "button small", href: "#/matches" }, "All your matches"),
  );
}

/** @param {Profile["games"][number]} game */
function inGame({ gameType, gameName, rating, ratedMatches, bests }) {
  /** @param {string} board @param {string} title @param {number} number @param {string} [note] */
  const figure = (board, title, number, note) =>
    div(
      {},
      dt({}, a({ href: `#/leaderboard/${gameType}/${encodeURIComponent(board)}/all` }, title)),
      dd({}, number.toLocaleString(), note && span({ class: "dim" }, note)),
    );
  return div(
    { key: gameType, class: "in-game" },
    h3({}, gameName),
    dl(
      {},
      rating !== null && figure("rating", "Rating", rating, ` after ${counted(ratedMatches, "match", "matches")}`),
      bests.map((best) => figure(best.id, titleOf(best), best.value)),
    ),
  );
}
