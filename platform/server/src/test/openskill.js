// Writes the figures that WengLinTest reads. Run it after: npm install --no-save openskill@5.0.1
import { writeFileSync } from "node:fs";
import { rate } from "openskill";

const FILE = new URL("resources/ratings.jsonl", import.meta.url);

/** By match: how many are on each side, and the sides' places. */
const MATCHES = [
  [1, [1, 2]],
  [1, [2, 1]],
  [1, [1, 1]],
  [2, [2, 1]],
  [5, [1, 2]],
  [3, [2, 1, 2, 4]],
  [1, [3, 1, 4, 1, 5, 6]],
  [1, Array.from({ length: 99 }, (_, i) => ((i * 37) % 99) + 1)],
];

const matches = MATCHES.map(([size, places], match) => {
  const ratingOf = (n) => ({ mu: 12 + ((n * 7 + match * 3) % 27), sigma: 1 + ((n * 5 + match) % 8) });
  const before = places.map((_, side) => Array.from({ length: size }, (_, i) => ratingOf(side * size + i)));
  const pairs = (sides) => sides.map((side) => side.map(({ mu, sigma }) => [mu, sigma].map((n) => +n.toFixed(9))));
  return JSON.stringify({ places, before: pairs(before), after: pairs(rate(before, { rank: places })) });
});

writeFileSync(FILE, `${matches.join("\n")}\n`);
