import { make } from "./dom.js";
import { Easel } from "./easel.js";
import { card, heading, scores } from "./panels.js";
import { sounds } from "./sounds.js";
import { tools } from "./tools.js";

/** @param {CabinetView.Sdk} sdk @returns {Promise<CabinetView.System[]>} */
export default async function view(sdk) {
  const { world } = sdk;
  const isWaiting = () => world.phase === "waiting";
  const isArtist = () =>
    sdk.role === "player" && world.phase === "running" && world.get("turn")?.artist === world.me?.id;
  const isDrawing = () => isArtist() && world.get("turn").stage === "drawing";
  const easel = new Easel(sdk, () => isDrawing() || (sdk.role === "player" && isWaiting()));
  const [top, side, over, foot] = [
    make("header", {}),
    make("ol", {}),
    make("div", { className: "card" }),
    make("footer", {}),
  ];
  const desk = make("div", { className: "desk" }, make("div", { className: "paper" }, easel.canvas, over));
  await new Promise((done) =>
    document.head.append(
      make("link", { rel: "stylesheet", href: sdk.asset("sketchy.css"), onload: done, onerror: done }),
    ),
  );
  sdk.screen.canvas.replaceWith(make("main", { className: sdk.role }, top, side, desk, foot));
  sdk.ignoreDoubleClicks();

  /** @type {boolean | undefined} */
  let chatShown;
  /** A phone needs all its room for drawing. @type {CabinetView.System} */
  function makeRoom() {
    const wanted = !isWaiting() && !(sdk.pointer.touch && isArtist() && world.get("turn").stage !== "reveal");
    if (wanted !== chatShown) sdk.showChat(wanted);
    chatShown = wanted;
  }

  return [
    easel.system,
    heading(sdk, top),
    scores(sdk, side),
    card(sdk, over),
    tools(sdk, foot, easel, isDrawing),
    makeRoom,
    sounds(sdk),
  ];
}
