// Reads a tile layer of a map in Tiled's JSON format.
import { Misuse, not, unknown } from "./expect.js";

/** The bits above these say how a tile is flipped or turned. */
const TILE_ID = 0x0fffffff;

/**
 * @typedef {object} Layer
 * @property {string} type
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number[] | string} data
 * @property {string} [compression]
 * @property {Layer[]} [layers]
 */

/** @param {any} map @param {string | undefined} name by default the first tile layer */
export function tilesOf(map, name) {
  if (!Array.isArray(map?.layers)) {
    throw not("Grid.ofTiles", "a map of Tiled's", map, 'write: import map from "./map.tmj" with { type: "json" }');
  }
  if (map.infinite) throw new Misuse('the map is infinite; untick "Infinite" in its properties in Tiled');
  const layers = tileLayers(map.layers);
  const layer = layers.find((each) => name === undefined || each.name === name);
  if (!layer) {
    throw unknown(
      "tile layer",
      name ?? "",
      layers.map((each) => each.name),
    );
  }
  if (layer.compression) {
    throw new Misuse(`the map is compressed with ${layer.compression}; set its "Tile Layer Format" to CSV in Tiled`);
  }
  const stored = typeof layer.data === "string" ? fromBase64(layer.data) : layer.data;
  return { width: layer.width, height: layer.height, tiles: stored.map((tile) => tile & TILE_ID) };
}

/** Also those in groups. @param {Layer[]} layers @returns {Layer[]} */
function tileLayers(layers) {
  return layers.flatMap((layer) => (layer.type === "tilelayer" ? [layer] : tileLayers(layer.layers ?? [])));
}

/** @param {string} data */
function fromBase64(data) {
  const bytes = new DataView(Uint8Array.from(atob(data), (character) => character.charCodeAt(0)).buffer);
  return Array.from({ length: bytes.byteLength / 4 }, (_, i) => bytes.getUint32(4 * i, true));
}
