// Starts Cabinet and fills private rooms of any game type, knowing the host only by its documented protocol.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "../../../web/sdk/codec.js";
import { Inputs, sweep } from "../inputs.js";
import { connect, TRANSPORTS } from "./client.js";
import { startHost } from "./host.js";

/** Long enough for the last player's first input, with which their seat becomes active. */
const SETTLE_MS = 200;

/** @returns {Promise<import("../measure.js").Load>} */
export async function startLoad({ jar, scripts, server, install, game, options, matches, players }, tally) {
  const { protocol, open } = TRANSPORTS[server];
  const host = await startHost(jar, scripts);
  if (install) host.install(install);

  let inputs;
  for (let match = 0; match < matches; match++) {
    const room = await host.ask("/api/rooms", { gameType: game, options, bots: false });
    for (let seat = 0; seat < players; seat++) {
      const admission = await host.ask(`/api/rooms/${room.code}/join`, { name: `P${seat}`, protocol });
      inputs ??= sweepFirstInput(await host.ask(admission.schemaUrl), matches);
      inputs.add(match, await connect(await open(admission, host.url), admission, tally));
    }
    await sleep(SETTLE_MS);
    await host.ask(`/api/rooms/${room.code}/start`, {}, { "cabinet-room-key": room.ownerKey });
  }
  return { pid: host.pid, players: matches * players };
}

function sweepFirstInput(schema, matches) {
  const { codec } = schema.inputs[0] ?? assert.fail(`${schema.id} has no held input`);
  return new Inputs(
    sweep((swing) => encode(codec, swung(codec, swing, 0))),
    matches,
    schema.tickRate,
  );
}

/** A record's fields are a quarter of a turn apart, so that a direction goes round in a circle. */
function swung(codec, swing, quarters) {
  if (codec.type === "struct") {
    return Object.fromEntries(codec.fields.map((field, i) => [field.name, swung(field.codec, swing, quarters + i)]));
  }
  assert(codec.type === "int" || codec.type === "float", `an input of type ${codec.type} cannot be swept`);
  const value = swing(codec.min, codec.max, quarters);
  return codec.type === "int" ? Math.round(value) : value;
}
