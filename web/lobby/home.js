import { h } from "preact";
import { recordLinks } from "../history/pages.js";
import { action, notice, submitting, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { Cabinet } from "./cabinet.js";
import { NameField } from "./join-form.js";

/** @import { Arcade } from "../ui/api.js" */

const { a, button, div, form, h1, h2, header, input, main, p, section, span, table, tbody, td, th, thead, tr } = tags;

/** @param {{lobby: import("./app.js").Lobby}} props */
export function Home({ lobby }) {
  const { arcade } = lobby;
  const playFirstGame = () => document.querySelector("form.cabinet")?.querySelector("button")?.click();
  return main(
    { class: "page home" },
    header(
      { class: "entrance" },
      h1({ class: "logo" }, pixels("Cabinet")),
      form({ onSubmit: submitting(playFirstGame) }, h(NameField, {})),
      recordLinks(),
      // With a row of cabinets the field for a code is out of sight.
      arcade && arcade.gameTypes.length > 1 && action("I have a room code", focusCode, "small"),
    ),
    notice(lobby.offline && "The host cannot be reached. Trying again…"),
    arcade &&
      div(
        { class: "floor" },
        arcade.gameTypes.map((game) => h(Cabinet, { key: game.id, lobby, game })),
        arcade.gameTypes.length === 0 && p({ class: "empty" }, "No game is installed on this host yet."),
        div({ class: "stack boards" }, liveMatches(arcade), roomDoor()),
      ),
  );
}

/** @param {Arcade} arcade */
function liveMatches({ gameTypes, matches }) {
  const rows = matches.map(({ matchId, gameType, state, players, bots, spectators }) => {
    const name = gameTypes.find((game) => game.id === gameType)?.name ?? gameType;
    return tr(
      { key: matchId },
      td({}, name, state === "running" ? tag("live", "good") : tag("filling", "warm")),
      td({ class: "number" }, players),
      td({ class: "number wide-only" }, bots),
      td({ class: "number wide-only" }, spectators),
      td({ class: "number" }, a({ class: "button small", href: `#/watch/${matchId}` }, "Watch")),
    );
  });
  const headings = tr(
    {},
    th({}, "Game"),
    th({ class: "number" }, "People"),
    th({ class: "number wide-only" }, "Bots"),
    th({ class: "number wide-only" }, "Watching"),
    th({}, span({ class: "unseen" }, "Watch")),
  );
  return section(
    { class: "panel matches" },
    h2({}, pixels("Now playing")),
    rows.length > 0
      ? div({ class: "scroller" }, table({ class: "table" }, thead({}, headings), tbody({}, rows)))
      : p({ class: "empty" }, "The floor is quiet. Press Play to start the first match."),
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
