/** Gives the API this game's names and values. */
type GameCodecs = typeof import("../src/codecs.js");
interface CabinetGame extends GameCodecs {}
