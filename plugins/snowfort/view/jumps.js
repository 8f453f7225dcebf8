/**
 * Makes a test for whether what was on the screen is stale. `world.me` is a new object when a spectator follows
 * somebody else, and also after a seek or a rejoin, which make every entity anew.
 * @returns {(world: CabinetView.World) => boolean} true once for each jump
 */
export function jumps() {
  /** @type {CabinetView.Entity | undefined} */
  let last;
  return ({ me }) => {
    const jumped = me !== last;
    last = me;
    return jumped;
  };
}
