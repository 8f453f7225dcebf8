/** The measuring half of Layout.java, which runs it in a page or in a view's frame. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{element: Element, name: string, boxes: Box[], text: boolean}} Thing */

const CONTROLS = "button, a[href], input, select, textarea, summary";
/** Rounding and the side bearings of letters account for this many pixels. */
const SLACK = 1.5;
/** An ellipsis must leave about five letters. */
const SHORTEST_EMS = 3.5;
/** A line's box is taller than its letters, so only this share of the font's size, about its middle, counts. */
const INK_EMS = 0.8;

/**
 * @param {{root: string, solid: string, stacked: string, mayScroll: boolean, touchPixels: number}} rules
 * @returns {string[]}
 */
// biome-ignore lint/correctness/noUnusedVariables: Layout.java appends the call.
function faults({ root, solid, stacked, mayScroll, touchPixels }) {
  const things = [...document.querySelectorAll(root)].flatMap((each) => thingsIn(each, solid));
  if (things.length === 0) return [`nothing shows in ${root}`];
  const found = things.flatMap((thing) => [cut(thing, mayScroll), spilt(thing), tooSmall(thing, touchPixels)]);
  const shown = things.map((thing) => ({ ...thing, boxes: thing.boxes.map((box) => shownPart(thing, box)) }));
  shown.forEach((a, i) => {
    for (const b of shown.slice(i + 1)) if (overlap(a, b, stacked)) found.push(`${a.name} overlaps ${b.name}`);
  });
  if (document.documentElement.scrollWidth > screenBox().right + SLACK) found.push("the page scrolls sideways");
  return found.filter((fault) => fault !== undefined);
}

/** Every control, picture and run of text that shows. @param {Element} element @param {string} solid @returns {Thing[]} */
function thingsIn(element, solid) {
  const style = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  const forScreenReaders = style.position === "absolute" && box.width <= 1 && box.height <= 1;
  if (style.opacity === "0" || forScreenReaders) return [];
  if (style.display !== "contents" && !element.checkVisibility()) return [];
  const visible = style.visibility === "visible";
  /** @type {Thing[]} */
  const things = [];
  if (visible && element.matches(`${CONTROLS}, img, svg, ${solid}`))
    things.push({ element, name: describe(element), boxes: [...element.getClientRects()], text: false });
  if (element.matches("svg, select, textarea")) return things;
  const folded = element.matches("details:not([open])");
  for (const node of element.childNodes) {
    if (node instanceof Element) things.push(...thingsIn(node, solid));
    else if (visible && !folded && node instanceof Text && node.data.trim())
      things.push({ element, name: describe(element, node.data), boxes: inkOf(node, style), text: true });
  }
  return things;
}

/** @param {Text} node @param {CSSStyleDeclaration} style @returns {Box[]} */
function inkOf(node, style) {
  const range = new Range();
  range.setStart(node, node.data.length - node.data.trimStart().length);
  range.setEnd(node, node.data.trimEnd().length);
  const half = (Number.parseFloat(style.fontSize) * INK_EMS) / 2;
  return [...range.getClientRects()].map(({ left, right, y, height }) => ({
    left,
    right,
    top: y + height / 2 - half,
    bottom: y + height / 2 + half,
  }));
}

/** @param {Thing} thing @param {boolean} mayScroll */
function cut(thing, mayScroll) {
  for (const box of thing.boxes) {
    const { left, top, right, bottom } = box;
    // Once it can be scrolled to along an axis, nothing further out can hide it there.
    let [across, down, rest] = [true, true, box];
    for (const { edges, style } of clippersOf(thing)) {
      if (mayScroll && /auto|scroll/.test(style.overflowX)) across = false;
      if (mayScroll && /auto|scroll/.test(style.overflowY)) down = false;
      const ellipsis = thing.text && style.textOverflow === "ellipsis";
      if ((down && sticksOutDown(rest, edges)) || (across && !ellipsis && sticksOutAcross(rest, edges)))
        return `${thing.name} is clipped`;
      if (!across || !ellipsis) continue;
      rest = { ...common(rest, edges), top, bottom };
      const shortest = Math.min(right - left, SHORTEST_EMS * Number.parseFloat(style.fontSize));
      if (rest.right - rest.left < shortest - SLACK) return `${thing.name} is cut to almost nothing`;
    }
    const scrolledTo = mayScroll && !lineOf(thing.element).some((each) => getComputedStyle(each).position === "fixed");
    if ((across && sticksOutAcross(rest, screenBox())) || (down && !scrolledTo && sticksOutDown(rest, screenBox())))
      return `${thing.name} is outside the screen`;
  }
  return undefined;
}

