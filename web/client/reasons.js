/** A heading and an explanation for each way of losing a seat. @type {Record<string, [string, string]>} */
const REASONS = {
  left: ["You left", "You gave up this seat."],
  lapsed: ["Too slow", "Your seat was held, but this device did not connect in time."],
  "timed-out": ["Away too long", "Your connection was gone for longer than the game keeps a seat."],
  removed: ["Removed", "The room's creator removed you from the room."],
  kicked: ["Kicked", "An admin removed you from the match."],
  refused: ["Not let in", "The game does not let you in."],
  dismissed: ["Removed", "The game removed you from the match."],
  expired: ["Never started", "Its players went away, it waited too long, or the host needed its place."],
  asleep: ["Asleep", "All its players are away, so the match sleeps until one of them opens it."],
  replaced: ["Playing elsewhere", "Another tab or device took over this seat."],
  "playing-elsewhere": ["Playing elsewhere", "You are in another match of this game. Leave it to go on here."],
  "unreadable-data": ["Wrong version", "This version of the game cannot read your saved data, which is kept as it is."],
  unmatched: ["No opponent", "A player that you were matched with did not come."],
  moved: ["On your way", "Your room has gone into public play together."],
  unknown: ["Seat forgotten", "This seat has been taken up elsewhere, or its match ended a while ago."],
  unreachable: ["No connection", "The host cannot be reached. Check your connection."],
  garbled: ["Bad signal", "The host sent something that this page cannot read. Reload to try again."],
  renewed: ["A fresh start", "This match has made way for a fresh one."],
  finished: ["Game over", "The match is over."],
  crashed: ["Out of order", "A fault in the game ended the match."],
  stopped: ["Match stopped", "An admin stopped the match."],
  interrupted: ["Cut short", "The host could not bring the match back, or its players were away for too long."],
};

/** These come with the game's own words, which are shown as they are. */
export const BY_THE_RULES = ["refused", "dismissed"];

/** Whether its endless match has gone from under a player, who belongs in a fresh one. @param {import("../sdk/connection.js").Connection} connection */
export function mustLandAnew({ admission, reason = "", result }) {
  // One that its own rules have ended says so to whoever is connected.
  return (
    admission.stayId !== undefined &&
    (["renewed", "interrupted"].includes(reason) || (reason === "finished" && !result))
  );
}

/** @param {import("../sdk/connection.js").Parting} parting */
export function explain({ reason, detail, until }) {
  if (reason === "banned") {
    const end = until && new Date(until).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return { heading: "Banned", text: `An admin has banned you from this host${end ? ` until ${end}` : ""}.` };
  }
  const [heading, text] = REASONS[reason] ?? ["Seat lost", `The host gave this reason: ${reason}.`];
  return { heading, text: (BY_THE_RULES.includes(reason) && detail) || text };
}
