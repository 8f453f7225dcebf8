import { Grid } from "cabinet";
import { MAP_FILE, readMap } from "./map.js";
import { COLUMNS, cellOf, ROWS, TILE, TREE } from "./view/motion.js";

/** @import { Point } from "./view/motion.js" */

const NEIGHBOURS = [1, -1, COLUMNS, -COLUMNS];

/** The map as play begins, and the ways across it. */
export class Field {
  /** For each goal cell that a bot has asked for, the next cell on the way from every other. @type {Map<number, number[]>} */
  #routes = new Map();
  /** @type {boolean[]} */
  #open = [];

  /** @param {string} westHalf the east half is the same, turned half round, so that neither team has the better side */
  constructor(westHalf) {
    const { tiles, flag } = readMap(westHalf);
    this.land = Grid.of(COLUMNS, ROWS, (x, y) => {
      const tile = x < COLUMNS / 2 ? tiles[y][x] : tiles[ROWS - 1 - y][COLUMNS - 1 - x];
      this.#open.push(tile < TREE);
      return tile;
    });
    const west = flag.y * COLUMNS + flag.x;
    /** Where each team's flag stands. */
    this.homes = [centreOf(west), centreOf(COLUMNS * ROWS - 1 - west)];
    if (this.#search(west)[COLUMNS * ROWS - 1 - west] < 0) {
      throw new Error(`${MAP_FILE} has no way from one flag to the other; open one with . or ~`);
    }
  }

  /** Where to head next to get from one point to another. @param {Point} from @param {Point} to @returns {Point} */
  waypoint(from, to) {
    const here = indexOf(from);
    const goal = indexOf(to);
    const route = this.#routes.get(goal) ?? this.#search(goal);
    return here === goal || route[here] < 0 ? to : centreOf(route[here]);
  }

  /** Breadth first, outward from the goal. @param {number} goal */
  #search(goal) {
    const route = new Array(COLUMNS * ROWS).fill(-1);
    const queue = [goal];
    route[goal] = goal;
    for (let i = 0; i < queue.length; i++) {
      for (let side = 0; side < NEIGHBOURS.length; side++) {
        const next = queue[i] + NEIGHBOURS[side];
        if (route[next] !== -1) continue;
        route[next] = queue[i];
        if (this.#open[next]) queue.push(next);
      }
    }
    this.#routes.set(goal, route);
    return route;
  }
}

/** @param {Point} point */
function indexOf(point) {
  return cellOf(point.y) * COLUMNS + cellOf(point.x);
}

/** @param {number} index @returns {Point} */
function centreOf(index) {
  return { x: ((index % COLUMNS) + 0.5) * TILE, y: (Math.floor(index / COLUMNS) + 0.5) * TILE };
}
