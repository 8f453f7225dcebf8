// A test has no host, so this does what the engine's Roster does: seats, teams, and the bots that fill the gaps.
import { NO_CLAIMS, refusalOf } from "../people.js";

/** @import { PlayerState } from "../entities.js" */
/** @import { Match } from "../match.js" */

export class Roster {
  /** @type {"waiting" | "running" | "ended"} */
  phase = "waiting";
  /** With their reasons. @type {Map<PlayerState, string>} */
  dismissed = new Map();
  /** Everyone who was in the match once it ran. @type {PlayerState[]} */
  #played = [];
  /** Those who have dropped or left, or are leaving. @type {Set<PlayerState>} */
  #away = new Set();
  /** @type {Set<PlayerState>} */
  #playedToTheEnd = new Set();
  #match;
  #declared;
  #endStay;
  #botFill = 0;
  #botsAdded = 0;
  #standIns = false;
  #maySleep = false;
  #teamsChosen = false;

  /** @param {Match} match @param {Map<string, any[]>} declared @param {(leaver: PlayerState) => void} endStay */
  constructor(match, declared, endStay) {
    this.#endStay = endStay;
    this.#match = match;
    this.#declared = declared;
  }

  /** Less bots that gave way, and with a person who left and came back counted once. */
  competitors() {
    return this.#played.filter((player) => !this.#cameBack(player) && (player.exists || !player.isBot));
  }

  /** @param {PlayerState} player */
  isAway(player) {
    return this.#away.has(player);
  }

  /** @param {PlayerState} player */
  hasQuit(player) {
    return !player.isBot && this.#isAbsent(player) && !this.#playedToTheEnd.has(player);
  }

  /** @param {PlayerState} player @param {string} reason */
  dismiss(player, reason) {
    if (!player.isBot && player.exists && !this.dismissed.has(player)) this.dismissed.set(player, reason);
  }

  /** Before each tick. */
  seeOffTheDismissed() {
    for (const player of this.dismissed.keys()) if (player.exists) this.leave(player);
  }

