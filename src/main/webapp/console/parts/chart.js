import { el, svg } from "./dom.js";
import { compact } from "./format.js";

const HEIGHT = 100;

/**
 * Bars over time. Only the bars are SVG, so the labels keep their size on any screen.
 *
 * @param {number[]} values the oldest first
 * @param {{label: string, since: string}} text
 */
export function barChart(values, { label, since }) {
  const top = roundUp(Math.max(...values, 10));
  const bars = values.map((value, i) => {
    const height = value > 0 ? Math.max(1, (value / top) * HEIGHT) : 0;
    const bar = { x: i + 0.1, y: HEIGHT - height, width: 0.8, height };
    return svg("rect", bar, svg("title", {}, compact(value)));
  });
  return el(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    axis("values", [top, top / 2, 0].map(compact)),
    svg("svg", { viewBox: `0 0 ${values.length} ${HEIGHT}`, preserveAspectRatio: "none" }, ...bars),
    axis("times", [since, "now"]),
  );
}

/**
 * One bar in proportional parts, with a legend.
 *
 * @param {{label: string, value: number}[]} parts
 */
export function splitBar(parts) {
  let total = 0;
  const pieces = parts.map(({ value }, i) => {
    total += value;
    return svg("rect", { class: `part-${i}`, x: total - value, width: value, height: 1 });
  });
  const shape = { viewBox: `0 0 ${total} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return el(
    "div",
    { class: "split-bar" },
    svg("svg", shape, ...pieces),
    el("ul", {}, ...parts.map(({ label }, i) => el("li", { class: `part-${i}` }, label))),
  );
}

/** @type {(name: string, labels: string[]) => HTMLElement} */
const axis = (name, labels) =>
  el("div", { class: name }, ...labels.map((label) => el("span", {}, label)));

/**
 * To two times a whole number of powers of ten, so that its half is round too.
 *
 * @param {number} value
 */
function roundUp(value) {
  const step = 2 * 10 ** Math.floor(Math.log10(value / 2));
  return Math.ceil(value / step) * step;
}
