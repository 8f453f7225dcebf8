import { FULL_WARMTH, ICE, SIGHT, SNOW, TILE, TREE } from "./motion.js";
import { DRIFT, FLAG, PAD, SNOWMAN, STANDING, STRIDING, stamp, TEAM_COLOURS } from "./sprites.js";

/** @import { Point } from "./motion.js" */

const NIGHT = "#16233d";
const PUFF_SECONDS = 0.35;
const NAME_LETTERS = 12;
const LETTERS = new Intl.Segmenter();

/** A long name would hide the field, and the news that it is in. @param {string} name */
export function shortened(name) {
  if (name.length <= NAME_LETTERS) return name;
  const letters = Array.from(LETTERS.segment(name), ({ segment }) => segment);
  return letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name;
}

/** The side of a tile on this screen, in whole pixels so that tiles meet. @param {CabinetView.Screen} screen */
export function tileSize({ width, height }) {
  return Math.round(Math.max(Math.min(width, height) / 15, Math.max(width, height) / 27));
}

/** Draws the field around the player. @param {CabinetView.Sdk} sdk @param {HTMLImageElement} sheet @returns {CabinetView.System} */
export function scene({ screen }, sheet) {
  const { context } = screen;
  /** @type {(Point & {age: number})[]} */
  let puffs = [];
  /** Where each player was last drawn, and which way they faced. @type {WeakMap<object, Point & {west: boolean}>} */
  const strides = new WeakMap();
  /** Each flag's home, once it has been seen there. @type {Point[]} */
  const homes = [];

  let size = 1;

  /** @param {number} position */
  const pixels = (position) => (position / TILE) * size;

  /** @param {number} column @param {number} side @param {Point} at */
  function figure(column, side, at) {
    stamp(context, sheet, column, 1 + side, pixels(at.x) - size / 2, pixels(at.y) - size * 0.65, size);
  }

  /** @param {Point} at @param {number} radius in tiles @param {string} colour */
  function disc(at, radius, colour) {
    context.fillStyle = colour;
    context.beginPath();
    context.arc(pixels(at.x), pixels(at.y), radius * size, 0, 2 * Math.PI);
    context.fill();
  }

  /** The forest goes on past the map's edge. @param {CabinetView.Grid} land @param {Point} eye */
  function drawLand(land, eye) {
    const [left, top] = [eye.x / TILE - screen.width / size / 2, eye.y / TILE - screen.height / size / 2];
    for (let y = Math.floor(top); y <= top + screen.height / size; y++) {
      for (let x = Math.floor(left); x <= left + screen.width / size; x++) {
        const inside = x >= 0 && x < land.width && y >= 0 && y < land.height;
        const tile = inside ? land.cells[y * land.width + x] : TREE;
        stamp(context, sheet, (x * x * 7 + y * 13 + x * y) % 5 ? SNOW : DRIFT, 0, x * size, y * size, size);
        if (tile >= ICE) stamp(context, sheet, tile, 0, x * size, y * size, size);
      }
    }
  }

  /** @param {CabinetView.Entity} player @param {number} tick */
  function drawPlayer(player, tick) {
    const at = player.shown("at");
    const { name, team } = player.get("player");
    const warmth = player.get("warmth");
    const last = strides.get(player) ?? { ...at, west: team === 1 };
    const west = Math.abs(at.x - last.x) < 0.5 ? last.west : at.x < last.x;
    const moving = at.x !== last.x || at.y !== last.y;
    strides.set(player, { ...at, west });

    disc({ x: at.x, y: at.y + 22 }, 0.24, "#3b5b8c33");
    context.save();
    context.translate(Math.round(pixels(at.x)), 0);
    context.scale(west ? -1 : 1, 1);
    figure(warmth === 0 ? SNOWMAN : moving ? STRIDING + (Math.floor(tick / 4) & 1) : STANDING, team, { x: 0, y: at.y });
    context.restore();
    for (let i = 0; i < FULL_WARMTH; i++) {
      disc({ x: at.x + (i - 1) * 20, y: at.y - 78 }, 0.075, i < warmth ? TEAM_COLOURS[team] : "#b4c3d6");
    }
    // The edge of snow keeps a name readable over trees.
    context.strokeText(shortened(name), pixels(at.x), pixels(at.y - 96));
    context.fillStyle = TEAM_COLOURS[team];
    context.fillText(shortened(name), pixels(at.x), pixels(at.y - 96));
  }

  /** @param {CabinetView.World} world @param {number} tick */
  function drawThings(world, tick) {
    const flags = world.with("flag").map((entity) => entity.get("flag"));
    for (const flag of flags) if (flag.state === "home") homes[flag.side] = flag;
    homes.forEach((home, side) => void figure(PAD, side, { x: home.x, y: home.y + 15 }));
    const seen = world.players.filter((player) => player.shown("at") && player.has("warmth"));
    for (const player of seen.sort((a, b) => a.shown("at").y - b.shown("at").y)) drawPlayer(player, tick);
    for (const flag of flags) {
      const held = flag.carrier === null ? undefined : world.entity(flag.carrier)?.shown("at");
      figure(FLAG, flag.side, held ? { x: held.x + 45, y: held.y - 25 } : { x: flag.x + 20, y: flag.y - 20 });
    }
    for (const ball of world.with("snowball")) {
      const at = ball.shown("at");
      if (!at) continue;
      disc({ x: at.x, y: at.y + 18 }, 0.11, "#3b5b8c44");
      disc(at, 0.16, TEAM_COLOURS[ball.owner?.get("player")?.team ?? 0]);
      disc(at, 0.12, "#fff");
    }
  }

  /** @param {CabinetView.World} world @param {CabinetView.Time} time */
  function drawPuffs(world, { delta, jumped }) {
    if (jumped) puffs = [];
    for (const { name, value } of world.events) if (name === "splat") puffs.push({ ...value, age: 0 });
    puffs = puffs.filter((puff) => puff.age < 1);
    for (const puff of puffs) {
      for (let angle = 0; angle < 6; angle++) {
        const spread = 10 + 45 * puff.age;
        disc(
          { x: puff.x + Math.cos(angle) * spread, y: puff.y + Math.sin(angle) * spread },
          0.09 * (1 - puff.age),
          "#8fb2dc",
        );
      }
      puff.age += delta / PUFF_SECONDS;
    }
  }

  /** Dims what is too far to see players in. */
  function drawDusk() {
    const [x, y] = [screen.width / 2, screen.height / 2];
    const dusk = context.createRadialGradient(x, y, pixels(SIGHT * 0.8), x, y, pixels(SIGHT));
    dusk.addColorStop(0, `${NIGHT}00`);
    dusk.addColorStop(1, `${NIGHT}b0`);
    context.fillStyle = dusk;
    context.fillRect(0, 0, screen.width, screen.height);
  }

  return (world, time) => {
    context.fillStyle = NIGHT;
    context.fillRect(0, 0, screen.width, screen.height);
    const land = world.get("land");
    const eye = world.me?.shown("at");
    if (!land || !eye) return;
    size = tileSize(screen);
    context.save();
    context.imageSmoothingEnabled = false;
    Object.assign(context, { textAlign: "center", strokeStyle: "#f4f8ffd9", lineWidth: 3, lineJoin: "round" });
    context.font = `600 ${Math.max(10, size * 0.25)}px system-ui, sans-serif`;
    context.translate(Math.round(screen.width / 2 - pixels(eye.x)), Math.round(screen.height / 2 - pixels(eye.y)));
    drawLand(land, eye);
    drawThings(world, time.past);
    drawPuffs(world, time);
    context.restore();
    drawDusk();
  };
}
