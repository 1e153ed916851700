import { byId, el, render } from "../parts/dom.js";
import { count, moment } from "../parts/format.js";
import { dataGrid } from "../parts/grid.js";
import { badge, buttonLink, card, heading, quiet, tableHref } from "../parts/pieces.js";
import { getRows, getTable, getTables } from "../server/api.js";
import { problemOf } from "../server/failure.js";
import { onLoad } from "../server/live.js";

/** @import { View } from "../router.js" */
/** @import { Row, Table, TableColumn, TableSummary } from "../server/wire.js" */

const ROWS = 100;

const search = byId("table-search", HTMLInputElement);
const detail = byId("table-detail");

/** @type {TableSummary[]} */
let tables = [];
let selected = "";

/**
 * Rows cost the database more than a holder does, so they are read again only after a load.
 *
 * @type {Promise<Row[] | null> | null}
 */
let rows = null;

search.addEventListener("input", showList);
onLoad((load) => {
  if (load.table === selected && load.status === "succeeded") rows = null;
});

/** @type {View} */
export const tablesView = {
  ticks: true,
  open() {
    rows = null;
    render(detail);
  },
  async fetch(route) {
    tables = (await getTables()).tables;
    const usual = tables.find((table) => table.name === selected) ?? tables[0];
    const name = route.id || (usual?.name ?? "");
    if (name !== selected) rows = null;
    selected = name;
    showList();
    if (!name)
      return () =>
        render(
          detail,
          card(quiet("There are no tables yet."), buttonLink("#/load", "Load a file")),
        );
    const table = await getTable(name);
    const content = tableCard(table, await (rows ??= readRows(name)));
    return () => render(detail, content);
  },
};

/** @param {string} name */
async function readRows(name) {
  try {
    return (await getRows(name, ROWS)).rows;
  } catch (error) {
    if (problemOf(error).code === "FORBIDDEN") return null;
    rows = null;
    throw error;
  }
}

function showList() {
  const wanted = search.value.trim().toLowerCase();
  const links = tables
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .map(({ name, holder }) =>
      el(
        "a",
        { href: tableHref(name), "aria-current": name === selected && "true" },
        el("span", {}, name),
        holder && badge("held", "running"),
      ),
    );
  render(byId("table-list"), ...links, wanted && links.length === 0 && quiet("None matches."));
}

/**
 * @param {Table} table
 * @param {Row[] | null} first null where the token may not read them
 */
function tableCard({ name, columns, key, holder }, first) {
  const query = new URLSearchParams({ table: name });
  const heads = columns.map((column) => ({ type: column.type, head: head(column, key) }));
  return card(
    heading(
      name,
      el(
        "p",
        {},
        holder
          ? `Held by ${holder.owner}, with a lease until ${moment(holder.expires_at)}.`
          : "No load holds this table.",
      ),
      buttonLink(`#/history?${query}`, "History"),
      buttonLink(`#/load?${query}`, "Load into it"),
    ),
    dataGrid(`Rows of ${name}`, first ?? [], heads),
    quiet(extent(first)),
  );
}

/** @param {Row[] | null} first */
function extent(first) {
  if (!first) return "This token may not read the table's rows.";
  return first.length > 0
    ? `Showing the first ${count(first.length, "row")}.`
    : "The table is empty.";
}

/**
 * @param {TableColumn} column
 * @param {string[]} key
 */
function head({ name, type, sql_type, nullable }, key) {
  const rule = key.includes(name) ? " · key" : nullable ? "" : " · not null";
  return el("div", {}, name, el("small", { title: sql_type }, type + rule));
}
