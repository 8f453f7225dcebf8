/** Runs inside the sandboxed frame: builds the SDK, loads the view and runs its systems on every display frame. */
import { assetUrl } from "./assets.js";
import { Audio } from "./audio.js";
import { Game } from "./game.js";
import { Keys } from "./keys.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { createSettings } from "./settings.js";

/** @import { FromFrame, Opening, Source, ToFrame } from "./source.js" */

addEventListener("message", function open(event) {
  if (event.source !== parent) return;
  removeEventListener("message", open);
  const [port] = event.ports;
  /** @param {unknown} error */
  const fail = (error) => port.postMessage({ type: "failed", message: describe(error) });
  addEventListener("error", (failure) => fail(failure.error ?? failure.message));
  addEventListener("unhandledrejection", (failure) => fail(failure.reason));
  void run(event.data, port);
});
parent.postMessage("listening", "*");

/** The error, and the innermost place in the game's own files that it passed. @param {unknown} error */
function describe(error) {
  const place = error instanceof Error ? error.stack?.match(/\/(view\/[^\s:]+:\d+):\d+/) : null;
  return place ? `${error} (${place[1]})` : String(error);
}

/** @param {Opening} opening @param {MessagePort} port */
async function run(opening, port) {
  const { schema, role, canPlayAgain } = opening;
  const viewUrl = opening.viewUrl ?? new URL("generic-view.js", import.meta.url).href;
  /** @param {FromFrame} message */
  const tell = (message) => port.postMessage(message);
  /** @param {string} path */
  const asset = (path) => assetUrl(path, viewUrl);

  const screen = new Screen();
  const keys = new Keys(() => tell({ type: "escape" }));
  const pointer = new Pointer(screen.canvas);
  const audio = new Audio(opening.muted, asset, (muted) => tell({ type: "mute", muted }));
  if (opening.activated) audio.unlock();
  const motion = matchMedia("(prefers-reduced-motion: reduce)");

  /** @type {Source} */
  const source = {
    schema,
    role,
    hold: (tick, inputs) => tell({ type: "hold", tick, inputs }),
    command: (name, value) => tell({ type: "command", name, value }),
    follow: (playerId) => tell({ type: "follow", playerId }),
    subscribe(listener) {
      port.onmessage = (/** @type {MessageEvent<ToFrame>} */ { data }) =>
        data.type === "update" ? listener(data.update) : audio.obey(data.muted);
      return () => port.close();
    },
  };
  const game = new Game(source);
  const { world, hold, heldAt, command, follow, interpolate, predict } = game;

  /** @type {CabinetView.Sdk} */
  const sdk = {
    ...{ schema, role, world, hold, heldAt, command, follow, interpolate, predict },
    ...{ screen, keys, pointer, audio, asset, canPlayAgain },
    settings: createSettings(opening.settings, (json) => tell({ type: "settings", json })),
    get reducedMotion() {
      return motion.matches;
    },
    image: (path) => loadImage(asset(path)),
    leave: () => tell({ type: "leave" }),
    playAgain: () => tell({ type: "playAgain" }),
  };

  const { default: view } = await import(viewUrl);
  if (typeof view !== "function") throw new TypeError("a view's default export must be a function");
  const systems = await view(sdk);
  if (!Array.isArray(systems)) throw new TypeError("a view must return an array of systems");
  // For a developer's console, and for tests.
  Object.assign(globalThis, { cabinet: sdk });
  tell({ type: "ready" });

  requestAnimationFrame(function draw(now) {
    requestAnimationFrame(draw);
    screen.beginFrame();
    try {
      game.frame(systems, now);
    } finally {
      keys.endFrame();
      pointer.endFrame();
    }
  });
}

/** @param {string} url */
async function loadImage(url) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await image.decode().catch((cause) => {
    throw new Error(`cannot load the image ${url}`, { cause });
  });
  return image;
}
