// The object that a script's `define` is given. What it declares goes to the host at once, so that a refusal names its line.
import { describeAudience, EVERYONE, Reach, TEAM } from "./audiences.js";
import { shapeOf } from "./codecs.js";
import { Column } from "./column.js";
import { HeldInputs } from "./entities.js";
import * as expect from "./expect.js";
import { Misuse } from "./expect.js";
import { FaceClasses } from "./members.js";
import { NumberReader, numbersOf } from "./numbers.js";
import { SavedFields } from "./saved.js";
import { carrierOf, isFrozen } from "./values.js";

/** @import { Preset } from "./declared.js" */
/** @import { Names } from "./names.js" */
/** @import { World } from "./world.js" */

/**
 * What a match asks of whoever runs it. Each method throws a refusal.
 * @typedef {object} Host
 * @property {(rule: string, ...details: any[]) => void} declare
 * @property {(path: string) => Uint8Array} file
 * @property {(path: string) => string} text
 * @property {boolean} strictRecords whether reading a field that a record lacks is an error
 */

/** @typedef {(where: string, value: unknown) => unknown} Check */

/** By their names in a script. @type {Record<string, string>} */
const LEADERS = { highest: "HIGHEST", lowest: "LOWEST", highestTotal: "HIGHEST_TOTAL", lowestTotal: "LOWEST_TOTAL" };

/** Functions that are of the wrong kind, going by how many arguments they name. @type {Record<string, {arguments: number, wanted: string}>} */
const MISTAKEN = {
  ranking: { arguments: 1, wanted: "a function that compares two players, as in (a, b) => b.score - a.score" },
  bots: { arguments: 3, wanted: "a function that makes a bot, as in (random) => (world, me, controls) => { ... }" },
};

