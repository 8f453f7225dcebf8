import assert from "node:assert/strict";
import { test } from "node:test";
import { Replica } from "../../../../web/sdk/replica.js";
import { BoardFeed } from "../../main/resources/view/boards.js";
import { layOutTiles } from "../../main/resources/view/tiles.js";

const GRID = { type: "grid", width: 18, height: 6, chunk: 108 };
const NAMES = ["player", "wall", "paddle", "ball", "fadesAt", "effects", "pace", "combo", "incoming", "landed", "look"];
const components = NAMES.map((name) => ({ name, everyTicks: 1, codec: name === "wall" ? GRID : {} }));
const BRICK = 5 * 18 + 9;
const RISING = { x: 660 * 32, y: 398 * 32, dx: 8, dy: -80, tick: 100 };
const BOUNCED = { x: 666 * 32, y: 355 * 32 + 16, dx: 8, dy: 80, tick: 103 };

/** The host's board after a tick: one ball breaks the only brick in tick 103. */
function hear(world, tick) {
  const wall = new Uint8Array(108);
  wall[BRICK] = tick < 103 ? 1 : 0;
  const records = [
    { entity: 1, component: "player", value: {} },
    { entity: 1, component: "paddle", value: 640 },
    { entity: 1, component: "wall", chunk: 0, value: wall },
    { entity: 1, component: "combo", value: tick < 103 ? 0 : 1 },
    { entity: 2, owner: 1, component: "ball", value: tick < 103 ? RISING : BOUNCED },
  ];
  world.apply({ tick, records, events: [] });
}

function watcher() {
  const world = new Replica({ tickRate: 30, components });
  const feed = new BoardFeed();
  return (now) => {
    const tick = Math.floor(now);
    hear(world, tick);
    return feed.watch(world, { tick, past: now - 1 }, world.entity(1));
  };
}

for (const ticksPerFrame of [0.2, 0.5, 1.3]) {
  test(`at ${ticksPerFrame} ticks a frame, a watched brick breaks once, when the ball is drawn touching it`, () => {
    const watch = watcher();
    const boards = [];
    for (let now = 100; now < 109; now += ticksPerFrame) boards.push(watch(now));
    assert.deepEqual(
      boards.flatMap((board) => board.contacts).map(({ kind, brick }) => [kind, brick]),
      [["brick", BRICK]],
    );
    for (const { balls, wall, combo } of boards) {
      assert.deepEqual([wall[BRICK], combo], balls[0].dy < 0 ? [1, 0] : [0, 1]);
    }
  });
}

test("a jump back in time shows the earlier board at once", () => {
  const watch = watcher();
  for (let now = 100; now < 108; now += 0.5) watch(now);
  assert.equal(watch(102).wall[BRICK], 1);
});

test("every rival gets a tile inside the areas, and none overlap", () => {
  const phone = [{ x: 6, y: 120, width: 348, height: 66 }];
  const desktop = [
    { x: 17, y: 94, width: 232, height: 744 },
    { x: 1120, y: 320, width: 302, height: 518 },
  ];
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const within = (a, b) =>
    a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
  for (const areas of [phone, desktop]) {
    for (let count = 1; count <= 98; count++) {
      const tiles = layOutTiles(areas, count);
      assert.equal(tiles.length, count);
      assert.ok(tiles.every((tile) => areas.some((area) => within(tile, area))));
      assert.ok(tiles.every((a) => tiles.every((b) => a === b || !overlap(a, b))));
    }
  }
});
