import { drawGround, drawSky } from "./backdrop.js";
import { drawShip, SKINS } from "./skins.js";
import {
  angleOf,
  distance,
  FULL_HULL,
  isSolid,
  PICKUP_REACH,
  ROCKET,
  rocketAt,
  SHIP_RADIUS,
  SIGHT,
  SIZE,
} from "./space.js";

/** @import { Point, Rocket } from "./space.js" */

const SPARK_COLOURS = ["#4be3ff", "#7dff8a", "#ff7ab6", "#b28dff"];
/** Nothing may pop up in a corner of the screen. */
const SHOWN_REACH = SIGHT - 160;

/** @param {CabinetView.Sdk} sdk @param {CabinetView.Spawns<Rocket>} ownRockets @param {import("./effects.js").Effects} effects @returns {CabinetView.System} */
export function scene(sdk, ownRockets, effects) {
  const { screen } = sdk;
  const pen = screen.context;
  const glows = SPARK_COLOURS.map((colour) => glow(colour, false));
  const coin = glow("#ffd23f", true);
  /** The values of the sparks that the player has flown through, which the host is about to move. @type {WeakSet<Point>} */
  const taken = new WeakSet();

  /** @param {CabinetView.Entity} entity @param {Point | undefined} collector @param {number} tick */
  function spark(entity, collector, tick) {
    const at = entity.get("spark");
    const kind = entity.id % glows.length;
    if (taken.has(at)) return;
    if (collector && distance(at, collector) < PICKUP_REACH - 8) {
      taken.add(at);
      effects.embers(at, at.kind === "coin" ? "#ffd23f" : SPARK_COLOURS[kind], 4, 260);
    }
    const size = (at.kind === "coin" ? 74 : 50) * (1 + 0.12 * Math.sin(tick / 5 + entity.id));
    pen.drawImage(at.kind === "coin" ? coin : glows[kind], at.x - size / 2, at.y - size / 2, size, size);
  }

  /** @param {Rocket} flying @param {number} tick */
  function rocket(flying, tick) {
    const at = rocketAt(flying, Math.max(flying.firedAt, tick));
    if (tick - flying.firedAt > ROCKET.flightTicks || isSolid(at)) return;
    effects.embers(at, "#ff9142", 1, 90);
    pen.fillStyle = "#ffe9c2";
    pen.strokeStyle = "#ff914288";
    pen.lineWidth = 10;
    pen.beginPath();
    pen.ellipse(at.x, at.y, 19, 7, Math.atan2(flying.dy, flying.dx), 0, 2 * Math.PI);
    pen.stroke();
    pen.fill();
  }

  /** @param {CabinetView.Entity} entity @param {CabinetView.Time} time @param {number} zoom */
  function ship(entity, time, zoom) {
    const { x, y } = entity.shown("at");
    const skin = entity.get("skin") ?? 0;
    const aim = entity === sdk.world.me ? sdk.heldAt(time.present + 1).aim : undefined;
    pen.save();
    pen.translate(x, y);
    if (entity.get("shieldedUntil") > time.tick) {
      Object.assign(pen, { strokeStyle: "#ffffff99", fillStyle: "#ffffff14", lineWidth: 3 });
      pen.beginPath();
      pen.arc(0, 0, SHIP_RADIUS + 22, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
    const hull = entity.get("hull") / FULL_HULL;
    if (hull < 1) {
      pen.fillStyle = "#ffffff30";
      pen.fillRect(-36, 54, 72, 8);
      pen.fillStyle = hull > 0.4 ? "#7dff8a" : "#ff5d73";
      pen.fillRect(-36, 54, 72 * hull, 8);
    }
    if (entity !== sdk.world.me) {
      Object.assign(pen, {
        font: `600 ${12 / zoom}px system-ui, sans-serif`,
        textAlign: "center",
        textBaseline: "bottom",
        fillStyle: SKINS[skin].colour,
      });
      pen.fillText(entity.get("player")?.name ?? "", 0, -50);
    }
    pen.rotate(aim === undefined ? ((entity.shown("facing") ?? 0) / 256) * 2 * Math.PI : angleOf(aim));
    drawShip(pen, skin);
    pen.restore();
  }

  return (world, time) => {
    const { me } = world;
    const eye = me?.shown("at") ?? { x: SIZE / 2, y: SIZE / 2 };
    const zoom = Math.hypot(screen.width, screen.height) / 2 / SHOWN_REACH;
    drawSky(screen, eye);
    pen.save();
    pen.translate(screen.width / 2 + effects.shake, screen.height / 2 + effects.shake);
    pen.scale(zoom, zoom);
    pen.translate(-eye.x, -eye.y);
    drawGround(pen, eye);
    for (const each of world.with("spark"))
      spark(each, sdk.role === "player" && me?.get("hull") ? eye : undefined, time.past);
    for (const each of world.with("rocket")) if (each.owner !== me) rocket(each.get("rocket"), time.past);
    for (const own of ownRockets.values) rocket(own, time.present);
    effects.draw(pen, time.delta);
    for (const each of world.with("at")) if (each.get("hull")) ship(each, time, zoom);
    pen.restore();
    if (effects.hurt === 0) return;
    pen.fillStyle = `rgb(255 40 80 / ${0.16 * effects.hurt})`;
    pen.fillRect(0, 0, screen.width, screen.height);
  };
}

/** Drawn once, since a gradient for each of hundreds would be slow. @param {string} colour @param {boolean} isCoin */
function glow(colour, isCoin) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const light = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
  for (const [stop, shade] of /** @type {const} */ ([
    [0, "#ffffff"],
    [0.2, colour],
    [0.36, `${colour}50`],
    [1, `${colour}00`],
  ]))
    light.addColorStop(stop, shade);
  pen.fillStyle = light;
  pen.fillRect(0, 0, 64, 64);
  if (isCoin) {
    Object.assign(pen, { fillStyle: colour, strokeStyle: "#fff3b8", lineWidth: 3 });
    pen.arc(32, 32, 14, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    pen.fillStyle = "#b97a00";
    pen.fillRect(30, 24, 4, 16);
  }
  return canvas;
}
