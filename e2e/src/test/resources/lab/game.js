/** A game for one, which lasts until its view says that it is done. */
export default function define(rules) {
  rules.named("lab", "Lab").players(1, 1).view("view/main.js");
  rules.onCommand("done", {}, (world) => world.end());
}
