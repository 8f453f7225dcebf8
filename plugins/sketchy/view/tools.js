import { make, painted, showing } from "./dom.js";
import { COLOURS, PAPER, SIZES } from "./sheet.js";

/**
 * What is under the paper: the artist's brushes, a waiting player's colour and Ready, or the shared screen's buttons.
 * @param {CabinetView.Sdk} sdk @param {HTMLElement} holder @param {import("./easel.js").Easel} easel @param {() => boolean} isDrawing
 */
export function tools({ world, role, command, settings }, holder, { brush }, isDrawing) {
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick, className = "") => make("button", { className, onclick }, label);

  /** @param {string} className @param {string} name @param {boolean} chosen @param {() => void} onclick */
  const option = (className, name, chosen, onclick) =>
    make("button", { className, title: name, ariaLabel: name, ariaPressed: `${chosen}`, onclick });

  /** @param {number} count @param {(colour: number) => void} pick @param {number[]} taken */
  function palette(count, pick, taken = []) {
    const swatches = COLOURS.slice(0, count).map(({ name, paint }, colour) => {
      const swatch = option("swatch", name, colour === brush.colour, () => pick(colour));
      return painted(Object.assign(swatch, { disabled: taken.includes(colour) }), paint);
    });
    return make("div", { className: "palette" }, ...swatches);
  }

  function brushes() {
    const nibs = SIZES.map((_, size) =>
      option(`nib size-${size}`, `Size ${size + 1}`, size === brush.size, () => Object.assign(brush, { size })),
    );
    const undo = button("Undo", () => command("undo", {}));
    undo.dataset.repeats = "";
    return [
      palette(PAPER + 1, (colour) => Object.assign(brush, { colour })),
      make(
        "div",
        { className: "row" },
        ...nibs,
        undo,
        button("Clear", () => command("wipe", {})),
      ),
    ];
  }

  /** @param {number} colour */
  function wear(colour) {
    settings.set("colour", colour);
    command("colour", colour);
  }
  const liked = settings.get("colour", -1);
  if (role === "player" && liked >= 0) wear(liked);

  let drew = false;
  function read() {
    const waiting = world.phase === "waiting";
    if (waiting) Object.assign(brush, { colour: world.me?.get("colour") ?? 0, size: 1 });
    else if (isDrawing() && !drew) Object.assign(brush, { colour: 0, size: 1 });
    drew = isDrawing();
    const taken = waiting ? world.players.filter((p) => p !== world.me).map((p) => p.get("colour")) : [];
    return { waiting, taken, brush, drew, ready: world.me?.get("ready"), stage: world.get("turn")?.stage };
  }

  return showing(holder, read, ({ waiting, taken, ready, stage }) => {
    if (role === "screen" && waiting) return [button("Wipe the wall", () => command("wipe", {}))];
    if (role === "screen") return [stage === "drawing" && button("Skip this drawing", () => command("skip", {}))];
    if (role !== "player" || !waiting) return drew ? brushes() : [];
    return [
      palette(PAPER, wear, taken),
      button(ready ? "Wait, not yet" : "I am ready", () => command("ready", !ready), ready ? "" : "ready"),
    ];
  });
}
