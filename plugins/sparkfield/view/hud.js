import { STICK_RADIUS, sticks } from "./controls.js";
import { distance, ROCKET, SIZE } from "./space.js";

const NEWS_SECONDS = 2.4;
/** Below this height the sticks need the room. */
const SHORT = 340;
const PANEL = "#1d2558d0";
const GOLD = "#ffd23f";

/** The score, the top ten, the radar and the sticks. @param {CabinetView.Sdk} sdk @returns {CabinetView.System} */
export function hud(sdk) {
  const { screen, world } = sdk;
  const pen = screen.context;
  let news = { text: "", left: 0 };

  /** @param {string} text @param {number} x @param {number} y @param {number} size @param {string} colour @param {CanvasTextAlign} align @param {number} [room] */
  function write(text, x, y, size, colour, align = "left", room = undefined) {
    Object.assign(pen, {
      font: `700 ${size}px system-ui, sans-serif`,
      fillStyle: colour,
      textAlign: align,
      textBaseline: "middle",
    });
    pen.fillText(text, x, y, room);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  function panel(x, y, width, height, colour = PANEL) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, width, height, Math.min(8, height / 2));
    pen.fill();
  }

  /** @param {number} x @param {number} y @param {number} radius @param {string} colour */
  function dot(x, y, radius, colour) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  const nameOf = (/** @type {number} */ id) => world.entity(id)?.get("player")?.name ?? "somebody";

  /** @param {CabinetView.Entity} me @param {number} tick */
  function standing(me, tick) {
    const score = me.get("score") ?? 0;
    const best = Math.max(score, me.get("purse")?.best ?? 0);
    panel(8, 8, 128, 82);
    write(`${score}`, 18, 31, 30, "#fff", "left", 108);
    write(
      score > 0 && score === best ? "A new best!" : `Best ${best}`,
      18,
      57,
      12,
      score > 0 && score === best ? GOLD : "#aab4e8",
    );
    const loaded = Math.min(1, 1 - ((me.get("reloaded")?.rocket ?? 0) - tick) / ROCKET.reloadTicks);
    write("Rocket", 18, 76, 10, loaded === 1 ? "#ff9142" : "#aab4e8");
    panel(62, 73, 64, 6, "#ffffff26");
    panel(62, 73, 64 * Math.max(0.1, loaded), 6, "#ff9142");
  }

  /** @param {boolean} small */
  function topTen(small) {
    const top = (world.get("top") ?? []).slice(0, screen.height < SHORT ? 5 : 10);
    const [width, line, size] = small ? [122, 14, 10] : [190, 21, 14];
    const left = screen.width - width - 8;
    panel(left, 8, width, top.length * line + 12);
    for (const [place, { id, score }] of top.entries()) {
      const y = 15 + (place + 0.5) * line;
      const colour = id === world.me?.id ? "#4be3ff" : place === 0 ? GOLD : "#dfe4ff";
      write(`${place + 1}`, left + size * 1.8, y, size, colour, "right");
      write([...nameOf(id)].slice(0, 13).join(""), left + size * 2.3, y, size, colour, "left", width - size * 6);
      write(`${score}`, left + width - 8, y, size, colour, "right");
    }
  }

  /** @param {{x: number, y: number}} at @param {boolean} small */
  function radar(at, small) {
    const size = small ? 62 : 128;
    const [left, top] =
      screen.height < 500 ? [142, 8] : [8, sdk.pointer.touch || small ? 146 : screen.height - size - 8];
    panel(left, top, size, size);
    /** @param {number} x @param {number} y from 0 to 1 @param {number} radius @param {string} colour */
    const blip = (x, y, radius, colour) => dot(left + 4 + x * (size - 8), top + 4 + y * (size - 8), radius, colour);
    for (const [place, { id, x, y }] of (world.get("top") ?? []).entries()) {
      if (id !== world.me?.id) blip(x / 100, y / 100, place === 0 ? 3 : 1.7, place === 0 ? GOLD : "#ff7ab6");
    }
    blip(at.x / SIZE, at.y / SIZE, 3, "#4be3ff");
  }

  function thumbs() {
    for (const [side, { centre, thumb = centre }] of sticks(sdk).entries()) {
      const part = Math.min(1, STICK_RADIUS / (distance(centre, thumb) || 1));
      dot(centre.x, centre.y, STICK_RADIUS, "#ffffff16");
      dot(
        centre.x + (thumb.x - centre.x) * part,
        centre.y + (thumb.y - centre.y) * part,
        24,
        side ? "#ff5d8f88" : "#4be3ff88",
      );
      write(side ? "Fire" : "Fly", centre.x, centre.y + STICK_RADIUS + 13, 11, "#ffffff88", "center");
    }
  }

  /** @param {CabinetView.Entity} me @param {CabinetView.Time} time */
  function headline(me, time) {
    for (const { name, entity, value } of world.events) {
      if (name !== "wrecked" || time.jumped) continue;
      if (entity === me) news = { text: `${nameOf(value.by)} got you`, left: NEWS_SECONDS };
      else if (value.by === me.id) news = { text: `You got ${nameOf(entity.id)}!`, left: NEWS_SECONDS };
    }
    news.left -= time.delta;
    if (news.left <= 0) return;
    pen.globalAlpha = Math.min(1, news.left * 2);
    write(
      news.text,
      screen.width / 2,
      screen.height * 0.36,
      24,
      me.get("hull") ? GOLD : "#ff7a90",
      "center",
      screen.width - 24,
    );
    pen.globalAlpha = 1;
  }

  return ({ me }, time) => {
    if (!me?.has("at")) return;
    const small = Math.min(screen.width, screen.height) < 500;
    standing(me, time.present);
    topTen(small);
    radar(me.shown("at"), small);
    headline(me, time);
    if (sdk.role === "player" && sdk.pointer.touch) thumbs();
  };
}
