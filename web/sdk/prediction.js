import { Correction } from "./correction.js";

/** @import { Game } from "./game.js" */

/** How long after its tick the host's entity may still come, as when its input was late or its packet lost. */
const GRACE_SECONDS = 0.35;

/**
 * @param {Game} game @param {string} component @param {CabinetView.Step} step @param {CabinetView.Blend} blend
 * @returns {CabinetView.Prediction}
 */
export function predictionOf(game, component, step, blend) {
  /** What the last frame showed. @type {WeakMap<CabinetView.Entity, {present: number, value: unknown}>} */
  const before = new WeakMap();

  /** @param {CabinetView.Entity} entity @param {CabinetView.Value} value @param {number} tick */
  function next(entity, value, tick) {
    const inputs = game.heldAt(tick);
    return Object.keys(inputs).length > 0 ? step(value, inputs, tick, entity) : value;
  }

  /** @type {CabinetView.Prediction["at"]} */
  function at(entity, tick) {
    let value = entity.get(component);
    if (value === undefined || !game.predicts || entity.owner !== game.world.me) return value;
    for (let t = entity.knownAt(component) + 1; t <= tick; t++) value = next(entity, value, t);
    return value;
  }

  /** The tick under way is not stamped yet. It uses what is held now, so input shows in this very frame. @param {CabinetView.Entity} entity @param {number} moment */
  function between(entity, moment) {
    const tick = Math.floor(moment);
    const from = at(entity, tick);
    return blend(from, next(entity, from, tick + 1), moment - tick);
  }

  /** @type {CabinetView.System} */
  function system(world, { present, delta, jumped }) {
    if (!game.predicts) return;
    for (const entity of world.with(component).filter((each) => each.owner === world.me)) {
      const last = before.get(entity);
      const correction = new Correction();
      // Nothing moves while time stands still, and a moment that the host has passed can no longer be worked out.
      if (last && !jumped && last.present < present && last.present >= entity.knownAt(component))
        correction.begin(last.value, between(entity, last.present), blend);
      const value = correction.apply(between(entity, present), delta);
      before.set(entity, { present, value });
      entity.show(component, value);
    }
  }

  return Object.assign(system, { at });
}

/**
 * @param {Game} game @param {string} component @param {CabinetView.Blend} blend
 * @returns {CabinetView.Spawns}
 */
export function spawnsOf(game, component, blend) {
  /** @type {{value: unknown, tick: number}[]} */
  let expected = [];
  /** @type {Map<CabinetView.Entity, Correction>} */
  let real = new Map();
  /** @type {unknown[]} */
  const values = [];

  /** The host's entity takes the place of the expected one whose tick is nearest. @param {CabinetView.Entity} entity */
  function takeOver(entity) {
    const correction = new Correction();
    const off = (/** @type {{tick: number}} */ { tick }) => Math.abs(tick - entity.knownAt(component));
    const [nearest] = expected
      .filter(({ tick }) => tick <= entity.knownAt(component) + 1)
      .sort((a, b) => off(a) - off(b));
    if (nearest) correction.begin(nearest.value, entity.get(component), blend);
    expected = expected.filter((each) => each !== nearest);
    return correction;
  }

  /** @type {CabinetView.System} */
  function system(world, time) {
    if (time.jumped) expected = [];
    const own = world.me?.owned(component) ?? [];
    real = new Map(own.map((entity) => [entity, real.get(entity) ?? takeOver(entity)]));
    expected = expected.filter(({ tick }) => time.tick - tick < GRACE_SECONDS * game.schema.tickRate);
    for (const [entity, correction] of real)
      entity.show(component, correction.apply(entity.get(component), time.delta));
    values.splice(
      0,
      values.length,
      ...own.map((entity) => entity.shown(component)),
      ...expected.map(({ value }) => value),
    );
  }

  /** @type {CabinetView.Spawns["expect"]} */
  function expect(value, tick) {
    if (!game.predicts) return;
    expected.push({ value, tick });
    values.push(value);
  }

  return Object.assign(system, { expect, values });
}
