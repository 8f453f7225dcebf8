// What a script can do with the world, entities and players. Each method is made as it is read, and so works apart from
// its object, as in `names.every(p.has)`.
import * as expect from "./expect.js";
import { Misuse } from "./expect.js";
import { Face, membersOf, stateOf } from "./face.js";
import { lineIn } from "./people.js";
import { entitiesNear, entitiesOwned, entitiesWith } from "./queries.js";
import { LAG_PARTS } from "./trails.js";

/** @import { Column } from "./column.js" */
/** @import { EntityState, PlayerState } from "./entities.js" */

/** Members that the API gained after its first version. A script's own component of that name comes first. */
const GIVE_WAY = [
  "markOut",
  "earlier",
  "near",
  "saved",
  "identity",
  "isPrivate",
  "claims",
  "dismiss",
  "closeToNewcomers",
  "openToNewcomers",
  "isWaiting",
  "start",
  "say",
  "tell",
  "saw",
];

const { state: stateBehind } = Face;
const playerBehind = /** @type {(face: Face) => PlayerState} */ (stateBehind);

class HolderMembers extends Face {
  get has() {
    const state = stateBehind(this);
    return (/** @type {string} */ name, /** @type {unknown} */ second) => {
      if (second !== undefined) expect.noMore("has", second);
      return state.world.read(state, state.world.columns.get(name)) !== undefined;
    };
  }

  get set() {
    return (/** @type {unknown} */ values, /** @type {unknown} */ second) => {
      setAll("set", stateBehind(this), values, second);
      return this;
    };
  }

  get remove() {
    const state = stateBehind(this);
    return (/** @type {string} */ name, /** @type {unknown} */ second) => {
      expect.noMore("remove", second);
      state.world.edits.remove(state, state.world.columns.get(name));
      return this;
    };
  }

  get emit() {
    const state = stateBehind(this);
    return (/** @type {string} */ name, /** @type {unknown} */ value) => {
      state.world.edits.emit(state, state.world.declared.events.get(name), value);
      return this;
    };
  }

  get toString() {
    return () => stateBehind(this).toString();
  }
}

class WorldMembers extends HolderMembers {
  get tick() {
    return stateBehind(this).world.tick;
  }

  get random() {
    const { world } = stateBehind(this);
    if (world.bot !== null) return world.bot.random;
    world.requireWritable();
    return world.random;
  }

  get option() {
    return stateBehind(this).world.options;
  }

  get isPrivate() {
    return stateBehind(this).world.isPrivate;
  }

  get players() {
    return stateBehind(this).world.playerFaces;
  }

  get with() {
    const { world } = stateBehind(this);
    return (/** @type {string[]} */ ...names) => entitiesWith(world, world.columns.some("with", names));
  }

  get near() {
    const { world } = stateBehind(this);
    return (/** @type {any} */ point, /** @type {number} */ radius, /** @type {string[]} */ ...names) => {
      if (names.length === 0 || typeof point === "number") {
        throw new Misuse('near is called as in near({ x, y }, radius, "position")');
      }
      if (Face.is(point) || !("x" in expect.object("near", point) && "y" in point)) {
        throw expect.not("near", "a point with x and y", point);
      }
      const x = expect.number("the x of near", point.x);
      const y = expect.number("the y of near", point.y);
      if (!Number.isFinite(x) || !Number.isFinite(y)) throw expect.not("near", "a finite point", { x, y });
      if (expect.number("near", radius) < 0) throw expect.not("near", "a radius of 0 or more", radius);
      return entitiesNear(world, x, y, radius, world.columns.some("near", names));
    };
  }

  get spawn() {
    return spawnerFor(stateBehind(this), null);
  }

  get after() {
    const { world } = stateBehind(this);
    return (/** @type {number} */ ticks, /** @type {Function} */ action) => {
      if (typeof ticks === "function") throw new Misuse("after takes its ticks first, as in after(30, action)");
      expect.callable("the second argument of after", action);
      if (expect.whole("after", ticks) < 1) throw expect.not("after", "1 tick or more", ticks);
      world.requireWritable();
      world.timers.add(world.tick + ticks, action);
      return this;
    };
  }

  get isWaiting() {
    return stateBehind(this).world.isWaiting;
  }

  get start() {
    return () => stateBehind(this).world.edits.wishToStart();
  }

  get say() {
    return (/** @type {unknown} */ text) => stateBehind(this).world.edits.say(null, lineIn("say", text));
  }

  get closeToNewcomers() {
    return () => stateBehind(this).world.edits.setClosed(true);
  }

  get openToNewcomers() {
    return () => stateBehind(this).world.edits.setClosed(false);
  }

  get end() {
    return () => {
      stateBehind(this).world.edits.end();
      return this;
    };
  }
}

class EntityMembers extends HolderMembers {
  /** The only property of its own, so that JSON never walks the entities that it refers to. */
  id = stateBehind(this).id;

  get world() {
    return stateBehind(this).world.root.face;
  }

  get owner() {
    const state = stateBehind(this);
    if (state.owner === null) throw new Misuse(`${state} has no owner; spawn it with player.spawn()`);
    return state.owner.face;
  }