  /** @param {PlayerState} player */
  markOut(player) {
    if (!this.#isAbsent(player)) this.#playedToTheEnd.add(player);
  }

  /**
   * One who left and joins under the same name is the same person.
   * @param {import("../people.js").Person} person @param {number} [wanted] a team
   * @returns {PlayerState | string} the reason, if the rules refuse them
   */
  join(person, wanted) {
    const { world } = this.#match;
    const earlier = this.#played.find(
      (each) => !each.exists && each.identity === person.identity && !this.#cameBack(each),
    );
    const refusal = this.#match.ask(() => refusalOf(world, person, world.savedValuesOf(person.identity), earlier));
    if (refusal) return refusal;
    if (this.phase !== "running") {
      this.#teamsChosen ||= wanted !== undefined;
      const waiting = world.addPlayer({ ...person, isBot: false, team: wanted ?? this.#smallestTeam() });
      if (this.phase === "waiting") this.#callBack("onArrive", waiting);
      return waiting;
    }
    const wish = wanted ?? earlier?.team;
    const team = wish !== undefined && this.#staysEven(wish) ? wish : undefined;
    const givingWay = this.#botGivingWayOn(team);
    if (givingWay) this.#retire(givingWay);
    const player = world.addPlayer({ ...person, isBot: false, team: team ?? this.#smallestTeam() });
    player.earlier = earlier ?? null;
    // On a host, a latecomer has a seat a moment before a connection.
    this.#away.add(player);
    this.#enter(player);
    this.#away.delete(player);
    this.#match.bots.release(player);
    return player;
  }

  /** @param {boolean} withBots */
  start(withBots) {
    const { world } = this.#match;
    const [, sleepsIf] = this.#declared.get("sleepsWhenAllAway") ?? [];
    this.#maySleep = sleepsIf === null || (sleepsIf !== undefined && Reflect.get(world.options, sleepsIf));
    this.#botFill = withBots ? (this.#declared.get("botsFillTo")?.[0] ?? 0) : 0;
    this.#standIns = withBots && this.#declared.has("botsStandIn") && !this.#maySleep;
    this.phase = "running";
    world.isWaiting = false;
    while (world.players.length < this.#botFill) this.#callBack("onArrive", this.#addBot());
    this.#callBack("onStart");
    for (const player of world.players) this.#announce(player);
  }

  /** @param {PlayerState} player */
  connect(player) {
    if (!this.#away.delete(player)) return;
    this.#match.bots.release(player);
    player.held = this.#match.world.declared.initialInputs();
    if (this.phase === "running") this.#callBack("onRejoin", player);
  }

  /** @param {PlayerState} player */
  drop(player) {
    this.#away.add(player);
    player.held = this.#match.world.declared.initialInputs();
    if (this.phase !== "running") return;
    if (this.#standIns) this.#match.bots.takeOver(player);
    this.#callBack("onDrop", player);
  }

  /** @param {PlayerState} player */
  leave(player) {
    const { world } = this.#match;
    if (this.phase === "waiting") {
      world.removePlayer(player);
      if (!this.#teamsChosen) this.#evenOutTeams();
    } else if (this.phase === "running") {
      this.#retire(player);
      if ((world.declared.endless || this.#declared.has("joinsMidMatch")) && world.players.length < this.#botFill)
        this.#enter(this.#addBot());
    }
  }

  /** @param {PlayerState} player */
  #enter(player) {
    this.#callBack("onArrive", player);
    this.#announce(player);
  }

  /** @param {PlayerState} player */
  #announce(player) {
    this.#played.push(player);
    if (player.isBot || (this.#standIns && this.#away.has(player))) this.#match.bots.takeOver(player);
    this.#callBack("onJoin", player);
  }

  /** @param {PlayerState} player */
  #retire(player) {
    const wasDone = this.#playedToTheEnd.has(player);
    this.#match.bots.release(player);
    this.#away.add(player);
    this.#callBack("onLeave", player);
    if (!wasDone) this.#playedToTheEnd.delete(player);
    if (this.#match.world.declared.endless && !player.isBot) this.#endStay(player);
    this.#match.world.removePlayer(player);
    if (this.#match.world.declared.endless) this.#played.splice(this.#played.indexOf(player), 1);
  }

  #addBot() {
    const { world } = this.#match;
    const options = Object.fromEntries(world.declared.playerOptions.all.map(({ name, initial }) => [name, initial()]));
    return world.addPlayer({
      name: `Bot ${++this.#botsAdded}`,
      identity: null,
      claims: NO_CLAIMS,
      isBot: true,
      team: this.#smallestTeam(),
      options,
    });
  }

  /** The newest on that team, or else on any. @param {number | undefined} team */
  #botGivingWayOn(team) {
    const { players } = this.#match.world;
    const spare = players.length < this.#botFill ? [] : players.filter((player) => player.isBot);
    return spare.findLast((bot) => bot.team === team) ?? spare.at(-1);
  }

  /** Whether one more on this team leaves the sides no less even, if a bot gives way. @param {number} team */
  #staysEven(team) {
    const vacated = this.#botGivingWayOn(team)?.team;
    const sizes = this.#teamSizes();
    return vacated === team || sizes.every((size, other) => sizes[team] <= size - Number(other === vacated));
  }

  #evenOutTeams() {
    for (const player of this.#match.world.players) {
      const sizes = this.#teamSizes();
      if (sizes[player.team] > Math.min(...sizes) + 1) player.team = this.#smallestTeam();
    }
  }

  #smallestTeam() {
    const sizes = this.#teamSizes();
    return sizes.indexOf(Math.min(...sizes));
  }

  #teamSizes() {
    const { players, declared } = this.#match.world;
    const sizeOf = (/** @type {unknown} */ _, /** @type {number} */ team) =>
      players.filter((each) => each.team === team).length;
    return Array.from({ length: Math.max(1, declared.teamCount) }, sizeOf);
  }

  /** In a match that may sleep, being away between turns is part of playing. @param {PlayerState} player */
  #isAbsent(player) {
    return this.#maySleep ? !player.exists : this.#away.has(player);
  }

  /** @param {PlayerState} player */
  #cameBack(player) {
    return this.#played.some((later) => later.earlier === player);
  }

  /** @param {Parameters<Match["callBack"]>} call */
  #callBack(...call) {
    Array.from(this.#match.callBack(...call));
  }
}
