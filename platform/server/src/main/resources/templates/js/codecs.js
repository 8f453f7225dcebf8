// What the game's values are. The types of the rules, the view and the tests all come from here.
import { player, range } from "cabinet";

export const SIZE = 600;

export const components = { at: { x: range(0, SIZE), y: range(0, SIZE) }, it: player(), score: range(0, 999) };
export const inputs = { steer: { x: range(-1, 1), y: range(-1, 1) } };
export const commands = {};
export const events = {};
