import { STICK_RADIUS, sticks } from "./controls.js";

import { TICKS_PER_SECOND, TILE } from "./motion.js";
import { shortened, tileSize } from "./scene.js";
import { FLAG, stamp, TEAM_COLOURS } from "./sprites.js";

const PANEL = "#101a2ed9";
const TEXT_COLOURS = ["#ff8f80", "#86b6ff"];
const MAP_COLOURS = ["#dfe9f5", "#a5d5ee", "#2f6b4f", "#76808f", "#93aed1", "#93aed1"];
const NEWS_SECONDS = 3;
const BEARING_SIDE = 36;

/** Draws the score, the map and the news. @param {CabinetView.Sdk} sdk @param {HTMLImageElement} sheet @returns {CabinetView.System} */
export function hud({ screen, pointer, schema, role }, sheet) {
  const { context } = screen;

  let news = { text: "", left: 0 };

  /** @param {string} text @param {number} y */
  function banner(text, y) {
    context.font = "600 15px system-ui, sans-serif";
    const width = Math.min(screen.width - 16, context.measureText(text).width + 28);
    const box = panel((screen.width - width) / 2, y - 16, width, 32);
    context.fillStyle = "#fff";
    context.fillText(text, screen.width / 2, y, width - 12);
    return box;
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height */
  function panel(left, top, width, height) {
    context.fillStyle = PANEL;
    context.beginPath();
    context.roundRect(left, top, width, height, 8);
    context.fill();
    return { left, top, right: left + width, bottom: top + height };
  }

  /** @param {number[]} score @param {number} ticksLeft */
  function drawScore(score, ticksLeft) {
    const seconds = Math.max(0, Math.ceil(ticksLeft / TICKS_PER_SECOND));
    const middle = Math.min(screen.width / 2, screen.width - 200);
    const box = panel(middle - 76, 8, 152, 40);
    context.font = "700 24px system-ui, sans-serif";
    score.forEach((captures, side) => {
      context.fillStyle = TEXT_COLOURS[side];
      context.fillText(String(captures), middle + (side ? 52 : -52), 29);
    });
    context.font = "600 16px system-ui, sans-serif";
    context.fillStyle = "#fff";
    context.fillText(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`, middle, 29);
    return box;
  }

  /** @param {CabinetView.World} world @param {CabinetView.Grid} land */
  function drawMap(world, land) {
    const cell = screen.width < 700 || screen.height < 450 ? 2 : 4;
    const [left, top] = [screen.width - land.width * cell - 12, 12];
    /** @param {number} x @param {number} y @param {number} side @param {string} colour */
    const mark = (x, y, side, colour) => {
      context.fillStyle = colour;
      context.fillRect(left + (x + (1 - side) / 2) * cell, top + (y + (1 - side) / 2) * cell, side * cell, side * cell);
    };
    const box = panel(left - 4, top - 4, land.width * cell + 8, land.height * cell + 8);
    land.cells.forEach((tile, i) => void mark(i % land.width, Math.floor(i / land.width), 1, MAP_COLOURS[tile]));
    for (const mate of world.with("blip")) {
      const { column, row } = mate.get("blip");
      mark(column, row, 1.5, mate === world.me ? "#000" : TEAM_COLOURS[mate.get("player")?.team ?? 0]);
    }
    for (const entity of world.with("flag")) {
      const { side, x, y } = entity.get("flag");
      stamp(context, sheet, FLAG, 1 + side, left + (x / TILE) * cell - 5, top + (y / TILE) * cell - 14, 16);
    }
    return box;
  }

  /**
   * Pins a flag that is off the screen to its edge, below any panel that is in the way.
   * @param {CabinetView.World} world @param {{x: number, y: number}} eye @param {ReturnType<typeof panel>[]} panels
   */
  function drawBearings(world, eye, panels) {
    for (const entity of world.with("flag")) {
      const { side, x, y } = entity.get("flag");
      const [dx, dy] = [x - eye.x, y - eye.y].map((offset) => (offset / TILE) * tileSize(screen));
      const beyond = Math.max(Math.abs(dx) / (screen.width / 2 - 26), Math.abs(dy) / (screen.height / 2 - 26));
      if (beyond <= 1) continue;
      const left = (screen.width - BEARING_SIDE) / 2 + dx / beyond;
      let top = (screen.height - BEARING_SIDE) / 2 + dy / beyond;
      for (const box of panels) {
        const across = left < box.right && left + BEARING_SIDE > box.left;
        if (across && top < box.bottom && top + BEARING_SIDE > box.top) top = box.bottom + 4;
      }
      panel(left, top, BEARING_SIDE, BEARING_SIDE);
      stamp(context, sheet, FLAG, 1 + side, left + 2, top + 2, 32);
    }
  }

  function drawSticks() {
    context.font = "600 14px system-ui, sans-serif";
    sticks(screen).forEach(({ x, y }, i) => {
      context.fillStyle = "#101a2e77";
      context.beginPath();
      context.arc(x, y, STICK_RADIUS, 0, 2 * Math.PI);
      context.fill();
      context.strokeStyle = "#fff9";
      context.stroke();
      context.fillStyle = "#fff";
      context.fillText(i ? "Throw" : "Walk", x, y);
    });
  }

  /** @param {CabinetView.World} world @param {CabinetView.GameEvent} event */
  function headline(world, { name, entity, value }) {
    const who = nameOf(world, entity);
    if (name === "flagged") {
      const flag = `${schema.teams[value.side]}'s flag`;
      return who ? `${who} ${value.was === "taken" ? "took" : value.was} ${flag}` : `${flag} went home`;
    }
    if (name !== "frozen") return undefined;
    const thrower = world.entity(value.by);
    if (entity !== world.me && thrower !== world.me) return undefined;
    return `${nameOf(world, thrower) ?? "Someone"} froze ${entity === world.me && role === "player" ? "you" : who}`;
  }

  /** @param {CabinetView.World} world @param {CabinetView.Entity | undefined} entity */
  function nameOf(world, entity) {
    const name = entity?.get("player")?.name;
    return role === "player" && entity === world.me ? "You" : name && shortened(name);
  }

  return (world, time) => {
    const [land, score, eye] = [world.get("land"), world.get("score"), world.me?.shown("at")];
    if (!land || !score || !eye) return;
    if (time.jumped) news.left = 0;
    for (const event of world.events) {
      const text = headline(world, event);
      if (text) news = { text, left: NEWS_SECONDS };
    }
    news.left -= time.delta;
    context.save();
    context.imageSmoothingEnabled = false;
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (pointer.touch && role === "player") drawSticks();
    const panels = [drawScore(score, (world.get("endsAt") ?? 0) - time.tick), drawMap(world, land)];
    // Under the map if the screen is too narrow to pass it; else high up, clear of the player in the middle.
    if (news.left > 0) panels.push(banner(news.text, screen.width < 600 ? 96 : 68));
    drawBearings(world, eye, panels);
    const frozen = role === "player" ? "Frozen! You thaw at your fort." : `${nameOf(world, world.me)} is frozen`;
    if (world.me?.get("warmth") === 0) banner(frozen, screen.height / 2 + 70);
    context.restore();
  };
}
