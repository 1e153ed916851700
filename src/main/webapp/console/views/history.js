import { byId, el, isField, render } from "../parts/dom.js";
import { moment, number } from "../parts/format.js";
import { grid } from "../parts/grid.js";
import { buttonLink, elapsed, quiet, recordHref, status, tableLink } from "../parts/pieces.js";
import { getLoads } from "../server/api.js";
import { isFinished } from "../server/wire.js";

/** @import { View } from "../router.js" */
/** @import { Load } from "../server/wire.js" */

const filter = byId("history-filter", HTMLFormElement);
const fields = [...filter.elements].filter(isField);

filter.addEventListener("submit", (event) => event.preventDefault());
filter.addEventListener("change", () => {
  const given = fields.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value);
  location.hash = `#/history?${new URLSearchParams(given)}`;
});

/** @type {View} */
export const historyView = {
  open({ query }) {
    fields.forEach((field) => (field.value = query.get(field.name) ?? ""));
  },
  async fetch({ query }) {
    const { loads, next } = await getLoads(query);
    return () =>
      render(
        byId("history-list"),
        loads.length > 0 ? list(loads) : quiet("No loads to show."),
        el(
          "div",
          { class: "actions" },
          query.has("after") && buttonLink(pageHref(query, null), "Newest"),
          next && buttonLink(pageHref(query, next), "Older"),
        ),
      );
  },
};

/** @param {Load[]} loads */
function list(loads) {
  return grid("Loads", loads, [
    {
      head: "Started",
      cell: (load) => el("a", { href: recordHref(load.id) }, moment(load.created_at)),
    },
    { head: "Status", cell: status },
    { head: "Table", cell: (load) => tableLink(load.table) },
    { head: "Mode", cell: (load) => load.mode },
    {
      head: "Rows",
      style: "numeric",
      cell: (load) => number(isFinished(load) ? load.rows_loaded : load.rows_read),
    },
    { head: "Rejected", style: "numeric", cell: rejected },
    { head: "Took", style: "numeric", cell: elapsed },
    { head: "File", style: "prose", cell: fileAndError },
  ]);
}

/** @param {Load} load */
function rejected({ id, rows_rejected }) {
  return rows_rejected > 0 && el("a", { href: recordHref(id) }, number(rows_rejected));
}

/** @param {Load} load */
function fileAndError({ file_name, error }) {
  return el("div", {}, file_name, error && el("small", { class: "bad" }, error.detail));
}

/**
 * @param {URLSearchParams} query
 * @param {string | null} after
 */
function pageHref(query, after) {
  const page = new URLSearchParams(query);
  if (after) page.set("after", after);
  else page.delete("after");
  return `#/history?${page}`;
}
