/** Runs inside the sandboxed frame: builds the SDK, loads the view and runs its systems on every display frame. */
import { assetUrl, withRetry } from "./assets.js";
import { Audio } from "./audio.js";
import { ignoreDoubleClicks } from "./clicks.js";
import { Faults } from "./faults.js";
import { Game } from "./game.js";
import { Keys } from "./keys.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { createSettings } from "./settings.js";
import { keepTabInside } from "./tab-order.js";
import { onTouch } from "./touches.js";
import { allowWorkers } from "./workers.js";

/** @import { FromFrame, Opening, Source, ToFrame } from "./source.js" */

addEventListener("message", function open(event) {
  // Opened by itself, the frame is its own parent.
  if (event.source !== parent || event.ports.length === 0) return;
  removeEventListener("message", open);
  void run(event.data, event.ports[0]);
});
allowWorkers();
// The policy lets no form go anywhere, and Chromium would put its error page in place of the game.
addEventListener("submit", (event) => {
  const method =
    event.submitter?.getAttribute("formmethod") ?? /** @type {Element} */ (event.target).getAttribute("method");
  if (method?.toLowerCase() !== "dialog") event.preventDefault();
});
parent.postMessage("listening", "*");

/** @param {Opening} opening @param {MessagePort} port */
async function run(opening, port) {
  const { schema, role, canPlayAgain } = opening;
  const viewUrl = opening.viewUrl ?? new URL("generic-view.js", import.meta.url).href;
  /** @param {FromFrame} message */
  const tell = (message) => port.postMessage(message);
  /** @param {string} path */
  const asset = (path) => assetUrl(path, viewUrl);

  addEventListener("pagehide", ({ persisted }) => persisted || tell({ type: "unloaded" }));
  const faults = new Faults(tell);
  const screen = new Screen();
  const keys = new Keys(() => tell({ type: "escape" }));
  if (role === "player") keepTabInside();
  onTouch(() => tell({ type: "touched" }));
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
  const { world, hold, heldAt, command, follow, interpolate, predict, predictSpawns } = game;

  /** @type {CabinetView.Sdk} */
  const sdk = {
    ...{ schema, role, world, hold, heldAt, command, follow, interpolate, predict, predictSpawns },
    ...{ screen, keys, pointer, audio, asset, canPlayAgain, ignoreDoubleClicks },
    settings: createSettings(opening.settings, (json) => tell({ type: "settings", json })),
    get reducedMotion() {
      return motion.matches;
    },
    image: (path) => withRetry(() => loadImage(asset(path))),
    showChat: (open) => tell({ type: "showChat", open }),
    leave: () => tell({ type: "leave" }),
    playAgain: () => tell({ type: "playAgain" }),
  };

  const systems = await startView(viewUrl, sdk, faults);
  if (!systems) return;
  // For a developer's console, and for tests.
  Object.assign(globalThis, { cabinet: sdk });
  tell({ type: "ready" });

  requestAnimationFrame(function draw(now) {
    requestAnimationFrame(draw);
    if (world.phase === "ended" && role !== "replay") releaseScreen();
    screen.beginFrame();
    try {
      game.frame(systems, now);
    } catch (error) {
      faults.caught(error);
    } finally {
      keys.endFrame();
      pointer.endFrame();
    }
  });
}

/**
 * @param {string} viewUrl @param {CabinetView.Sdk} sdk @param {Faults} faults
 * @returns {Promise<CabinetView.System[] | undefined>} nothing if it failed
 */
async function startView(viewUrl, sdk, faults) {
  let imported = false;
  try {
    const { default: view } = await import(viewUrl);
    imported = true;
    if (typeof view !== "function") throw new TypeError("a view's default export must be a function");
    const systems = await view(sdk);
    if (!Array.isArray(systems)) throw new TypeError("a view must return an array of systems");
    return systems;
  } catch (error) {
    await faults.didNotStart(error, viewUrl, imported);
  }
}

/** The standings are the page's, and could be neither seen nor clicked. */
function releaseScreen() {
  if (document.pointerLockElement) document.exitPointerLock();
  // It fails only if an earlier frame's call has done the job.
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

/** @param {string} url */
async function loadImage(url) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await image.decode().catch((cause) => {
    throw new Error(`cannot load the image ${url}`, { cause });
  });
  return image;
}
