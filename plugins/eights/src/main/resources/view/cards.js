/** @typedef {{rank: number, suit: string}} Card */
/** @typedef {{top: Card, suit: string, owed: number, clockwise: boolean}} Table */

export const WILD = 8;
const DRAW_TWO = 2;

/** Each is followed by the selector that keeps a phone from drawing it as an emoji. @type {Record<string, string>} */
export const PIPS = { spades: "♠\uFE0E", hearts: "♥\uFE0E", clubs: "♣\uFE0E", diamonds: "♦\uFE0E" };
/** @type {Record<number, string>} */
const FACES = { 1: "ace", 11: "jack", 12: "queen", 13: "king" };
/** @type {Record<number, string>} */
const POWERS = { 1: "turn", 2: "+2", 8: "wild", 12: "skip" };

/** The host decides; this only lights the cards worth trying. @param {Table} table @param {Card} card */
export function takes(table, card) {
  if (table.owed > 0) return card.rank === DRAW_TWO;
  return card.rank === WILD || card.rank === table.top.rank || card.suit === table.suit;
}

/** What it costs to be left holding these, as the host counts it. @param {Card[]} cards */
export function pointsOf(cards) {
  return cards.reduce((sum, { rank }) => sum + (rank === WILD ? 50 : Math.min(rank, 10)), 0);
}

/** @param {Card} card */
export function nameOf({ rank, suit }) {
  return `${FACES[rank] ?? rank} of ${suit}`;
}

/** @param {Card[]} cards */
export function sorted(cards) {
  const suits = Object.keys(PIPS);
  return cards.toSorted((a, b) => suits.indexOf(a.suit) - suits.indexOf(b.suit) || a.rank - b.rank);
}

/** @param {Card} card @param {(() => void) | undefined} [onPlay] */
export function face(card, onPlay) {
  const index = FACES[card.rank]?.[0].toUpperCase() ?? String(card.rank);
  return button(`card ${card.suit}`, nameOf(card), onPlay, [
    element("span", "index", `${index}\n${PIPS[card.suit]}`),
    element("span", "pip", PIPS[card.suit]),
    element("span", "power", POWERS[card.rank] ?? ""),
  ]);
}

/** @param {string} classes @param {string} label @param {(() => void) | undefined} action @param {(Node | string)[]} children */
export function button(classes, label, action, children) {
  return Object.assign(element("button", classes, ...children), {
    ariaLabel: label,
    disabled: !action,
    onclick: action,
  });
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
