import { ahead, HEADINGS, rocksAround, SIGHT, SIZE, scatter } from "./space.js";

/** @import { Point } from "./space.js" */

const GRID = 300;
const STARS = 90;
const CORNERS = 11;

/** In the screen's own pixels. The stars drift slower than the arena. @param {CabinetView.Screen} screen @param {Point} eye */
export function drawSky({ context: pen, width, height }, eye) {
  const hue = 225 + 55 * (eye.x / SIZE) - 30 * (eye.y / SIZE);
  pen.fillStyle = `hsl(${hue} 60% 9%)`;
  pen.fillRect(0, 0, width, height);
  const wrap = (/** @type {number} */ value, /** @type {number} */ size) => ((value % size) + size) % size;
  for (let star = 0; star < STARS; star++) {
    const depth = 0.04 + 0.14 * scatter(star + 900);
    pen.fillStyle = `rgb(200 215 255 / ${depth * 3.5})`;
    pen.fillRect(
      wrap(scatter(star) * width - eye.x * depth, width),
      wrap(scatter(star + 300) * height - eye.y * depth, height),
      2,
      2,
    );
  }
}

/** The grid, the fence and the rocks. @param {CanvasRenderingContext2D} pen @param {Point} eye */
export function drawGround(pen, eye) {
  pen.beginPath();
  for (let line = 0; line <= SIZE; line += GRID) {
    if (Math.abs(line - eye.x) < SIGHT)
      pen.rect(line, Math.max(0, eye.y - SIGHT), 0, Math.min(SIZE, eye.y + SIGHT) - Math.max(0, eye.y - SIGHT));
    if (Math.abs(line - eye.y) < SIGHT)
      pen.rect(Math.max(0, eye.x - SIGHT), line, Math.min(SIZE, eye.x + SIGHT) - Math.max(0, eye.x - SIGHT), 0);
  }
  Object.assign(pen, { strokeStyle: "#6c8cff1c", lineWidth: 3, lineJoin: "round" });
  pen.stroke();
  Object.assign(pen, { strokeStyle: "#ff5d8f", lineWidth: 8 });
  pen.strokeRect(0, 0, SIZE, SIZE);

  for (const rock of rocksAround(eye, SIGHT)) {
    const corners = Array.from({ length: CORNERS }, (_, i) =>
      ahead(rock, (i / CORNERS) * HEADINGS, rock.radius * (0.93 + 0.16 * scatter(rock.x + i))),
    );
    const peak = { x: rock.x - rock.radius / 5, y: rock.y - rock.radius / 4 };
    corners.forEach((corner, i) => {
      polygon(pen, [peak, corner, corners[(i + 1) % CORNERS]]);
      pen.fillStyle = `hsl(235 32% ${23 - 9 * Math.sin((i / CORNERS) * 2 * Math.PI + 1)}%)`;
      pen.fill();
    });
    polygon(pen, corners);
    Object.assign(pen, { strokeStyle: "#7f8cd9", lineWidth: 4 });
    pen.stroke();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Point[]} corners */
function polygon(pen, corners) {
  pen.beginPath();
  for (const { x, y } of corners) pen.lineTo(x, y);
  pen.closePath();
}
