import assert from "node:assert/strict";
import { test } from "node:test";
import { Reader } from "../sdk/bytes.js";
import { decode, encode } from "../sdk/codec.js";
import { Inbox } from "../sdk/inbox.js";
import { Outbox } from "../sdk/outbox.js";
import { input, MAX_PACKET_BYTES } from "../sdk/packets.js";
import { seededTest } from "./seed.js";
import { seeded } from "./simulation.js";
import { schemaOf } from "./slider.js";

/** A random codec, and a maker of its values. */
function arbitrary(below, depth) {
  const some = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const kinds = [
    () => [{ type: "bool" }, () => below(2) === 1],
    () => [{ type: "int", wire: "i16", min: -300, max: 300 }, () => below(601) - 300],
    () => [{ type: "float", min: -0.1, max: 0.1 }, () => Math.fround((below(3) - 1) / 10)],
    () => [{ type: "string", maxBytes: 12 }, () => some(below(4), () => ["a", "é", "🎮"][below(3)]).join("")],
    () => [{ type: "entity" }, () => 2 ** below(32) - 1],
    () => {
      const [of, make] = arbitrary(below, depth - 1);
      return [{ type: "optional", of }, () => (below(2) ? make() : null)];
    },
    () => {
      const [of, make] = arbitrary(below, depth - 1);
      return [{ type: "list", max: below(2) ? 10 : 300, of }, () => some(below(11), make)];
    },
    () => {
      const parts = some(below(5), () => arbitrary(below, depth - 1));
      const fields = parts.map(([codec], i) => ({ name: `f${i}`, codec }));
      return [{ type: "struct", fields }, () => Object.fromEntries(parts.map(([, make], i) => [`f${i}`, make()]))];
    },
  ];
  return kinds[below(depth > 0 ? kinds.length : 5)]();
}

seededTest("any two values, one after the other, come back from their bytes", (seed) => {
  const random = seeded(seed);
  for (let i = 0; i < 3000; i++) {
    const [codec, make] = arbitrary((bound) => Math.floor(random() * bound), 3);
    const values = [make(), make()];
    const reader = new Reader(Uint8Array.from(values.flatMap((value) => [...encode(codec, value)])));
    assert.deepEqual([decode(codec, reader), decode(codec, reader), reader.done], [...values, true]);
  }
});

const emptyPacket = (sequence) => Uint8Array.of(0, sequence >> 8, sequence, 0, 0, 0, 0);

seededTest("exactly the packets that were applied are acknowledged, across the wrap", (seed) => {
  const random = seeded(seed);
  const inbox = new Inbox(schemaOf());
  const applied = new Set();
  for (let sequence = 1; sequence < 140_000; sequence += 1 + Math.floor(random() ** 4 * 40)) {
    assert.ok(inbox.read(emptyPacket(sequence)));
    assert.equal(inbox.read(emptyPacket(sequence - Math.floor(random() * 5))), undefined);
    applied.add(sequence);
    let bits = 0;
    for (let bit = 0; bit < 32; bit++) if (applied.has(sequence - 1 - bit)) bits += 2 ** bit;
    assert.deepEqual(inbox.applied, { newest: sequence % 65_536, bits });
  }
});

test("a packet that does not match the schema is not acknowledged", () => {
  const inbox = new Inbox(schemaOf());
  assert.throws(() => inbox.read(Uint8Array.of(...emptyPacket(1), 9, 9, 0, 1)), /not in the schema/);
  assert.deepEqual(inbox.applied, { newest: 0, bits: 0 });
});

test("large input and commands share a packet without overfilling it", () => {
  const text = [{ name: "text", codec: { type: "string", maxBytes: 400 } }];
  const outbox = new Outbox({ inputs: text });
  outbox.confirm(0, { commands: 0 });
  for (let tick = 1; tick <= 20; tick++) {
    outbox.hold(tick, { text: "h".repeat(400) });
    outbox.command({ index: 0, codec: text[0].codec }, "text", "c".repeat(400));
  }
  const messages = outbox.messages(1);
  assert.ok(input(0, new Uint8Array(8), 1, { newest: 0, bits: 0 }, messages).length <= MAX_PACKET_BYTES);
  const heads = messages.map((message) => [...message.subarray(0, 6)]);
  assert.deepEqual(heads, [
    [0, 0, 0, 0, 0, 20],
    [0, 1, 0, 0, 1, 0],
  ]);
});
