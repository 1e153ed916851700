import { el } from "../parts/dom.js";
import { count } from "../parts/format.js";
import {
  buttonLink,
  elapsed,
  heading,
  notes,
  quiet,
  recordHref,
  tableHref,
} from "../parts/pieces.js";

/** @import { Load } from "../server/wire.js" */

/** @param {Load} load one that succeeded */
export function resultCard(load) {
  const rows = count(load.rows_loaded, "row");
  const title = load.mode === "delete" ? `Deleted ${rows} from` : `Loaded ${rows} into`;
  const remarks = [
    load.replayed
      ? "An earlier attempt had succeeded, so nothing was loaded twice."
      : `It took ${elapsed(load)}.`,
    load.table_created && "The table is new.",
    load.rows_rejected > 0 && `Berth set ${count(load.rows_rejected, "bad row")} aside.`,
  ];
  return el(
    "div",
    { class: "card done" },
    heading(`${title} ${load.table}`),
    quiet(remarks.filter(Boolean).join(" ")),
    notes(load),
    el(
      "div",
      { class: "actions" },
      buttonLink(tableHref(load.table), "See the table"),
      buttonLink(
        recordHref(load.id),
        load.rows_rejected > 0 ? "See the rejected rows" : "See the record",
      ),
    ),
  );
}
