// Finds a world's entities by their components and by where they are. A bot finds only what it may see.
import { FEW_MEMBERS } from "./column.js";

/** @import { Column } from "./column.js" */
/** @import { EntityState, PlayerState } from "./entities.js" */
/** @import { World } from "./world.js" */

/** In the order in which they got the first. @param {World} world @param {Column[]} columns */
export function entitiesWith(world, columns) {
  if (world.bot !== null) return search(world, columns);
  if (columns.length === 1) return columns[0].faces();
  const query = columns.map((column) => column.index).join();
  const revision = columns.reduce((sum, column) => sum + column.revision, 0);
  let answer = world.answers.get(query);
  if (answer?.revision !== revision) {
    answer = { revision, faces: search(world, columns) };
    world.answers.set(query, answer);
  }
  return answer.faces;
}

/**
 * Nearest first, and then by ID.
 * @param {World} world @param {number} x @param {number} y @param {number} radius @param {Column[]} columns the position first
 */
export function entitiesNear(world, x, y, radius, columns) {
  const position = columns[0];
  position.requirePosition("near");
  const found = thoseWith(world, position.inside(x, y, radius), columns);
  return facesOf(
    found.sort((a, b) => position.distanceSquared(a, x, y) - position.distanceSquared(b, x, y) || a.id - b.id),
  );
}

/** Oldest first. @param {PlayerState} player @param {Column[]} columns */
export function entitiesOwned(player, columns) {
  return facesOf(thoseWith(player.world, player.spawned, columns));
}

/** @param {World} world @param {Column[]} columns */
function search(world, columns) {
  const { index, members } = columns[0];
  const from = candidates(world, columns);
  const found = thoseWith(world, from, columns);
  return facesOf(from === members ? found : found.sort((a, b) => a.places[index] - b.places[index]));
}

/**
 * Few, but all who have these components: the rarest one's members, or what a bot has in sight.
 * @param {World} world @param {Column[]} columns @returns {Iterable<EntityState>}
 */
function candidates({ bot }, columns) {
  let rarest = columns[0].members;
  for (let i = 1; i < columns.length; i++) if (columns[i].members.size < rarest.size) rarest = columns[i].members;
  if (bot === null || rarest.size <= FEW_MEMBERS) return rarest;
  const range = columns.find((column) => column.reach?.range)?.reach?.range;
  if (!range) return rarest;
  const { player } = bot;
  const eye = range.eyeOf(player);
  const near = eye ? range.position.inside(eye.x, eye.y, range.radiusOf(player)) : [];
  return [...near.filter((entity) => entity.owner !== player), player, ...player.spawned];
}

/** @param {World} world @param {Iterable<EntityState>} entities @param {Column[]} columns */
function thoseWith(world, entities, columns) {
  const found = [];
  for (const entity of entities) {
    let had = 0;
    while (had < columns.length && world.read(entity, columns[had]) !== undefined) had++;
    if (had === columns.length) found.push(entity);
  }
  return found;
}

/** @param {EntityState[]} entities */
function facesOf(entities) {
  const faces = [];
  for (let i = 0; i < entities.length; i++) faces.push(entities[i].face);
  return Object.freeze(faces);
}
