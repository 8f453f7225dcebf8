import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import UPlot from "uplot";
import { tags } from "../ui/tags.js";

const { div, figcaption, figure, span, strong } = tags;
const HEIGHT = 120;
const SHOWN_SECONDS = 300;
const COLOURS = ["--mint", "--sky"];

/**
 * @typedef {object} ChartProps
 * @property {string} title
 * @property {Record<string, number>[]} samples
 * @property {Record<string, string>} series the label of each field that is drawn
 * @property {(value: number) => string} format
 * @property {number} least the top of the scale while the values are small
 */

/** The last minutes of one or two figures. The caption reads the newest, or those under the pointer. @param {ChartProps} props */
export function Chart({ title, samples, series, format, least }) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const plot = useRef(/** @type {UPlot | undefined} */ (undefined));
  const [pointed, point] = useState(/** @type {number | null | undefined} */ (null));
  const fields = Object.keys(series);

  useLayoutEffect(() => {
    const box = /** @type {HTMLElement} */ (holder.current);
    const made = new UPlot(optionsFor(fields.length, format, least, point), [[], ...fields.map(() => [])], box);
    const resizes = new ResizeObserver(() => made.setSize({ width: box.clientWidth, height: HEIGHT }));
    resizes.observe(box);
    plot.current = made;
    return () => {
      resizes.disconnect();
      made.destroy();
    };
  }, []);
  useEffect(() => {
    /** @param {string} field */
    const column = (field) => samples.map((sample) => sample[field]);
    plot.current?.setData([column("epochSecond"), ...fields.map(column)]);
  }, [samples]);

  const sample = samples[pointed ?? -1] ?? samples[samples.length - 1];
  const readings = fields.map((field, i) =>
    span({}, strong({ style: { color: `var(${COLOURS[i]})` } }, format(sample[field])), ` ${series[field]}`),
  );
  return figure({ class: "chart" }, figcaption({}, span({ class: "name" }, title), readings), div({ ref: holder }));
}

/**
 * @param {number} lines @param {(value: number) => string} format @param {number} least
 * @param {(index: number | null | undefined) => void} point
 * @returns {UPlot.Options}
 */
function optionsFor(lines, format, least, point) {
  /** @param {string} name */
  const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);
  const axis = { stroke: colour("--dim"), ticks: { show: false }, font: "11px system-ui", gap: 4 };
  /** @param {number} second */
  const time = (second) => new Date(second * 1000).toLocaleTimeString(undefined, { timeStyle: "short" });
  return {
    width: 0,
    height: HEIGHT,
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [({ cursor }) => point(cursor.idx)] },
    scales: {
      x: { range: (_plot, _min, max) => [max - SHOWN_SECONDS, max] },
      y: { range: (_plot, _min, max) => [0, Math.max(least, max * 1.1)] },
    },
    axes: [
      { ...axis, size: 22, space: 70, incrs: [60, 120], grid: { show: false }, values: (_, at) => at.map(time) },
      { ...axis, size: 54, grid: { stroke: colour("--line"), width: 1 }, values: (_, at) => at.map(format) },
    ],
    series: [
      {},
      ...COLOURS.slice(0, lines).map((name) => ({ stroke: colour(name), width: 2, points: { show: false } })),
    ],
  };
}
