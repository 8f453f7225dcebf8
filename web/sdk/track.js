import { Reader } from "./bytes.js";
import { decode } from "./codec.js";
import { joinSegments } from "./segments.js";

/** @import { EntityRecord } from "./source.js" */

const KEPT_SAMPLES = 32;

/** One component of one entity: its recent values, by host tick. */
export class Track {
  /** Oldest first. Empty while a grid lacks a chunk. @type {{tick: number, value: CabinetView.Value}[]} */
  samples = [];
  /** The newest record, or one for each chunk of a grid or segment of a large value. @type {Map<number, EntityRecord>} */
  records = new Map();

  /** @param {CabinetView.Schema["components"][number]} component */
  constructor(component) {
    this.component = component;
  }

  get value() {
    return this.samples.at(-1)?.value;
  }

  /** @param {EntityRecord} record @param {number} tick @param {number} previousTick that of the packet before */
  apply(record, tick, previousTick) {
    if (record.value === undefined) this.records.delete(record.chunk ?? 0);
    else this.records.set(record.chunk ?? 0, record);

    const { codec, everyTicks } = this.component;
    if (codec.large) return;
    if (codec.type === "grid") {
      const value = this.#grid(codec);
      this.samples = value ? [{ tick, value }] : [];
      return;
    }
    // Silence meant no change, so a move that follows a rest starts when the rest ended.
    const last = this.samples.at(-1);
    const restedUntil = Math.min(previousTick, tick - everyTicks);
    if (last && restedUntil > last.tick) this.samples.push({ tick: restedUntil, value: last.value });
    this.samples.push({ tick, value: record.value });
    this.samples.splice(0, this.samples.length - KEPT_SAMPLES);
  }

  /** For a large value, once a packet is applied. The last that was whole stays until the next is. @param {number} tick */
  joinSegments(tick) {
    const whole = joinSegments((index) => this.records.get(index)?.value);
    if (whole) this.samples = [{ tick, value: decode(this.component.codec, new Reader(whole)) }];
    else if (!this.records.has(0)) this.samples = [];
  }

  /** @param {number} tick @param {CabinetView.Blend} blend */
  valueAt(tick, blend) {
    const next = this.samples.findIndex((sample) => sample.tick > tick);
    if (next < 0) return this.value;
    const to = this.samples[next];
    const from = this.samples[next - 1];
    return from ? blend(from.value, to.value, (tick - from.tick) / (to.tick - from.tick)) : to.value;
  }

  /** @param {{width: number, height: number, max: number, chunk: number}} codec @returns {CabinetView.Grid | undefined} */
  #grid({ width, height, max, chunk }) {
    if (this.records.size * chunk < width * height) return undefined;
    const cells = new (max > 255 ? Uint16Array : Uint8Array)(width * height);
    for (const [index, record] of this.records) cells.set(record.value, index * chunk);
    return { width, height, cells };
  }
}
