// The built-ins of ES2024 and ES2025 that Node 20 or 22 lacks, so that a script runs the same there as in the interpreter.

/** @typedef {{size: number, has: (item: unknown) => boolean, keys: () => Iterator<unknown>}} SetLike */

/** @type {object} */
const ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

export function addNewerBuiltIns() {
  add(Object, {
    groupBy: (/** @type {Iterable<unknown>} */ items, /** @type {Function} */ keyOf) => {
      const groups = groupBy(items, (/** @type {unknown} */ item, /** @type {number} */ i) => {
        const key = keyOf(item, i);
        return typeof key === "symbol" ? key : String(key);
      });
      return Object.setPrototypeOf(Object.fromEntries(groups), null);
    },
  });
  add(Map, { groupBy });
  add(Promise, {
    withResolvers() {
      const resolvers = {};
      const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
      return { promise, ...resolvers };
    },
    try: (/** @type {Function} */ action, /** @type {unknown[]} */ ...given) =>
      new Promise((resolve) => resolve(action(...given))),
  });
  add(Array, { fromAsync });
  add(RegExp, { escape: escapeForRegExp });
  add(Set.prototype, SET_METHODS);
  add(globalThis, { Iterator: iteratorClass() });
  add(ITERATOR, ITERATOR_METHODS);
}

/** @param {object} target @param {object} members */
function add(target, members) {
  for (const [name, value] of Object.entries(members)) {
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/** @param {Iterable<unknown>} items @param {Function} keyOf */
function groupBy(items, keyOf) {
  const groups = new Map();
  let index = 0;
  for (const item of items) {
    const key = keyOf(item, index++);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** @param {any} items @param {Function} [convert] */
async function fromAsync(items, convert) {
  const all = [];
  for await (const item of items[Symbol.asyncIterator] || items[Symbol.iterator] ? items : Array.from(items)) {
    all.push(convert ? await convert(item, all.length) : item);
  }
  return all;
}

/** @param {string} text */
function escapeForRegExp(text) {
  return text.replace(/([$()*+./?[\\\]^{|}])|^[A-Za-z0-9]|[,\-=<>#&!%:;@~'`"\s]/g, (character, isSyntax) => {
    if (isSyntax) return `\\${character}`;
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code.padStart(4, "0")}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** @param {SetLike} set */
function itemsOf(set) {
  return [...{ [Symbol.iterator]: () => set.keys() }];
}

/** @type {Record<string, (other: SetLike) => unknown> & ThisType<Set<unknown>>} */
const SET_METHODS = {
  union(other) {
    return new Set([...this, ...itemsOf(other)]);
  },
  intersection(other) {
    const [fewer, more] = this.size <= other.size ? [this, other] : [other, this];
    return new Set(itemsOf(fewer).filter((item) => more.has(item)));
  },
  difference(other) {
    return new Set([...this].filter((item) => !other.has(item)));
  },
  symmetricDifference(other) {
    return new Set([...this, ...itemsOf(other)].filter((item) => this.has(item) !== other.has(item)));
  },
  isSubsetOf(other) {
    return [...this].every((item) => other.has(item));
  },
  isSupersetOf(other) {
    return itemsOf(other).every((item) => this.has(item));
  },
  isDisjointFrom(other) {
    return ![...this].some((item) => other.has(item));
  },
};

function iteratorClass() {
  function Iterator() {}
  return Object.assign(Iterator, {
    prototype: ITERATOR,
    *from(/** @type {any} */ source) {
      yield* source[Symbol.iterator] ? source : { [Symbol.iterator]: () => source };
    },
  });
}

/** @param {Iterable<unknown>} items @returns {Iterable<[unknown, number]>} */
function* numbered(items) {
  let index = 0;
  for (const item of items) yield [item, index++];
}

/** @type {Record<string, (...given: any[]) => unknown> & ThisType<Iterable<unknown>>} */
const ITERATOR_METHODS = {
  *map(convert) {
    for (const [item, i] of numbered(this)) yield convert(item, i);
  },
  *filter(test) {
    for (const [item, i] of numbered(this)) if (test(item, i)) yield item;
  },
  *take(count) {
    if (count < 1) return;
    for (const [item, i] of numbered(this)) {
      yield item;
      if (i + 2 > count) return;
    }
  },
  *drop(count) {
    for (const [item, i] of numbered(this)) if (i + 1 > count) yield item;
  },
  *flatMap(convert) {
    for (const [item, i] of numbered(this)) yield* convert(item, i);
  },
  reduce(combine, ...initial) {
    let sum = initial;
    for (const [item, i] of numbered(this)) sum = [sum.length > 0 ? combine(sum[0], item, i) : item];
    if (sum.length === 0) throw new TypeError("Reduce of an empty iterator with no initial value");
    return sum[0];
  },
  toArray() {
    return [...this];
  },
  forEach(visit) {
    for (const [item, i] of numbered(this)) visit(item, i);
  },
  some(test) {
    for (const [item, i] of numbered(this)) if (test(item, i)) return true;
    return false;
  },
  every(test) {
    for (const [item, i] of numbered(this)) if (!test(item, i)) return false;
    return true;
  },
  find(test) {
    for (const [item, i] of numbered(this)) if (test(item, i)) return item;
    return undefined;
  },
};
