import { placeOf } from "../client/host.js";
import { useAction } from "../ui/hooks.js";
import { action, counted, notice, submitting } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { createRoom, host } from "./host.js";
import { typedName } from "./join-form.js";
import { useOptions } from "./options.js";
import { quickPlay } from "./public-pages.js";
import { playRanked } from "./ranked.js";

const { button, div, form, h2, img, p, span } = tags;
const PARADE = { rows: 3, columns: 5 };

/**
 * One game type, drawn as an arcade machine.
 * @param {{lobby: import("./app.js").Lobby, game: import("../client/api.js").GameType}} props
 */
export function Cabinet({ lobby, game }) {
  const { run, error } = useAction();
  const options = useOptions(game.playerOptions);
  const matches = lobby.arcade?.matches.filter((match) => match.gameType === game.id) ?? [];
  const playing = matches.reduce((sum, match) => sum + match.players, 0);

  async function play() {
    const name = typedName();
    if (name) await quickPlay(lobby, game.id, { name, options: options.values() });
  }

  function queueUp() {
    const name = typedName();
    if (name) playRanked(game.id, { name, options: options.values() });
  }

  async function openRoom() {
    const name = typedName();
    if (!name) return;
    const { code } = await createRoom(game.id, game.bots);
    const entry = { name, options: options.values() };
    lobby.sit({ route: `#/room/${code}`, admission: await host.join(placeOf("rooms", code), entry), entry });
  }

  async function openOnScreen() {
    location.hash = `#/screen/${(await createRoom(game.id, game.bots)).code}`;
  }

  const range = game.minPlayers === game.maxPlayers ? game.maxPlayers : `${game.minPlayers}-${game.maxPlayers}`;
  return form(
    {
      class: "cabinet",
      style: { "--paint": tint(game.id) },
      "data-game": game.id,
      "aria-label": game.name,
      onSubmit: submitting(() => run(play)),
    },
    h2({ class: "marquee" }, pixels(game.name)),
    div(
      { class: "bezel" },
      div(
        { class: "tube" },
        game.picture ? img({ class: "picture", src: urlOf(game.picture), alt: "" }) : parade(game.id),
        p({ class: "range" }, pixels(`${range} ${game.maxPlayers === 1 ? "player" : "players"}`)),
        p(
          { class: "crowd" },
          playing > 0 ? `${playing} playing in ${counted(matches.length, "match", "matches")}` : "Free play",
        ),
      ),
    ),
    div(
      { class: "deck" },
      span({ class: "stick" }),
      button({ class: "button primary play" }, pixels("Play")),
      span({ class: "knobs" }),
    ),
    div(
      { class: "door" },
      options.controls,
      notice(error),
      action("Open a private room", () => run(openRoom)),
      game.screens && action("Host on this TV", () => run(openOnScreen)),
      game.rankedPlayers && action(game.rankedPlayers === 2 ? "Ranked duel" : "Play ranked", queueUp),
    ),
  );
}

/** @param {string} seed */
function parade(seed) {
  const rows = Array.from({ length: PARADE.rows }, (_, row) =>
    div({}, ...Array.from({ length: PARADE.columns }, () => creature(seed + row))),
  );
  return div({ class: "parade" }, rows);
}