  get exists() {
    return stateBehind(this).exists;
  }

  get isOwnedBy() {
    return (/** @type {unknown} */ player) => stateBehind(this).owner === stateOf("isOwnedBy", "player", player);
  }

  get despawn() {
    const state = stateBehind(this);
    return () => {
      if (state.owner === state) throw new Misuse(`${state} cannot be despawned; remove their components instead`);
      state.world.edits.despawn(state);
      return this;
    };
  }
}

class PlayerMembers extends EntityMembers {
  get name() {
    return playerBehind(this).name;
  }

  get identity() {
    return playerBehind(this).knownToBot("identity").identity;
  }

  get claims() {
    return playerBehind(this).knownToBot("claims").claims;
  }

  get saved() {
    return playerBehind(this).saved;
  }

  get isBot() {
    return playerBehind(this).isBot;
  }

  get input() {
    return playerBehind(this).inputs;
  }

  get option() {
    return playerBehind(this).knownToBot("options").options;
  }

  get team() {
    return playerBehind(this).team;
  }

  set team(team) {
    const player = playerBehind(this);
    const count = player.world.declared.teamCount;
    if (count === 0) throw new Misuse("the game has no teams; declare them with rules.teams");
    player.world.edits.setTeam(player, expect.between("team", 0, count - 1, team));
  }

  get target() {
    return playerBehind(this).knownToBot("target").target?.face ?? null;
  }

  set target(target) {
    const player = playerBehind(this);
    const nobody = target === null || target === undefined;
    player.world.edits.setTarget(player, nobody ? null : stateOf("target", "player", target));
  }

  get earlier() {
    return playerBehind(this).earlier?.face ?? null;
  }

  get targetedBy() {
    const player = playerBehind(this);
    if (player.world.bot !== null) throw new Misuse("a bot cannot see who targets a player; send it in a component");
    return Object.freeze(player.targeters.map((targeter) => targeter.face));
  }

  get spawn() {
    const player = playerBehind(this);
    return spawnerFor(player, player);
  }

  get markOut() {
    const player = playerBehind(this);
    return () => {
      player.world.edits.markOut(player);
      return this;
    };
  }

  get saw() {
    const player = playerBehind(this);
    const { world } = player;
    return (/** @type {unknown} */ seen, /** @type {string} */ position) => {
      if (world.bot !== null) throw new Misuse("a bot cannot see where things were");
      const entity = stateOf("saw", "entity", seen);
      const trail = world.trails.get(world.columns.get(position));
      if (!trail) throw new Misuse(`"${position}" is not declared by rules.rewinds`);
      return trail.find(entity, entity.owner === player ? null : Number(player.held.at(-1)) / LAG_PARTS);
    };
  }

  get tell() {
    const player = playerBehind(this);
    return (/** @type {unknown} */ text) => player.world.edits.say(player, lineIn("tell", text));
  }

  get dismiss() {
    const player = playerBehind(this);
    return (/** @type {unknown} */ reason) => player.world.edits.dismiss(player, lineIn("dismiss", reason));
  }

  get owned() {
    const player = playerBehind(this);
    return (/** @type {string[]} */ ...names) => entitiesOwned(player, player.world.columns.some("owned", names));
  }
}

for (const { prototype } of [HolderMembers, WorldMembers, EntityMembers, PlayerMembers]) {
  for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (!property.get || property.set) continue;
    const set = () => {
      throw new Misuse(`"${name}" cannot be assigned`);
    };
    Object.defineProperty(prototype, name, { set });
  }
}

const RESERVED = new Set(["id", ...membersOf(WorldMembers.prototype), ...membersOf(PlayerMembers.prototype)]);
for (const name of GIVE_WAY) RESERVED.delete(name);

/** The classes of one match's faces, which have its components as properties. */
export class FaceClasses {
  World = class extends WorldMembers {};
  Entity = class extends EntityMembers {};
  Player = class extends PlayerMembers {};

  /** @param {string} name */
  static requireFree(name) {
    if (RESERVED.has(name)) throw new Misuse(`a component cannot be called "${name}", which the API uses`);
  }

  /** @param {Column} column */
  add(column) {
    const property = Face.property(column);
    for (const kind of [this.World, this.Entity, this.Player])
      Object.defineProperty(kind.prototype, column.name, property);
  }
}

/** @param {EntityState} holder @param {PlayerState | null} owner */
function spawnerFor({ world }, owner) {
  return (/** @type {unknown} */ values, /** @type {unknown} */ second) => {
    const entity = world.edits.spawn(owner);
    if (values !== undefined) setAll("spawn", entity, values, second);
    return entity.face;
  };
}

/** @param {string} method @param {EntityState} state @param {unknown} values @param {unknown} second */
function setAll(method, state, values, second) {
  if (typeof values === "string") throw new Misuse(`${method} takes an object, as in ${method}({ ${values}: value })`);
  if (second !== undefined) expect.noMore(method, second);
  const given = expect.object(method, values);
  const { edits, columns } = state.world;
  for (const name of Object.keys(given)) edits.set(state, columns.get(name), given[name]);
}
