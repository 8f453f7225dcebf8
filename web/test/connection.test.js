import assert from "node:assert/strict";
import { test } from "node:test";
import { Replica } from "../sdk/replica.js";
import { seededTest } from "./seed.js";
import { connect } from "./slider.js";

async function connected(conditions) {
  const rig = connect(conditions);
  await rig.simulation.run(3000);
  assert.equal(rig.connection.state, "connected");
  return rig;
}

seededTest("commands apply once and in order through heavy loss, a rejoin and their numbers' wrap", async (first) => {
  for (let seed = first; seed < first + 20; seed++) {
    const { simulation, connection, host } = connect({ roundTripMs: 80, jitterMs: 40, loss: 0.3, seed });
    const sent = Array.from({ length: 100 }, (_, i) => i);
    for (const value of sent) {
      connection.command("say", value);
      await simulation.run(60);
      if (value === 70) host.dismiss(2);
    }
    await simulation.run(15_000);
    assert.deepEqual(host.said, sent);
    assert.equal(host.tickets, 2);
  }
});

test("ticks are unwrapped from the tick at which the connection began", async () => {
  const { connection, host } = await connected({ firstTick: 3 * 65_536 - 40 });
  assert.ok(host.tick - connection.replica.hostTick <= 1 && host.tick > 3 * 65_536);
});

test("silence leads to a rejoin, which is retried until the host can be reached", async () => {
  const { simulation, connection, host, link } = await connected();
  link.loss = 1;
  host.rejoin = () => Promise.reject(new Error("offline"));
  await simulation.run(30_000);
  assert.equal(connection.state, "reconnecting");
  link.loss = 0;
  delete host.rejoin;
  await simulation.run(5000);
  assert.equal(connection.state, "connected");
  assert.equal(Number(connection.admission.ticket), 2);
});

const ENDINGS = [
  ["timed-out", 2, () => Promise.resolve({ reason: "timed-out" })],
  ["unknown", 2, () => Promise.resolve({ reason: "unknown" })],
  ["unreachable", 2, () => Promise.reject(new Error("offline"))],
  ["removed", 1, () => Promise.resolve({ reason: "removed" })],
  ["replaced", 1, () => Promise.resolve({ reason: "unknown" })],
  ["replaced", 1, () => Promise.resolve({ ticket: "the other tab's, not used yet" })],
];
for (const [reason, header, rejoin] of ENDINGS) {
  test(`header ${header} can end as ${reason}`, async () => {
    const { simulation, connection, host } = await connected();
    host.rejoin = rejoin;
    host.dismiss(header);
    await simulation.run(11 * 60_000);
    assert.deepEqual([connection.state, connection.reason], ["closed", reason]);
  });
}

test("a repeated result is applied once, and is the reason for the disconnect that follows", async () => {
  const { simulation, connection, host } = await connected();
  host.result = true;
  await simulation.run(500);
  host.dismiss(1);
  await simulation.run(500);
  assert.deepEqual([connection.reason, connection.replica.events.length, host.tickets], ["finished", 1, 1]);
});

test("a goodbye is repeated until it is answered", async () => {
  const { simulation, connection, host, link } = await connected();
  link.loss = 1;
  connection.leave();
  await simulation.run(600);
  link.loss = 0;
  await simulation.run(300);
  assert.deepEqual([host.left, connection.reason], [true, "left"]);
});

test("a late subscriber is given the whole state first", async () => {
  const { simulation, connection, host } = await connected();
  host.x = 7;
  await simulation.run(100);
  const copy = new Replica(connection.schema);
  connection.subscribe((update) => copy.apply(structuredClone(update)));
  assert.deepEqual([copy.phase, copy.me.get("player").name, copy.me.get("x")], ["running", "Ada", 7]);
});
