// One exchange with the host: its edits and then one call come in, and the game's edits and then an answer go out.
import * as code from "./codes.js";
import { readIfValid } from "./commands.js";
import { optionsOf } from "./match.js";
import { NumberReader, numbersOfText } from "./numbers.js";
import { claimsIn, refusalOf } from "./people.js";

/** @import { EntityState, PlayerState } from "./entities.js" */
/** @import { Match } from "./match.js" */

/** @type {Record<number, "onJoin" | "onDrop" | "onRejoin" | "onLeave" | "onArrive">} */
const CALLBACKS = {
  [code.JOIN]: "onJoin",
  [code.DROP]: "onDrop",
  [code.REJOIN]: "onRejoin",
  [code.LEAVE]: "onLeave",
  [code.ARRIVE]: "onArrive",
};

/** Leaves the reply in the world's edits. @param {Match} match @param {Float64Array} numbers @param {number} count */
export function* exchange(match, numbers, count) {
  const { world } = match;
  const { out } = world.edits;
  const from = new NumberReader(numbers, world, false);
  out.clear();
  repeatEdits(match, from, count);

  const call = from.at < count ? from.whole() : undefined;
  const subject = world.entities.get(from.whole());
  const detail = from.whole();
  /** @type {number[]} */
  let answered = [];
  if (call === code.PLAY) {
    yield* match.play();
  } else if (call === code.WAIT) {
    yield* match.playWaiting(detail);
  } else if (call === code.CHAT) {
    const hearers = yield* match.hearersOf(/** @type {PlayerState} */ (subject), from.text());
    answered = hearers ? [hearers.length, ...hearers.map((player) => player.id)] : [-1];
  } else if (call === code.START) {
    world.isWaiting = false;
    yield* match.callBack("onStart");
  } else if (call === code.FINISH) {
    yield* match.callBack("onEnd");
  } else if (call !== undefined && call in CALLBACKS) {
    world.isWaiting = detail === 1;
    yield* match.callBack(CALLBACKS[call], /** @type {PlayerState} */ (subject));
  }

  if (call === code.PLAY) {
    out.begin(code.ANSWER, 0, 0);
    out.push(match.fingerprint());
  } else {
    match.ask(() => answer(match, call, subject, detail, from));
    for (const number of answered) out.push(number);
  }
  out.keep();
}

/** Stops at the call, if there is one. @param {Match} match @param {NumberReader} from @param {number} count */
function repeatEdits(match, from, count) {
  const { entities, declared } = match.world;
  const { numbers } = from;
  const { HOLD, START } = code;
  const inputs = declared.inputs.all;
  const sent = new NumberReader(numbers, match.world, true);
  while (from.at < count && numbers[from.at] < START) {
    const { at } = from;
    const entity = /** @type {PlayerState} */ (entities.get(numbers[at + 1] | 0));
    from.at = at + 3;
    // Held input is most of what comes.
    if (numbers[at] === HOLD) {
      const index = numbers[at + 2] | 0;
      sent.at = at + 4;
      from.at = at + 4 + (numbers[at + 3] | 0);
      const value = readIfValid(inputs[index], sent);
      if (value !== undefined) entity.held[index] = value;
    } else {
      repeat(match, numbers[at], entity, numbers[at + 2] | 0, from);
    }
  }
}

/**
 * @param {Match} match @param {number} edit
 * @param {PlayerState} subject or any entity, for an edit that is not only a player's
 * @param {number} detail @param {NumberReader} from
 */
function repeat({ world, bots, commands }, edit, subject, detail, from) {
  const { declared } = world;
  const other = () => (detail === 0 ? null : /** @type {PlayerState} */ (world.entities.get(detail)));
  switch (edit) {
    case code.SPAWN:
      return world.spawn(subject.id === 0 ? null : subject);
    case code.DESPAWN:
      return subject && world.despawn(subject);
    case code.SET:
      return world.columns.all[detail].store(subject, world.columns.all[detail].read(from));
    case code.REMOVE:
      return world.columns.all[detail].store(subject, undefined);
    case code.SET_TEAM:
      subject.team = detail;
      return;
    case code.SET_TARGET:
      return world.setTarget(subject, other());
    case code.SAVE:
      subject.savedValues[detail] = declared.saves.all[detail].read(from);
      return;
    case code.ADD_PLAYER:
      return world.addPlayer({ team: detail, isBot: from.next() === 1, ...personIn(from) });
    case code.SUCCEED:
      subject.earlier = other();
      return;
    case code.REMOVE_PLAYER:
      world.removePlayer(subject);
      return detail === 1 && world.forget(subject);
    case code.RESET_INPUTS:
      subject.held = declared.initialInputs();
      return;
    case code.COMMAND:
      return commands.add(subject, declared.commands.all[detail], from.counted());
    case code.SCREEN_COMMAND:
      return commands.add(null, declared.screenCommands.all[detail], from.counted());
    case code.PLAN:
      world.isPrivate = detail === 1;
      world.options = optionsOf("room option", declared.roomOptions, (option) => option.read(from));
      return;
    case code.TAKE_OVER:
      return bots.takeOver(subject);
    case code.RELEASE:
      return bots.release(subject);
  }
}

/** @param {NumberReader} from @returns {import("./people.js").Person} */
function personIn(from) {
  return {
    name: from.text(),
    identity: from.text() || null,
    claims: claimsIn(from.text()),
    options: optionsOf("player option", from.world.declared.playerOptions, (option) => option.read(from)),
  };
}

/** @param {Match} match @param {number | undefined} question @param {EntityState | undefined} subject @param {number} detail @param {NumberReader} from */
function answer(match, question, subject, detail, from) {
  const { world } = match;
  const { out } = world.edits;
  /** @type {number[]} */
  let numbers = [];
  if (question === code.ASK_REFUSAL) {
    const newcomer = personIn(from);
    const saved = world.declared.saves.all.map((field) => field.read(from));
    const reason = refusalOf(world, newcomer, saved, subject?.owner ?? undefined);
    numbers = numbersOfText(reason);
  } else if (question === code.ASK_TURNS) {
    const players = match.withTheTurn();
    numbers = [players.length, ...players.map((player) => player.id)];
  } else if (question === code.ASK_SCORES) {
    const asked = Array.from({ length: detail }, () => /** @type {PlayerState} */ (world.entities.get(from.whole())));
    const { teams, players } = match.scores(asked);
    numbers = [...teams, ...players.flatMap(({ rank, statistics }) => [rank, ...statistics])];
  }
  out.begin(code.ANSWER, 0, 0);
  for (const number of numbers) out.push(number);
  if (question === code.ASK_SEERS) answerSeers(match, detail, subject);
}

/** Whoever asks about one entity is about to ask about all that a `where` hides. @param {Match} match @param {number} index @param {EntityState | undefined} asked */
function answerSeers({ world }, index, asked) {
  const reach = world.declared.reaches[index];
  const entities = new Set(asked ? [asked] : []);
  for (const column of reach.columns) {
    if (world.root.values[column.index] !== undefined) entities.add(world.root);
    for (const member of column.members) entities.add(member);
  }
  world.edits.out.push(entities.size);
  for (const entity of entities) {
    world.edits.out.push(entity.id);
    world.edits.writeSeers(reach, entity);
  }
}
