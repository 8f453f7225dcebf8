/** A large component's records, put together again. See docs/protocol.md. */
import { Reader } from "./bytes.js";

const CHECKS_BYTES = 8;
const MAX_BYTES = 256 * 1024;
const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * Undefined while what has arrived is not all of one value.
 * @param {(index: number) => Uint8Array | undefined} segmentAt
 */
export function joinSegments(segmentAt) {
  const head = segmentAt(0);
  if (!head) return undefined;
  const checks = new Reader(head);
  const whole = new Uint8Array(Math.min(MAX_BYTES, checks.number("u32")));
  let length = 0;
  for (let index = 0; index === 0 || length < whole.length; index++) {
    const segment = index === 0 ? head.subarray(CHECKS_BYTES) : segmentAt(index);
    if (!segment || length + segment.length > whole.length) return undefined;
    whole.set(segment, length);
    length += segment.length;
  }
  let crc = -1;
  for (const byte of whole) crc = CRC_OF_BYTE[(crc ^ byte) & 255] ^ (crc >>> 8);
  return ~crc === checks.number("i32") ? whole : undefined;
}