/** @param {World} world @param {Host} host */
export function rulesFor(world, host) {
  const { declared } = world;
  const { text, whole } = expect;

  /** A rule that is only the host's to know. @param {string} rule @param {Check[]} checks */
  const plain =
    (rule, ...checks) =>
    (/** @type {unknown[]} */ ...given) =>
      host.declare(rule, ...checks.map((check, i) => check(rule, given[i])));

  /** @param {string} rule */
  const texts =
    (rule) =>
    (/** @type {unknown[]} */ ...given) =>
      host.declare(rule, ...given.map((each) => text(rule, each)));

  /** @param {keyof typeof declared.callbacks} rule */
  const callback = (rule) => (/** @type {unknown} */ given) => {
    declared.callbacks[rule].push(expect.callback(rule, given));
  };

  /** @param {"onArrive" | "whileWaiting"} rule */
  const waitingCallback = (rule) => (/** @type {unknown} */ given) => {
    if (!declared.runsWhileWaiting) host.declare("whileWaiting");
    callback(rule)(given);
  };

  /** @param {"onCommand" | "onScreenCommand"} rule @param {Names<import("./declared.js").Command>} names */
  const command =
    (rule, names) => (/** @type {unknown} */ name, /** @type {unknown} */ codec, /** @type {unknown} */ handler) => {
      if (handler === undefined)
        throw new Misuse(`${rule} takes a name, a codec and a handler; the codec of no value is {}`);
      const entry = { ...named(names, name, codec), handler: expect.callback(rule, handler) };
      host.declare(rule, entry.name, entry.shape);
      names.add(entry);
    };

  /** @param {keyof typeof declared.functions} rule */
  const single = (rule) => (/** @type {unknown} */ given) => {
    const code = expect.callback(rule, given);
    const mistaken = MISTAKEN[rule];
    if (mistaken?.arguments === code.length) throw new Misuse(`${rule} takes ${mistaken.wanted}`);
    declared.functions[rule] = code;
    host.declare(rule);
  };

  /** @param {Names<any>} names @param {unknown} name @param {unknown} codec */
  function named(names, name, codec) {
    const checked = names.requireNew(name);
    const shape = shapeOf(codec, `the codec of ${checked}`);
    return { name: checked, index: names.all.length, shape, ...carrierOf(shape, checked, host.strictRecords) };
  }

  /** @param {Names<Preset>} names @param {unknown} name @param {unknown} codec @param {unknown} value */
  function preset(names, name, codec, value) {
    const entry = named(names, name, codec);
    const numbers = numbersOf(entry, value);
    const read = () => entry.read(new NumberReader(numbers, world, false));
    const shared = read();
    // A value of the game's own type may be changed in place, so no two players share one.
    const initial = isFrozen(entry.shape) ? () => shared : read;
    return { ...entry, initial, numbers: [...numbers] };
  }

  /** @param {"roomOption" | "secretRoomOption" | "playerOption"} rule @param {Names<Preset>} names */
  const option =
    (rule, names) =>
    (/** @type {unknown[]} */ ...given) => {
      if (given.length < 4) throw new Misuse("an option takes a name, a label, a codec and a default value");
      const entry = preset(names, given[0], given[2], given[3]);
      host.declare(rule, entry.name, text(`the label of ${rule}`, given[1]), entry.shape, entry.numbers);
      names.add(entry);
    };

  /** @param {Reach} reach one whose `sends` or `announces` the host has just taken */
  function deliveryOf(reach) {
    const index = declared.reaches.push(reach) - 1;
    return chained("rule of delivery", {
      to(/** @type {unknown} */ audience, /** @type {unknown} */ second) {
        expect.noMore("to", second);
        reach.narrowTo(describeAudience(audience));
        host.declare("to", index, reach.audience);
      },
      andSpectators() {
        reach.spectators = true;
        host.declare("andSpectators", index);
      },
      andScreens() {
        reach.screens = true;
        host.declare("andScreens", index);
      },
    });
  }

  /** @param {number} system */
  function senderOf(system) {
    return expect.only("rule of a system", {
      sends(/** @type {unknown} */ priority, /** @type {string[]} */ ...names) {
        if (typeof priority === "string")
          throw new Misuse(`sends takes a priority first, as in sends(HIGH, "${priority}")`);
        const reach = new Reach(
          world,
          names.map((name) => world.columns.get(name)),
        );
        host.declare("sends", system, whole("sends", priority), names);
        for (const column of reach.columns) Object.assign(column, { reach, everyTicks: priority });
        return deliveryOf(reach);
      },
    });
  }

  const life = chained("rule of life", {
    fillsFor: plain("fillsFor", seconds),
    botsFillTo: plain("botsFillTo", whole),
    botsStandIn: plain("botsStandIn"),
    joinsMidMatch: plain("joinsMidMatch"),
    rejoinsWithin: plain("rejoinsWithin", seconds),
    lastsAtMost: plain("lastsAtMost", seconds),
    endless() {
      host.declare("endless");
      declared.endless = true;
    },
    endsWhenAllAway: plain("endsWhenAllAway"),
    sleepsWhenAllAway: plain("sleepsWhenAllAway", seconds, (rule, name) =>
      name === undefined ? null : text(rule, name),
    ),
  });

  return chained("rule", {
    named: plain("named", text, text),
    howToPlay: texts("howToPlay"),
    players: plain("players", whole, whole),
    teams(/** @type {unknown[]} */ ...names) {
      texts("teams")(...names);
      declared.teamCount = names.length;
    },
    teamScore: single("teamScore"),
    ticksPerSecond(/** @type {number} */ rate) {
      plain("ticksPerSecond", whole)(rate);
      declared.tickRate = rate;
    },
    inputTimeout: plain("inputTimeout", whole),
    bytesPerTick: plain("bytesPerTick", whole),
    view: plain("view", text),
    picture: plain("picture", text),
    life,
    components(/** @type {unknown} */ codecs) {
      for (const [name, codec] of Object.entries(expect.object("components", codecs))) {
        FaceClasses.requireFree(name);
        const entry = named(world.columns, name, codec);
        host.declare("component", name, entry.shape);
        world.faces.add(world.columns.add(new Column(name, entry.index, entry.shape, entry)));
      }
    },
    roomOption: option("roomOption", declared.roomOptions),
    secretRoomOption: option("secretRoomOption", declared.roomOptions),
    playerOption: option("playerOption", declared.playerOptions),
    saves(/** @type {unknown[]} */ ...given) {
      if (given.length < 3)
        throw new Misuse('saves takes a name, a codec and a first value, as in saves("coins", range(0, 9999), 0)');
      const field = preset(declared.saves, given[0], given[1], given[2]);
      host.declare("saves", field.name, field.shape, field.numbers);
      declared.savedProperties[field.name] = SavedFields.property(declared.saves.add(field));
    },
    accepts(/** @type {unknown[]} */ ...given) {
      if (given.length < 3) throw new Misuse("accepts takes a name, a codec and the value that is held at first");
      const input = preset(declared.inputs, given[0], given[1], given[2]);
      host.declare("accepts", input.name, input.shape, input.numbers);
      declared.inputProperties[input.name] = HeldInputs.property(declared.inputs.add(input).index);
    },
    onCommand: command("onCommand", declared.commands),
    onScreenCommand: command("onScreenCommand", declared.screenCommands),
    chat(/** @type {unknown[]} */ ...audiences) {
      if (!audiences.every((each) => each === EVERYONE || each === TEAM))
        throw new Misuse("chat takes EVERYONE, TEAM or both");
      host.declare("chat", ...audiences.map((each) => describeAudience(each).kind));
    },
    onChat: single("onChat"),
    rewinds(/** @type {string} */ position, /** @type {number} */ time) {
      const column = world.columns.get(position);
      host.declare("rewinds", position, seconds("the second argument of rewinds", time));
      declared.rewound.push(column);
      declared.rewindSeconds = time;
    },
    announces(/** @type {unknown} */ name, /** @type {unknown} */ codec) {
      const event = { ...named(declared.events, name, codec), reach: new Reach(world, []) };
      host.declare("announces", event.name, event.shape);
      return deliveryOf(declared.events.add(event).reach);
    },
    system(/** @type {unknown} */ name, /** @type {unknown[]} */ ...step) {
      const code = step.length === 0 ? null : expect.callback("the second argument of system", step[0]);
      host.declare("system", text("the first argument of system", name));
      return senderOf(declared.systems.push(code) - 1);
    },
    onArrive: waitingCallback("onArrive"),
    whileWaiting: waitingCallback("whileWaiting"),
    onStart: callback("onStart"),
    onEnd: callback("onEnd"),
    onJoin: callback("onJoin"),
    onDrop: callback("onDrop"),
    onRejoin: callback("onRejoin"),
    onLeave: callback("onLeave"),
    hasTurn: single("hasTurn"),
    refuses(/** @type {unknown} */ rule) {
      if (declared.refusals.push(expect.callback("refuses", rule)) === 1) host.declare("refuses");
    },
    bots: single("bots"),
    ranking: single("ranking"),
    statistic(/** @type {unknown} */ name, /** @type {unknown} */ value) {
      const statistic = {
        name: text("statistic", name),
        value: expect.callback("the second argument of statistic", value),
      };
      host.declare("statistic", statistic.name);
      declared.statistics.push(statistic);
    },
    leaderboard: plain("leaderboard", text, leader),
    ranked: plain("ranked", whole),
    file: (/** @type {unknown} */ path) => host.file(text("file", path)),
    text: (/** @type {unknown} */ path) => host.text(text("text", path)),
  });
}

/** @type {Check} */
function seconds(rule, value) {
  if (Number.isFinite(expect.number(rule, value))) return value;
  throw expect.not(rule, "a number of seconds", value);
}

/** @type {Check} */
function leader(rule, value) {
  if (typeof value === "string" && Object.hasOwn(LEADERS, value)) return LEADERS[value];
  throw expect.not(`the second argument of ${rule}`, `one of ${Object.keys(LEADERS).join(", ")}`, value);
}

/** An object whose methods return it, unless they have something else to return. @param {string} kind @param {Record<string, unknown>} members */
function chained(kind, members) {
  /** @type {Record<string, unknown>} */
  const object = {};
  for (const [name, member] of Object.entries(members)) {
    object[name] =
      typeof member === "function" ? (/** @type {unknown[]} */ ...given) => member(...given) ?? object : member;
  }
  return expect.only(kind, object);
}