/** @param {Thing} thing */
function spilt(thing) {
  const control = thing.text && thing.element.closest(CONTROLS);
  if (!control) return undefined;
  const edges = control.getBoundingClientRect();
  const boxes = thing.boxes.map((box) => shownPart(thing, box)).filter(hasArea);
  const out = boxes.some((box) => sticksOutAcross(box, edges) || sticksOutDown(box, edges));
  return out ? `${thing.name} spills out of its control` : undefined;
}

/** A link in a sentence is as tall as its line, and a field may be pressed by its label. @param {Thing} thing @param {number} pixels */
function tooSmall({ element, name, text }, pixels) {
  if (text || !matchMedia("(pointer: coarse)").matches || !element.matches(CONTROLS)) return undefined;
  if (element.matches(":disabled") || getComputedStyle(element).display === "inline") return undefined;
  const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
  if (Math.round(Math.min(width, height)) >= pixels) return undefined;
  return `${name} is too small to touch: ${Math.round(width)} by ${Math.round(height)}`;
}

/** @param {Thing} a @param {Thing} b @param {string} stacked */
function overlap(a, b, stacked) {
  if (!a.boxes.some((one) => b.boxes.some((other) => hasArea(common(one, other))))) return false;
  if ((!a.text && a.element.contains(b.element)) || (!b.text && b.element.contains(a.element))) return false;
  const [pileOfA, pileOfB] = [a, b].map(({ element }) => element.closest(stacked));
  return !(pileOfA && pileOfB && pileOfA !== pileOfB);
}

/** @param {Thing} thing @param {Box} box */
function shownPart(thing, box) {
  return clippersOf(thing).reduce((part, { edges }) => common(part, edges), box);
}

/** The boxes that hide what overflows them, innermost first. @param {Thing} thing */
function clippersOf({ element, text }) {
  const line = lineOf(element);
  const fixed = line.findIndex((each) => getComputedStyle(each).position === "fixed");
  return line
    .slice(text ? 0 : 1, fixed < 0 ? undefined : fixed + 1)
    .map((each) => ({ edges: each.getBoundingClientRect(), style: getComputedStyle(each) }))
    .filter(({ style }) => style.overflow !== "visible" && !["inline", "contents"].includes(style.display));
}

/** An element and its ancestors, short of the body. @param {Element | null} element @returns {Element[]} */
function lineOf(element) {
  return element && element !== document.body ? [element, ...lineOf(element.parentElement)] : [];
}

/** A phone widens `innerWidth` to hold whatever overflows, but not the root element. @returns {Box} */
function screenBox() {
  return { left: 0, top: 0, right: document.documentElement.clientWidth, bottom: innerHeight };
}

/** @param {Box} a @param {Box} b @returns {Box} */
function common(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Box} box */
function hasArea({ left, top, right, bottom }) {
  return right - left > SLACK && bottom - top > SLACK;
}

/** @param {Box} box @param {Box} edges */
function sticksOutAcross(box, edges) {
  return box.left < edges.left - SLACK || box.right > edges.right + SLACK;
}

/** @param {Box} box @param {Box} edges */
function sticksOutDown(box, edges) {
  return box.top < edges.top - SLACK || box.bottom > edges.bottom + SLACK;
}

/** @param {Element} element */
function describe(element, text = element.textContent ?? "") {
  const named = element.closest("[class]:not([class=''])");
  const where = named ? `.${[...named.classList].join(".")} ` : "";
  return `${where}<${element.localName}> "${text.trim().slice(0, 30)}"`;
}
