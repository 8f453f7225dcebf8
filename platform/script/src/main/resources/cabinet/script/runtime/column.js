import { Misuse } from "./expect.js";
import { Quadtree } from "./quadtree.js";
import { isFrozen } from "./values.js";

/** @import { Reach } from "./audiences.js" */
/** @import { Shape } from "./codecs.js" */
/** @import { EntityState } from "./entities.js" */
/** @import { Face } from "./face.js" */
/** @import { Carrier } from "./values.js" */

/** So few are sooner measured one by one than kept in a tree. */
export const FEW_MEMBERS = 32;

/** One component in one world: who has it, and who is sent it. */
export class Column {
  /** Null unless a system sends it. @type {Reach | null} */
  reach = null;
  /** How often it is sent. */
  everyTicks = 1;
  /** In order of coming. The world itself is never one. @type {Set<EntityState>} */
  members = new Set();
  /** Goes up whenever a member comes or goes. */
  revision = 0;
  /** @type {readonly Face[] | null} */
  #faces = null;
  /** Made when it is first needed. @type {Quadtree<EntityState> | null} */
  tree = null;

  /** @param {string} name @param {number} index @param {Shape} shape @param {Carrier} carrier */
  constructor(name, index, shape, carrier) {
    this.name = name;
    this.index = index;
    this.shape = shape;
    this.take = carrier.take;
    this.read = carrier.read;
    this.frozen = isFrozen(shape);
    this.bounds = boundsOf(shape);
  }

  /** @param {EntityState} entity @param {any} value undefined to remove it */
  store(entity, value) {
    const isNew = entity.values[this.index] === undefined;
    entity.values[this.index] = value;
    if (value === undefined) return this.dismiss(entity);
    if (!entity.exists || entity.id === 0) return;
    if (isNew) {
      this.members.add(entity);
      this.#faces = null;
      entity.places[this.index] = ++this.revision;
    }
    if (this.tree !== null) this.tree.put(entity, value.x, value.y);
  }

  /** Takes the entity out of every query, and leaves it its value. @param {EntityState} entity */
  dismiss(entity) {
    if (!this.members.delete(entity)) return;
    this.#faces = null;
    this.revision++;
    this.tree?.remove(entity);
  }

  /** The same array from tick to tick, until a member comes or goes. */
  faces() {
    this.#faces ??= Object.freeze(Array.from(this.members, (member) => member.face));
    return this.#faces;
  }

  /** @param {string} user the part of the API that reads the component as a position */
  requirePosition(user) {
    if (this.bounds) return this.bounds;
    throw new Misuse(`${user} needs "${this.name}" to be a record with the numbers x and y`);
  }

  /** @param {EntityState} entity one that has this position @param {number} x @param {number} y */
  distanceSquared(entity, x, y) {
    const at = /** @type {{x: number, y: number}} */ (entity.values[this.index]);
    const dx = at.x - x;
    const dy = at.y - y;
    return dx * dx + dy * dy;
  }

  /** The members in a circle, in no particular order. @param {number} x @param {number} y @param {number} radius */
  inside(x, y, radius) {
    if (this.tree === null && this.members.size > FEW_MEMBERS) {
      this.tree = new Quadtree(this.requirePosition("near"));
      for (const member of this.members) this.store(member, member.values[this.index]);
    }
    if (this.tree !== null) return this.tree.inside(x, y, radius);
    const found = [];
    for (const member of this.members) if (this.distanceSquared(member, x, y) <= radius * radius) found.push(member);
    return found;
  }
}

/** Undefined unless the shape is a position's. @param {Shape} shape */
function boundsOf(shape) {
  if (shape.type !== "struct") return undefined;
  const [x, y] = ["x", "y"].map((axis) => shape.fields.find((field) => field.name === axis)?.codec);
  if (!x || !y || !("min" in x) || !("min" in y)) return undefined;
  return { left: x.min, top: y.min, right: x.max, bottom: y.max };
}
