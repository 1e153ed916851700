import { el } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Row } from "../server/wire.js" */

/**
 * @template T
 * @typedef {object} GridColumn
 * @property {Child} head
 * @property {(item: T) => Child} cell
 * @property {string} [style] the class of its cells
 */

const NUMERIC_TYPES = ["bigint", "decimal", "real", "double"];

/**
 * A table that scrolls by itself, also by keyboard.
 *
 * @template T
 * @param {string} label
 * @param {T[]} items
 * @param {GridColumn<T>[]} columns
 */
export function grid(label, items, columns) {
  const heads = columns.map(({ head, style }) => el("th", { scope: "col", class: style }, head));
  const rows = items.map((item) =>
    el("tr", {}, ...columns.map(({ cell, style }) => el("td", { class: style }, cell(item)))),
  );
  return el(
    "div",
    { class: "grid", role: "region", "aria-label": label, tabindex: 0 },
    el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...rows)),
  );
}

/**
 * Rows of a file or a table, in which null looks different from any text.
 *
 * @param {string} label
 * @param {Row[]} rows
 * @param {{head: Child, type: string}[]} columns
 */
export function dataGrid(label, rows, columns) {
  return grid(
    label,
    rows,
    columns.map(({ head, type }, i) => ({
      head,
      style: NUMERIC_TYPES.includes(type) ? "data numeric" : "data",
      cell: (/** @type {Row} */ row) =>
        row[i] === null ? el("i", { class: "quiet" }, "null") : el("div", {}, row[i]),
    })),
  );
}
