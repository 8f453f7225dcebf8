// Who may see what. The host decides that for viewers; this is for bots, for `where`, and for tests.
import * as expect from "./expect.js";
import { Misuse } from "./expect.js";
import { SUMMARY } from "./inspect.js";

/** @import { Column } from "./column.js" */
/** @import { EntityState, PlayerState } from "./entities.js" */
/** @import { World } from "./world.js" */

/**
 * It names components, since a module's constant may be made before they are declared.
 * @typedef {{kind: "everyone" | "owner" | "team" | "targeters" | "screens"}
 *   | {kind: "where", test: Function}
 *   | {kind: "within", distance: number, sight?: string, position: string, viewpoint?: string}} Description
 */

class Audience {
  #description;

  /** @param {Description} description */
  constructor(description) {
    this.#description = description;
  }

  [SUMMARY]() {
    return { label: "an audience", fields: [] };
  }

  /** @param {unknown} audience */
  static describe(audience) {
    if (audience instanceof Audience) return audience.#description;
    throw expect.not("to", "an audience, such as OWNER or where(test)", audience);
  }
}

export const describeAudience = Audience.describe;

export const EVERYONE = new Audience({ kind: "everyone" });
export const OWNER = new Audience({ kind: "owner" });
export const TEAM = new Audience({ kind: "team" });
export const TARGETERS = new Audience({ kind: "targeters" });
export const SCREENS = new Audience({ kind: "screens" });

/** @param {Function} test */
export function where(test) {
  return new Audience({ kind: "where", test: expect.callback("where", test) });
}

/** @param {number | string} distance @param {string} position @param {unknown} [more] */
export function within(distance, position, more) {
  if (!["number", "string"].includes(typeof distance) || typeof position !== "string" || more !== undefined) {
    throw new Misuse('within is called as in within(500, "position") or within("sight", "position")');
  }
  const far =
    typeof distance === "string" ? { distance: 0, sight: distance } : { distance: expect.number("within", distance) };
  /** @param {string} [viewpoint] */
  const measured = (viewpoint) => new Audience({ kind: "within", ...far, position, viewpoint });
  return Object.assign(measured(), {
    from(/** @type {string} */ viewpoint, /** @type {unknown} */ second) {
      expect.noMore("from", second);
      return measured(expect.text("from", viewpoint));
    },
  });
}

/** How far a player sees and from where, as `within` declared it. */
class SightRange {
  /** @param {World} world @param {Extract<Description, {kind: "within"}>} declared */
  constructor({ columns }, { distance, sight, position, viewpoint }) {
    this.distance = distance;
    this.sight = sight === undefined ? null : columns.get(sight);
    this.position = columns.get(position);
    this.viewpoint = columns.get(viewpoint ?? position);
    this.position.requirePosition("within");
    this.viewpoint.requirePosition("from");
    if (this.sight && !("min" in this.sight.shape)) {
      throw new Misuse(`within needs the sight "${sight}" to be a range or a real`);
    }
  }

  /** @param {PlayerState} player */
  eyeOf(player) {
    return /** @type {{x: number, y: number} | undefined} */ (player.values[this.viewpoint.index]);
  }

  /** @param {PlayerState} player one who has a viewpoint */
  radiusOf(player) {
    if (this.sight === null) return this.distance;
    const sight = /** @type {number | undefined} */ (player.values[this.sight.index]);
    if (sight !== undefined) return Math.max(0, sight);
    const lacks = `has "${this.viewpoint.name}" but no "${this.sight.name}", which says how far they see`;
    throw new Misuse(`${player} ${lacks}; give a player both`);
  }

  /** @param {PlayerState} player @param {EntityState} entity */
  reaches(player, entity) {
    const eye = this.eyeOf(player);
    if (eye === undefined || entity.values[this.position.index] === undefined) return false;
    const radius = this.radiusOf(player);
    return this.position.distanceSquared(entity, eye.x, eye.y) <= radius * radius;
  }
}

/** Who is sent an event, or the components of one `sends`. */
export class Reach {
  /** @type {Description} */
  audience = { kind: "everyone" };
  /** @type {SightRange | null} */
  range = null;
  spectators = false;
  screens = false;

  /** @param {World} world @param {Column[]} columns */
  constructor(world, columns) {
    this.world = world;
    this.columns = columns;
  }

  /** @param {Description} audience */
  narrowTo(audience) {
    this.range = audience.kind === "within" ? new SightRange(this.world, audience) : null;
    this.audience = audience;
  }

  /** @param {PlayerState} player @param {EntityState} entity */
  admits(player, entity) {
    const { audience, range } = this;
    const { owner } = entity;
    if (audience.kind === "everyone") return true;
    if (range !== null) return owner === player || range.reaches(player, entity);
    if (audience.kind === "where") return this.#passes(audience.test, player, entity);
    if (owner === null || audience.kind === "screens") return false;
    if (audience.kind === "team") return owner.team === player.team;
    return owner === player || (audience.kind === "targeters" && player.target === owner);
  }

  /** @param {Function} test @param {PlayerState} player @param {EntityState} entity */
  #passes(test, player, entity) {
    const answer = this.world.readOnly(null, () => test(player.face, entity.face));
    if (typeof answer === "boolean") return answer;
    return expect.returned(test, () => {
      throw expect.not("where", "a test that returns true or false", answer);
    });
  }
}
