import { Names } from "./names.js";

/** @import { Reach } from "./audiences.js" */
/** @import { Carrier } from "./values.js" */

/** @typedef {{name: string, index: number} & Carrier} Named */
/** @typedef {Named & {initial: () => unknown}} Preset an input, an option or a saved field */
/** @typedef {Named & {handler: Function}} Command */
/** @typedef {Named & {reach: Reach}} Event */

/** What a script has declared, as far as its own realm needs to know. The rest is the host's. */
export class Declared {
  /** @type {Names<Preset>} */
  inputs = new Names("input");
  /** @type {Names<Command>} */
  commands = new Names("command");
  /** @type {Names<Command>} */
  screenCommands = new Names("screen command");
  /** @type {Names<Event>} */
  events = new Names("event");
  /** @type {Names<Preset>} */
  roomOptions = new Names("room option");
  /** @type {Names<Preset>} */
  playerOptions = new Names("player option");
  /** @type {Names<Preset>} */
  saves = new Names("saved field");
  /** Those of `player.saved`. @type {PropertyDescriptorMap} */
  savedProperties = {};
  /** Those of `player.input`. @type {PropertyDescriptorMap} */
  inputProperties = {};
  /** In the order of their `sends` and `announces`. @type {Reach[]} */
  reaches = [];
  /** Null for one that only sends. @type {(Function | null)[]} */
  systems = [];
  /** @type {Record<"onStart" | "onEnd" | "onJoin" | "onDrop" | "onRejoin" | "onLeave" | "onArrive" | "whileWaiting", Function[]>} */
  callbacks = {
    onStart: [],
    onEnd: [],
    onJoin: [],
    onDrop: [],
    onRejoin: [],
    onLeave: [],
    onArrive: [],
    whileWaiting: [],
  };
  /** @type {Partial<Record<"bots" | "hasTurn" | "onChat" | "ranking" | "teamScore", Function>>} */
  functions = {};
  /** @type {Function[]} */
  refusals = [];
  /** @type {{name: string, value: Function}[]} */
  statistics = [];
  /** @type {import("./column.js").Column[]} */
  rewound = [];
  rewindSeconds = 0;
  endless = false;
  teamCount = 0;
  tickRate = 30;

  get runsWhileWaiting() {
    return this.callbacks.onArrive.length + this.callbacks.whileWaiting.length > 0;
  }

  get rewindTicks() {
    return Math.ceil((Math.round(1000 * this.rewindSeconds) * this.tickRate) / 1000);
  }

  initialInputs() {
    return this.inputs.all.map((input) => input.initial());
  }
}
