/** In the order of their prices. Each outline is the upper half of a ship that points east, from its nose to its tail. */
export const SKINS = [
  {
    name: "Dart",
    colour: "#4be3ff",
    half: [
      [40, 0],
      [-26, 27],
      [-13, 0],
    ],
  },
  {
    name: "Moth",
    colour: "#7dff8a",
    half: [
      [34, 0],
      [12, 10],
      [14, 32],
      [-22, 28],
      [-10, 9],
      [-26, 0],
    ],
  },
  {
    name: "Fang",
    colour: "#ff5d8f",
    half: [
      [14, 0],
      [20, 9],
      [42, 15],
      [6, 29],
      [-28, 17],
      [-18, 0],
    ],
  },
  {
    name: "Manta",
    colour: "#b28dff",
    half: [
      [32, 0],
      [22, 15],
      [-12, 38],
      [-9, 12],
      [-20, 5],
      [-38, 0],
    ],
  },
  {
    name: "Ember",
    colour: "#ff9142",
    half: [
      [42, 0],
      [12, 10],
      [0, 33],
      [-7, 14],
      [-31, 25],
      [-19, 0],
    ],
  },
  {
    name: "Crown",
    colour: "#ffe14d",
    half: [
      [43, 0],
      [10, 9],
      [30, 30],
      [-8, 24],
      [-29, 31],
      [-22, 10],
      [-29, 0],
    ],
  },
];

const OUTLINES = SKINS.map(({ half }) => {
  const path = new Path2D();
  for (const [x, y] of [...half, ...half.map(([x, y]) => [x, -y]).reverse()]) path.lineTo(x, y);
  path.closePath();
  return path;
});

/** At the origin, pointing east. @param {CanvasRenderingContext2D} pen @param {number} skin */
export function drawShip(pen, skin) {
  const { colour } = SKINS[skin];
  pen.lineJoin = "round";
  pen.strokeStyle = `${colour}38`;
  pen.lineWidth = 15;
  pen.stroke(OUTLINES[skin]);
  pen.fillStyle = "#0b0f26";
  pen.fill(OUTLINES[skin]);
  pen.fillStyle = `${colour}55`;
  pen.fill(OUTLINES[skin]);
  pen.strokeStyle = colour;
  pen.lineWidth = 4.5;
  pen.stroke(OUTLINES[skin]);
  pen.fillStyle = "#fff";
  pen.beginPath();
  pen.ellipse(2, 0, 8, 4.5, 0, 0, 2 * Math.PI);
  pen.fill();
}
