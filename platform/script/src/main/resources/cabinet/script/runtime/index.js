// The module that scripts import as "cabinet". It is documented in cabinet.d.ts.
export { EVERYONE, OWNER, SCREENS, TARGETERS, TEAM, where, within } from "./audiences.js";
export { bool, choice, entity, grid, list, map, optional, player, range, real, text } from "./codecs.js";
export { Grid } from "./grid.js";

export const HIGH = 1;
export const MEDIUM = 3;
export const LOW = 15;
