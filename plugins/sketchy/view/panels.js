/** What stands around and over the paper: the word and the clock, the players, and the cards between drawings. */
import { make, painted, showing } from "./dom.js";
import { COLOURS, FEWEST_PLAYERS, TICKS_PER_SECOND } from "./sheet.js";

export const HURRY_SECONDS = 10;

/** @param {CabinetView.World} world @param {CabinetView.Time} time */
export function secondsLeft(world, time) {
  return Math.max(0, Math.ceil(((world.get("turn")?.until ?? 0) - time.tick) / TICKS_PER_SECOND));
}

/** @param {CabinetView.World} world */
function artistName(world) {
  return world.entity(world.get("turn")?.artist)?.get("player")?.name ?? "Somebody";
}

/** @param {CabinetView.Sdk} sdk @param {HTMLElement} holder @returns {CabinetView.System} */
export function heading({ world, role }, holder) {
  let seconds = 0;

  function invitation() {
    const missing = FEWEST_PLAYERS - world.players.length;
    if (missing > 0) return `Waiting for ${missing} more ${missing === 1 ? "player" : "players"}`;
    return role === "player" ? "Doodle until all are ready" : "It starts when all are ready";
  }

  const show = showing(
    holder,
    () => ({
      turn: world.get("turn"),
      known: world.me?.get("known"),
      seconds,
      artist: artistName(world),
      invitation: invitation(),
    }),
    ({ turn, known, artist, invitation }) => {
      if (!turn) return [make("h1", {}, invitation)];
      const mine = role === "player" && turn.artist === world.me?.id;
      const caption =
        turn.stage !== "drawing" ? "" : mine ? "Draw this" : known ? "You got it!" : `${artist} is drawing`;
      const hidden = !known && turn.stage === "drawing";
      return [
        make("p", { className: "round" }, "Round", make("b", {}, `${turn.round}/${turn.rounds}`)),
        make(
          "h1",
          {},
          make("small", {}, caption),
          make("bdi", { className: hidden ? "hint" : "word" }, known ?? turn.hint),
        ),
        make(
          "p",
          { className: turn.stage === "drawing" && seconds <= HURRY_SECONDS ? "clock hurry" : "clock" },
          `${seconds}`,
        ),
      ];
    },
  );
  return (_, time) => {
    seconds = secondsLeft(world, time);
    show(world, time);
  };
}

/** @param {CabinetView.Sdk} sdk @param {HTMLElement} holder */
export function scores({ world }, holder) {
  /** @param {CabinetView.Entity<"player">} p */
  function read(p) {
    const { name, status } = p.get("player");
    const turn = world.get("turn");
    const state = !turn
      ? p.get("ready")
        ? "done"
        : ""
      : turn.artist === p.id
        ? "artist"
        : p.get("gained")
          ? "done"
          : "";
    const note = turn ? `${p.get("score") ?? 0}` : p.get("ready") ? "Ready" : "Not ready";
    return {
      name,
      note,
      score: p.get("score") ?? 0,
      colour: p.get("colour") ?? 0,
      marks: [state, status, p === world.me ? "me" : ""],
    };
  }
  return showing(
    holder,
    () =>
      world.players
        .filter((p) => p.get("player").status !== "left")
        .map(read)
        .sort((a, b) => b.score - a.score),
    (players) =>
      players.map(({ name, note, colour, marks }) =>
        painted(
          make(
            "li",
            { className: marks.join(" ") },
            make("i", { className: "face" }),
            make("bdi", {}, name),
            make("small", {}, note),
          ),
          COLOURS[colour].paint,
        ),
      ),
  );
}

/** @param {CabinetView.Sdk} sdk @param {HTMLElement} holder */
export function card({ world, command }, holder) {
  const gains = () =>
    world.players.filter((p) => p.get("gained")).map((p) => ({ name: p.get("player").name, points: p.get("gained") }));
  return showing(
    holder,
    () => ({
      stage: world.get("turn")?.stage,
      startsIn: world.phase === "waiting" ? world.get("startsIn") : null,
      choices: /** @type {string[] | undefined} */ (world.me?.get("choices")),
      artist: artistName(world),
      gains: gains().sort((a, b) => b.points - a.points),
    }),
    ({ stage, startsIn, choices, artist, gains }) => {
      holder.dataset.stage = stage ?? "";
      if (startsIn) return [make("p", { className: "count" }, `${startsIn}`)];
      if (choices) {
        const offers = choices.map((word, index) =>
          make("button", { className: "choice", onclick: () => command("choose", index) }, word),
        );
        return [make("h2", {}, "Your turn! Pick a word"), ...offers];
      }
      if (stage === "choosing") return [make("h2", {}, make("bdi", {}, artist), " is picking a word…")];
      if (stage !== "reveal") return [];
      if (gains.length === 0) return [make("p", { className: "gain" }, "Nobody got it")];
      return gains.map(({ name, points }) =>
        make("p", { className: "gain" }, make("bdi", {}, name), make("b", {}, ` +${points}`)),
      );
    },
  );
}
