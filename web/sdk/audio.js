import { withRetry } from "./assets.js";

const DECODING_RATE_HZ = 48_000;

/**
 * Sound that starts when the browser allows it, and obeys the page's mute.
 * @implements {CabinetView.Audio}
 */
export class Audio {
  #muted;
  #asset;
  #onMute;
  /** @type {{context: AudioContext, output: GainNode} | undefined} */
  #graph;

  /** @param {boolean} muted @param {(path: string) => string} asset @param {(muted: boolean) => void} onMute */
  constructor(muted, asset, onMute) {
    this.#muted = muted;
    this.#asset = asset;
    this.#onMute = onMute;
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.unlock());
  }

  get muted() {
    return this.#muted;
  }

  set muted(muted) {
    if (muted === this.#muted) return;
    this.obey(muted);
    this.#onMute(muted);
  }

  /** Takes on the page's setting. @param {boolean} muted */
  obey(muted) {
    this.#muted = muted;
    if (this.#graph) this.#graph.output.gain.value = muted ? 0 : 1;
  }

  unlock() {
    if (!this.#graph) {
      const context = new AudioContext();
      this.#graph = { context, output: new GainNode(context, { gain: this.#muted ? 0 : 1 }) };
      this.#graph.output.connect(context.destination);
    }
    if (this.#graph.context.state !== "running") void this.#graph.context.resume();
  }

  /** @type {CabinetView.Audio["play"]} */
  play(sound) {
    if (this.#muted || this.#graph?.context.state !== "running") return;
    const { context, output } = this.#graph;
    if (typeof sound === "function") {
      sound(context, output);
    } else {
      const source = new AudioBufferSourceNode(context, { buffer: sound });
      source.connect(output);
      source.start();
    }
  }

  /** @param {string} path */
  async load(path) {
    const bytes = await withRetry(async () => {
      const response = await fetch(this.#asset(path));
      if (!response.ok) throw new Error(`cannot load the sound ${path}: status ${response.status}`);
      return response.arrayBuffer();
    });
    return new OfflineAudioContext(1, 1, DECODING_RATE_HZ).decodeAudioData(bytes);
  }
}
