import { local } from "./saved.js";
import { MAX_SETTINGS_CHARACTERS } from "./settings.js";

/** @import { FromFrame, Opening, Source, ToFrame } from "./source.js" */

/**
 * @typedef {object} StageListener
 * @property {() => void} leave
 * @property {() => void} [playAgain] absent where there is no such thing
 * @property {() => void} escape the player wants the keyboard back in the page
 * @property {() => void} muteChanged
 * @property {(message: string) => void} failed the view threw, or sent something it may not
 */

const MAX_FAILURE_CHARACTERS = 300;

/**
 * The page's side of a view: a sandboxed frame, fed by a source. The view is somebody else's code, so it is told
 * only the schema and the updates, and nothing it sends is trusted.
 */
export class Stage {
  frame = document.createElement("iframe");
  #source;
  #listener;
  #port;
  #listening = new AbortController();
  /** @type {(() => void) | undefined} */
  #unsubscribe;

  /**
   * Put `frame` in the page to start.
   * @param {Source} source @param {string | null} viewUrl @param {StageListener} listener
   */
  constructor(source, viewUrl, listener) {
    this.#source = source;
    this.#listener = listener;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => {
      try {
        this.#receive(data);
      } catch (error) {
        listener.failed(String(error).slice(0, MAX_FAILURE_CHARACTERS));
      }
    };

    this.frame.sandbox.add("allow-scripts");
    this.frame.allow = "autoplay *; gamepad *";
    this.frame.referrerPolicy = "no-referrer";
    this.frame.title = source.schema.name;
    this.frame.src = new URL("../frame.html", import.meta.url).href;
    // The frame speaks first, because WebKit fires its "load" before its modules have run.
    const open = (/** @type {MessageEvent} */ { source }) => {
      if (!source || source !== this.frame.contentWindow) return;
      // Only the first page in the frame gets the port, so a view that navigates away takes nothing with it.
      this.#listening.abort();
      this.frame.contentWindow?.postMessage(this.#opening(viewUrl), "*", [port2]);
    };
    addEventListener("message", open, { signal: this.#listening.signal });
  }

  /** @returns {boolean} */
  get muted() {
    return local.load("muted") === true;
  }

  set muted(muted) {
    local.save("muted", muted);
    this.#tell({ type: "mute", muted });
    this.#listener.muteChanged();
  }

  focus() {
    this.frame.focus();
  }

  close() {
    this.#listening.abort();
    this.#unsubscribe?.();
    this.#port.close();
    this.frame.remove();
  }

  get #settingsName() {
    return `settings:${this.#source.schema.id}`;
  }

  /** @param {string | null} viewUrl @returns {Opening} */
  #opening(viewUrl) {
    return {
      schema: this.#source.schema,
      role: this.#source.role,
      viewUrl: viewUrl && new URL(viewUrl, document.baseURI).href,
      settings: local.load(this.#settingsName) ?? {},
      muted: this.muted,
      activated: navigator.userActivation?.hasBeenActive ?? false,
      canPlayAgain: this.#listener.playAgain !== undefined,
    };
  }

  /** @param {ToFrame} message */
  #tell(message) {
    this.#port.postMessage(message);
  }

  /** The source checks names and values against the schema. @param {FromFrame} message */
  #receive(message) {
    switch (message.type) {
      case "ready":
        this.#unsubscribe ??= this.#source.subscribe((update) => this.#tell({ type: "update", update }));
        break;
      case "hold":
        this.#source.hold(whole(message.tick), message.inputs);
        break;
      case "command":
        this.#source.command(message.name, message.value);
        break;
      case "follow":
        this.#source.follow(whole(message.playerId));
        break;
      case "settings":
        local.save(this.#settingsName, settingsIn(message.json));
        break;
      case "mute":
        this.muted = message.muted === true;
        break;
      case "leave":
      case "playAgain":
      case "escape":
        this.#listener[message.type]?.();
        break;
      case "failed":
        throw String(message.message);
      default:
        throw new TypeError("the view sent an unknown message");
    }
  }
}

/** @param {number} value */
function whole(value) {
  if (!Number.isInteger(value)) throw new TypeError(`${value} is not a whole number`);
  return value;
}

/** @param {unknown} json */
function settingsIn(json) {
  const settings = typeof json === "string" && json.length <= MAX_SETTINGS_CHARACTERS && JSON.parse(json);
  if (typeof settings !== "object") throw new TypeError("settings must be a small object");
  return settings;
}
