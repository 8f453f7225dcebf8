/** A leaf with more is split, and a branch with half as many is joined. */
const LEAF_SIZE = 16;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @template T @typedef {{item: T, x: number, y: number, leaf: Node<T>, place: number}} Point */

/** @template T */
class Node {
  count = 0;
  /** @type {Point<T>[]} */
  points = [];
  /** @type {Node<T>[] | null} */
  quarters = null;

  /** @param {Node<T> | null} parent @param {Box} box */
  constructor(parent, { left, top, right, bottom }) {
    this.parent = parent;
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.middleX = (left + right) / 2;
    this.middleY = (top + bottom) / 2;
  }

  /** @param {Point<T>} point */
  add(point) {
    this.count++;
    if (this.quarters !== null) {
      this.quarters[(point.x < this.middleX ? 0 : 1) + (point.y < this.middleY ? 0 : 2)].add(point);
      return;
    }
    this.hold(point);
    // No split can part points that are in one place.
    const [first] = this.points;
    if (this.count > LEAF_SIZE && (point.x !== first.x || point.y !== first.y)) this.#split();
  }

  /** @param {Point<T>} point */
  hold(point) {
    point.leaf = this;
    point.place = this.points.push(point) - 1;
  }

  /** Makes a leaf of a branch whose quarters are leaves. */
  join() {
    for (const quarter of this.quarters ?? []) for (const point of quarter.points) this.hold(point);
    this.quarters = null;
  }

  /** @param {number} x @param {number} y @param {number} reach the radius, squared @param {T[]} found */
  collect(x, y, reach, found) {
    const gapX = x < this.left ? this.left - x : x > this.right ? x - this.right : 0;
    const gapY = y < this.top ? this.top - y : y > this.bottom ? y - this.bottom : 0;
    if (gapX * gapX + gapY * gapY > reach) return;
    const { quarters, points } = this;
    for (let i = 0; quarters !== null && i < quarters.length; i++) quarters[i].collect(x, y, reach, found);
    for (let i = 0; i < points.length; i++) {
      const dx = points[i].x - x;
      const dy = points[i].y - y;
      if (dx * dx + dy * dy <= reach) found.push(points[i].item);
    }
  }

  #split() {
    const { left, top, right, bottom, middleX, middleY, points } = this;
    const halves = (middleX > left && middleX < right) || (middleY > top && middleY < bottom);
    if (!halves) return;
    this.quarters = [
      { left, top, right: middleX, bottom: middleY },
      { left: middleX, top, right, bottom: middleY },
      { left, top: middleY, right: middleX, bottom },
      { left: middleX, top: middleY, right, bottom },
    ].map((box) => new Node(this, box));
    this.points = [];
    this.count = 0;
    for (const point of points) this.add(point);
  }
}

/** Items at points within a box, found by circles. @template T */
export class Quadtree {
  /** @type {Map<T, Point<T>>} */
  #points = new Map();
  /** @type {Node<T>} */
  #root;

  /** @param {Box} bounds */
  constructor(bounds) {
    this.#root = new Node(null, bounds);
  }

  /** Adds the item, or moves it. @param {T} item @param {number} x @param {number} y */
  put(item, x, y) {
    const known = this.#points.get(item);
    if (known !== undefined) {
      const { leaf } = known;
      if (known.x === x && known.y === y) return;
      known.x = x;
      known.y = y;
      if (leaf.count <= LEAF_SIZE && x >= leaf.left && x < leaf.right && y >= leaf.top && y < leaf.bottom) return;
      this.#takeOut(known);
    }
    const point = known ?? { item, x, y, leaf: this.#root, place: 0 };
    this.#points.set(item, point);
    this.#root.add(point);
  }

  /** @param {T} item */
  remove(item) {
    const point = this.#points.get(item);
    if (point !== undefined) this.#takeOut(point);
    this.#points.delete(item);
  }

  /** @param {number} x @param {number} y @param {number} radius */
  inside(x, y, radius) {
    /** @type {T[]} */
    const found = [];
    this.#root.collect(x, y, radius * radius, found);
    return found;
  }

  /** @param {Point<T>} point */
  #takeOut({ leaf, place }) {
    const last = /** @type {Point<T>} */ (leaf.points.pop());
    if (place < leaf.points.length) {
      leaf.points[place] = last;
      last.place = place;
    }
    for (let /** @type {Node<T> | null} */ node = leaf; node !== null; node = node.parent) {
      if (--node.count <= LEAF_SIZE / 2 && node.quarters !== null) node.join();
    }
  }
}
