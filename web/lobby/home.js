import { h } from "preact";
import { recordLinks } from "../history/pages.js";
import { action, counted, notice, submitting, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { Cabinet } from "./cabinet.js";
import { account } from "./guest.js";
import { heldSeatIn } from "./held-seats.js";
import { NameField } from "./join-form.js";
import { siteUser } from "./site.js";

/** @import { Arcade } from "../client/api.js" */

const { a, button, div, form, h1, h2, header, input, li, main, p, section, span, ul } = tags;

/** @param {{lobby: import("./app.js").Lobby}} props */
export function Home({ lobby }) {
  const { arcade } = lobby;
  const playFirstGame = () => document.querySelector("form.cabinet")?.querySelector("button")?.click();
  return main(
    { class: "page home" },
    header(
      { class: "entrance" },
      h1({ class: "logo" }, pixels("Cabinet")),
      form(
        { onSubmit: submitting(playFirstGame) },
        h(NameField, {}),
        !account() && !siteUser() && a({ href: "#/sign-in" }, "Sign in"),
      ),
      // With a row of cabinets the field for a code is out of sight.
      div({ class: "row" }, recordLinks(), action("Room code", focusCode, "small")),
    ),
    notice(lobby.unreachable && "The host cannot be reached. Trying again…"),
    arcade && nowPlaying(arcade),
    arcade &&
      div(
        { class: "floor" },
        arcade.gameTypes.map((game) => h(Cabinet, { key: game.id, lobby, game })),
        arcade.gameTypes.length === 0 && p({ class: "empty" }, "No game is installed on this host yet."),
        div({ class: "stack boards" }, roomDoor()),
      ),
  );
}

/** One row, however many matches there are, so that Play keeps its place on the first screen. @param {Arcade} arcade */
function nowPlaying({ gameTypes, matches }) {
  const items = matches.map(({ matchId, gameType, state, players, bots, spectators }) => {
    const name = gameTypes.find((game) => game.id === gameType)?.name ?? gameType;
    const crowd = [
      counted(players, "person", "people"),
      bots > 0 && counted(bots, "bot"),
      spectators > 0 && `${spectators} watching`,
    ];
    const held = heldSeatIn(matchId);
    if (held)
      return li(
        { key: matchId, class: "held" },
        a({ class: "button small primary", href: held.route }, `Back to ${name}`),
      );
    return li(
      { key: matchId },
      a(
        { class: "button small", href: `#/watch/${matchId}` },
        `Watch ${name}`,
        state === "running" ? tag("live", "good") : tag("filling", "warm"),
        span({ class: "dim wide-only" }, crowd.filter(Boolean).join(" · ")),
      ),
    );
  });
  return section(
    { class: "now-playing" },
    h2({}, pixels("Now playing")),
    items.length > 0 ? ul({}, items) : p({ class: "dim" }, "No match yet."),
  );
}

function focusCode() {
  document.getElementById("code")?.focus();
}

function roomDoor() {
  /** @param {HTMLFormElement} door */
  function enter(door) {
    location.hash = `#/room/${String(new FormData(door).get("code")).replace(/[\s-]/g, "")}`;
  }
  return form(
    { class: "panel", onSubmit: submitting(enter) },
    h2({}, pixels("Got a room code?")),
    div(
      { class: "row" },
      input({
        id: "code",
        class: "code-field",
        name: "code",
        required: true,
        pattern: "\\s*([A-Za-z0-9][\\s\\-]*){6}",
        title: "A room code is six letters and digits.",
        placeholder: "······",
        "aria-label": "Room code",
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: false,
      }),
      button({ class: "button" }, "Enter room"),
    ),
  );
}
