/** Gives the API this game's names and values. */
type GameCodecs = typeof import("../codecs.js");
interface CabinetGame extends GameCodecs {}
