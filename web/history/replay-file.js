/** Reads the format of docs/history.md. */
import { Reader } from "../sdk/bytes.js";

const MAGIC = "CABR\x01";
const BLOCK_HEAD_BYTES = 13;
const KINDS = 8;
export const KIND = { tick: 0, record: 1, gone: 2, seenBy: 3, event: 4, heardBy: 5, target: 6 };

/**
 * @typedef {{keyframe: boolean, from: number, to: number, packed: Uint8Array<ArrayBuffer>}} Block
 * @typedef {{kind: number, index: number, body: Uint8Array}} Entry
 * @typedef {object} ReplayFile
 * @property {{matchId: string, hash: string, view: string | null, schema: CabinetView.Schema}} header
 * @property {Block[]} blocks those that are whole
 */

/** @param {Uint8Array<ArrayBuffer>} bytes @returns {ReplayFile} */
export function parseReplay(bytes) {
  const text = new TextDecoder();
  const reader = new Reader(bytes);
  if (text.decode(reader.bytes(MAGIC.length)) !== MAGIC) throw new TypeError("This file is not a replay.");
  const json = reader.bytes(reader.number("i32"));
  /** @type {Block[]} */
  const blocks = [];
  for (let at = MAGIC.length + 4 + json.length; at + BLOCK_HEAD_BYTES <= bytes.length; ) {
    const head = new Reader(bytes.subarray(at));
    const length = head.number("u32");
    const start = at + BLOCK_HEAD_BYTES;
    at = start + length;
    if (length === 0 || at > bytes.length) break;
    const packed = bytes.subarray(start, at);
    blocks.push({ keyframe: head.number("u8") === 1, from: head.number("i32"), to: head.number("i32"), packed });
  }
  return { header: JSON.parse(text.decode(json)), blocks };
}

/** @param {Block} block @returns {Promise<Entry[]>} */
export async function entriesOf({ packed }) {
  const stream = new DecompressionStream("deflate");
  const inflated = new Response(stream.readable).arrayBuffer();
  const writer = stream.writable.getWriter();
  const [buffer] = await Promise.all([inflated, writer.write(packed), writer.close()]);
  const reader = new Reader(new Uint8Array(buffer));
  const entries = [];
  while (!reader.done) {
    const head = reader.varint();
    entries.push({ kind: head % KINDS, index: Math.floor(head / KINDS), body: reader.bytes(reader.varint()) });
  }
  return entries;
}
