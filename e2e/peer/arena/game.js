// A big world in which little moves. Its area grows with its pellets, so each player sees as many at any size.
import { HIGH, range, within } from "cabinet";

const MAX_PELLETS = 20_000,
  AREA_PER_PELLET = 24_000,
  SIGHT = 500,
  SPEED = 8;
const sideFor = (pellets) => Math.round(Math.sqrt(pellets * AREA_PER_PELLET));

export default function define(rules) {
  const position = range(0, sideFor(MAX_PELLETS));
  const anywhere = ({ random, option }) => {
    const side = sideFor(option.pellets);
    return { x: random.nextInt(side), y: random.nextInt(side) };
  };

  rules.named("arena", "Arena").players(1, 99);
  rules.roomOption("pellets", "Pellets", range(100, MAX_PELLETS), 1500);
  rules.accepts("steer", { x: range(-SPEED, SPEED), y: range(-SPEED, SPEED) }, { x: 0, y: 0 });
  rules.components({ at: { x: position, y: position } });

  rules.onStart((world) => {
    for (let i = 0; i < world.option.pellets; i++) world.spawn({ at: anywhere(world) });
  });
  rules.onJoin((world, player) => player.set({ at: anywhere(world) }));

  function move(world) {
    const side = sideFor(world.option.pellets);
    const inside = (value) => Math.max(0, Math.min(side, value));
    for (const player of world.players) {
      const {
        at,
        input: { steer },
      } = player;
      player.at = { x: inside(at.x + steer.x), y: inside(at.y + steer.y) };
    }
  }

  rules.system("move", move).sends(HIGH, "at").to(within(SIGHT, "at"));
}
