// Plays one match of Snowfort on Node: node bot.mjs http://127.0.0.1:8080
import { Cabinet } from "cabinet-client";

const cabinet = new Cabinet(process.argv[2]);
const match = await cabinet.play("snowfort", { name: "Robin" });
match.onEvent("flagged", ({ was }) => console.log(`A flag was ${was}`));

function chaseTheFlag(world) {
  const at = world.me?.get("at");
  const flags = world.with("flag").map((entity) => entity.get("flag"));
  const carrying = flags.some((flag) => flag.carrier === world.me?.id);
  const goal = flags.find((flag) => (flag.side === world.me?.get("player")?.team) === carrying);
  if (!at || !goal) return;
  const turns = Math.atan2(goal.y - at.y, goal.x - at.x) / (2 * Math.PI);
  const heading = Math.round(256 * turns) & 255;
  match.hold("walk", heading);
  match.hold("aim", heading);
}
const { reason, place } = await match.run([chaseTheFlag]);
console.log(`The match is ${reason}, and Robin's place is ${place}`);
