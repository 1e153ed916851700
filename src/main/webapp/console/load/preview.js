// What a dry run found, with fields that correct its columns.

import { byId, el, isField, render } from "../parts/dom.js";
import { count, number } from "../parts/format.js";
import { dataGrid } from "../parts/grid.js";
import { notes, quiet } from "../parts/pieces.js";
import { Corrections } from "./corrections.js";

/** @import { Column, Load } from "../server/wire.js" */

const TYPES = "text bigint decimal double boolean date time timestamp timestamptz uuid json".split(
  " ",
);

const panel = byId("preview");
const summary = byId("preview-summary");
const body = byId("preview-body");
const undo = byId("undo");

/** @type {Column[]} */
let columns = [];

export const corrections = new Corrections();

/** @param {() => void} listener */
export function onCorrection(listener) {
  body.addEventListener("change", ({ target }) => {
    if (!isField(target)) return;
    const value = target.value.trim();
    const change = target instanceof HTMLSelectElement ? { type: value } : { name: value };
    corrections.correct(columns, Number(target.dataset.column), change);
    undo.hidden = false;
    listener();
  });
  undo.addEventListener("click", () => {
    corrections.clear();
    undo.hidden = true;
    byId("check").focus();
    listener();
  });
}

/** @param {Load} load */
export function showPreview(load) {
  columns = load.columns;
  const rows = load.preview ?? [];
  const heads = columns.map((column, i) => ({
    type: column.type,
    head: editor(column, i, load.table_created),
  }));
  show(outcome(load), "fresh");
  render(
    body,
    el("div", {}, notes(load)),
    dataGrid("First rows of the file", rows, heads),
    rows.length < load.rows_read &&
      quiet(
        `The first ${count(rows.length, "row")} of ${number(load.rows_read)}. Every row was checked.`,
      ),
  );
}

/**
 * The last preview stays, since its fields may be what mends a failed check.
 *
 * @param {string} reason
 */
export function markStale(reason) {
  show(reason, "stale");
}

export function clearPreview() {
  panel.hidden = true;
  render(body);
}

/** @param {boolean} locked */
export function lockPreview(locked) {
  panel.inert = locked;
}

/**
 * @param {string} text
 * @param {"fresh" | "stale"} state
 */
function show(text, state) {
  panel.hidden = false;
  panel.dataset.state = state;
  undo.hidden = !corrections.any;
  summary.textContent = text;
}

/** @param {Load} load */
function outcome({ mode, table, table_created, rows_loaded, rows_rejected }) {
  const rows = count(rows_loaded, "row");
  const effects = {
    append: `add ${rows} to ${table}`,
    upsert: `insert or update ${rows} in ${table}`,
    replace: `replace every row of ${table} with ${rows}`,
    delete: `delete ${rows} from ${table}`,
  };
  const effect = table_created ? `create ${table} with ${rows}` : effects[mode];
  const aside = rows_rejected > 0 ? `, and set ${count(rows_rejected, "bad row")} aside` : "";
  return `Loading will ${effect}${aside}.`;
}

/**
 * @param {Column} column
 * @param {number} index
 * @param {boolean} isNew an existing table's types are not the file's to choose
 */
function editor({ name, type, source }, index, isNew) {
  const title = source.trim() || name;
  const choices = [...new Set([...TYPES, type])].map((choice) =>
    el("option", { selected: choice === type }, choice),
  );
  const own = { "data-column": index };
  return el(
    "div",
    { class: "editor" },
    el("span", { class: "quiet", title }, title),
    el("input", {
      ...own,
      value: name,
      size: Math.min(30, name.length + 1),
      spellcheck: "false",
      "aria-label": `Name of ${title}`,
    }),
    el("select", { ...own, disabled: !isNew, "aria-label": `Type of ${title}` }, ...choices),
  );
}
