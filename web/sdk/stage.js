import { FrameLoader } from "./frame-loader.js";
import { local } from "./saved.js";
import { MAX_SETTINGS_CHARACTERS } from "./settings.js";

/** @import { Fault, FromFrame, Opening, Source, ToFrame } from "./source.js" */

/**
 * @typedef {object} StageListener
 * @property {() => void} leave
 * @property {() => void} [playAgain] absent where there is no such thing
 * @property {() => void} escape the player wants the keyboard back in the page
 * @property {() => void} [touched] somebody pressed or pointed in the frame, which the page cannot see
 * @property {(open: boolean) => void} [showChat]
 * @property {() => void} muteChanged
 * @property {(fault: Fault) => void} failed the view threw, or sent something it may not
 * @property {(reason: string) => void} stuck why the view is not running, or "" when that is no longer so
 */

const MAX_FAILURE_CHARACTERS = 300;

/**
 * The page's side of a view: a sandboxed frame, fed by a source. The view is somebody else's code, so it is told
 * only the schema and the updates, and nothing it sends is trusted.
 */
export class Stage {
  #source;
  #listener;
  #loader;
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {(() => void) | undefined} */
  #unsubscribe;

  /**
   * Put `frame` in the page to start.
   * @param {Source} source @param {string | null} viewUrl @param {StageListener} listener
   */
  constructor(source, viewUrl, listener) {
    this.#source = source;
    this.#listener = listener;
    this.#loader = new FrameLoader((frame, over) => this.#connect(frame, over, viewUrl), listener.stuck);
    this.frame = this.#loader.frame;
    this.frame.title = source.schema.name;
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

  /** It holds even if the frame has yet to load, or is loaded again. */
  focus() {
    this.#loader.focus();
  }

  /** Starts the view afresh. */
  tryAgain() {
    this.#loader.tryAgain();
  }

  close() {
    this.#loader.close();
  }

  /** @param {Window} frame @param {AbortSignal} over @param {string | null} viewUrl */
  #connect(frame, over, viewUrl) {
    over.addEventListener("abort", () => this.#disconnect());
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => {
      try {
        this.#receive(data);
      } catch (error) {
        this.#listener.failed(faultIn({ message: String(error) }));
      }
    };
    frame.postMessage(this.#opening(viewUrl), "*", [port2]);
  }

  #disconnect() {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    if (!this.#port) return;
    // Closing it would still let through what is on its way.
    this.#port.onmessage = null;
    this.#port.close();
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
    this.#port?.postMessage(message);
  }

  /** The source checks names and values against the schema. @param {FromFrame} message */
  #receive(message) {
    switch (message.type) {
      case "ready":
        this.#unsubscribe ??= this.#source.subscribe((update) => this.#tell({ type: "update", update }));
        this.#loader.started();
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
      case "showChat":
        this.#listener.showChat?.(message.open === true);
        break;
      case "leave":
      case "playAgain":
      case "escape":
      case "touched":
        this.#listener[message.type]?.();
        break;
      case "unloaded":
        this.#loader.fail(false, "The game's view left its page.");
        break;
      case "threw":
        this.#listener.failed(faultIn(message.fault));
        break;
      case "unstarted": {
        const fault = message.fault && faultIn(message.fault);
        const reason = fault && `The game's view cannot start: ${describeFault(fault)}`;
        if (this.#loader.fail(message.mayPass === true, reason) && fault) this.#listener.failed(fault);
        break;
      }
      default:
        throw new TypeError("the view sent an unknown message");
    }
  }
}

/** @param {Fault} fault */
export function describeFault({ message, file, line }) {
  return file ? `${message} (${file}:${line})` : message;
}

/** @param {Fault} told @returns {Fault} */
function faultIn({ message, file, line, column }) {
  const bounded = (/** @type {unknown} */ text) => String(text).slice(0, MAX_FAILURE_CHARACTERS);
  return file && Number.isInteger(line)
    ? { message: bounded(message), file: bounded(file), line, column: Number.isInteger(column) ? column : 0 }
    : { message: bounded(message) };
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
