import { readIfValid } from "../commands.js";
import { Misuse } from "../expect.js";
import { Face, stateOf } from "../face.js";
import { NumberReader, numbersOf } from "../numbers.js";
import { LAG_PARTS } from "../trails.js";

/** @import { Reach } from "../audiences.js" */
/** @import { Event } from "../declared.js" */
/** @import { EntityState, PlayerState } from "../entities.js" */
/** @import { Match } from "../match.js" */
/** @import { Roster } from "./roster.js" */

/** @typedef {{text: string, hearers: PlayerState[] | null}} Line of chat; without hearers it is for all */

/** A player or a spectator of a TestMatch. */
export class TestClient {
  #match;
  #roster;
  #player;
  #refusal;
  #isSpectator;
  #isScreen = false;
  #asTheGame;
  #chat;
  /** @type {{event: Event, value: unknown}[]} */
  #heard = [];

  /**
   * @param {Match} match @param {Roster} roster
   * @param {PlayerState | string | null} seat a player, the reason of a refusal, or null for a spectator
   * @param {<T>(code: () => T) => T} asTheGame
   * @param {{lines: Line[], say(speaker: PlayerState, text: string, toTeam: boolean): void}} chat
   */
  constructor(match, roster, seat, asTheGame, chat) {
    this.#chat = chat;
    this.#match = match;
    this.#roster = roster;
    this.#player = typeof seat === "string" ? null : seat;
    this.#refusal = typeof seat === "string" ? seat : null;
    this.#isSpectator = seat === null;
    this.#asTheGame = asTheGame;
  }

  /** @param {TestClient} client @param {EntityState} entity @param {Event} event @param {unknown} value */
  static tell(client, entity, event, value) {
    if (client.#maySee(event.reach, entity)) client.#heard.push({ event, value });
  }

  get chat() {
    const me = this.#isSpectator ? null : this.#player;
    return this.#chat.lines.filter(({ hearers }) => !hearers || (me && hearers.includes(me))).map(({ text }) => text);
  }

  /** @param {TestClient} client */
  static makeScreen(client) {
    client.#isScreen = true;
  }

  get turnedAway() {
    return this.#player && !this.#isSpectator ? (this.#roster.dismissed.get(this.#player) ?? null) : this.#refusal;
  }

  get player() {
    if (this.#refusal) throw new Misuse(`this person was refused: ${this.#refusal}`);
    if (this.#player === null) throw new Misuse("this spectator follows nobody; call follow(player) first");
    return this.#player.face;
  }

  /** @param {string} name @param {unknown} value */
  hold(name, value) {
    const { world } = this.#match;
    const input = world.declared.inputs.get(name);
    const arrived = readIfValid(input, new NumberReader(numbersOf(input, value), world, true));
    if (arrived !== undefined) this.#connected().held[input.index] = arrived;
    return this;
  }

  /** @param {string} name @param {unknown} value */
  send(name, value) {
    const { declared } = this.#match.world;
    const command = (this.#isScreen ? declared.screenCommands : declared.commands).get(name);
    if (this.#roster.phase === "running" || (this.#roster.phase === "waiting" && declared.runsWhileWaiting))
      this.#match.commands.add(this.#isScreen ? null : this.#connected(), command, numbersOf(command, value));
    return this;
  }

  /** @param {string} text */
  say(text) {
    this.#chat.say(this.#connected(), text, false);
    return this;
  }

  /** @param {string} text */
  sayToTeam(text) {
    this.#chat.say(this.#connected(), text, true);
    return this;
  }

  /** @param {number} ticks */
  lagBy(ticks) {
    const { declared } = this.#match.world;
    if (declared.rewound.length === 0) throw new Misuse("the game does not call rules.rewinds, so it takes no lag");
    return this.hold("~lag", Math.round(Math.min(ticks, declared.rewindTicks) * LAG_PARTS));
  }

  /** @param {unknown} player */
  follow(player) {
    if (!this.#isSpectator) throw new Misuse("only a spectator follows; watch() makes one");
    this.#player = stateOf("follow", "player", player);
    return this;
  }

  /** @param {Face | string} subject @param {string} [name] */
  sees(subject, name) {
    const { root, columns } = this.#match.world;
    const entity = typeof subject === "string" ? root : Face.state(subject);
    const { reach, index } = columns.get(typeof subject === "string" ? subject : String(name));
    const value = entity.exists ? entity.values[index] : undefined;
    return value !== undefined && reach && this.#maySee(reach, entity) ? value : undefined;
  }

  /** @param {string} name */
  heard(name) {
    const wanted = this.#match.world.declared.events.get(name);
    return this.#heard.filter(({ event }) => event === wanted).map(({ value }) => value);
  }

  drop() {
    this.#asTheGame(() => this.#roster.drop(this.#connected()));
  }

  rejoin() {
    this.#asTheGame(() => this.#roster.connect(this.#seated()));
  }

  leave() {
    this.#asTheGame(() => this.#roster.leave(this.#seated()));
  }

  /** @param {Reach} reach @param {EntityState} entity */
  #maySee(reach, entity) {
    if (this.#refusal) return false;
    if (reach.audience.kind === "everyone") return true;
    if (this.#isScreen) return reach.screens || reach.audience.kind === "screens";
    if (!this.#player?.exists || (this.#isSpectator && !reach.spectators)) return false;
    return reach.admits(this.#player, entity);
  }

  #seated() {
    if (this.#isSpectator || !this.#player?.exists) throw new Misuse("this client has no seat");
    return this.#player;
  }

  #connected() {
    if (this.#roster.isAway(this.#seated())) throw new Misuse("this client has dropped; call rejoin() first");
    return this.#seated();
  }
}
