// One load in full: its counts, error, notes, rejected rows and columns.

import { byId, el, render } from "../parts/dom.js";
import { moment, number, size } from "../parts/format.js";
import { grid } from "../parts/grid.js";
import {
  card,
  elapsed,
  facts,
  heading,
  notes,
  problemBox,
  status,
  tableLink,
} from "../parts/pieces.js";
import { showTrouble } from "../router.js";
import { cancelLoad, getAllRejects, getLoad, getRejects } from "../server/api.js";
import { isFinished } from "../server/wire.js";

/** @import { View } from "../router.js" */
/** @import { Load, Reject } from "../server/wire.js" */

const SHOWN_REJECTS = 200;
const DOWNLOAD_START_MS = 60_000;

const panel = byId("record");

/**
 * A finished load never changes, so it is drawn once.
 *
 * @type {string | null}
 */
let settledId = null;

panel.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { cancel, download } = target.dataset;
  if (cancel) cancelLoad(cancel).catch(showTrouble);
  if (download) saveRejects(download).catch(showTrouble);
});

/** @type {View} */
export const recordView = {
  ticks: true,
  open() {
    settledId = null;
    render(panel);
  },
  async fetch({ id }) {
    if (id === settledId) return null;
    const load = await getLoad(id);
    const rejects =
      isFinished(load) && load.rows_rejected > 0 ? await getRejects(id, SHOWN_REJECTS) : [];
    return () => {
      if (isFinished(load)) settledId = id;
      render(
        panel,
        overview(load),
        rejects.length > 0 && rejectsCard(load, rejects),
        load.columns.length > 0 && columnsCard(load),
      );
    };
  },
};

/** @param {Load} load */
function overview(load) {
  return card(
    heading(
      load.file_name ?? "Unnamed file",
      el("p", { role: "status" }, status(load)),
      !isFinished(load) && el("button", { "data-cancel": load.id }, "Cancel load"),
    ),
    load.error && problemBox(load.error),
    facts({
      Table: tableLink(load.table),
      Mode: load.mode,
      "Rows read": number(load.rows_read),
      Loaded: number(load.rows_loaded),
      Rejected: number(load.rows_rejected),
      Size: size(load.bytes),
      Started: moment(load.created_at),
      Took: elapsed(load),
      Attempts: load.attempts > 1 && number(load.attempts),
      Token: load.token_name,
      Id: el("code", {}, load.id),
    }),
    notes(load),
  );
}

/**
 * @param {Load} load
 * @param {Reject[]} rejects
 */
function rejectsCard({ id, rows_rejected }, rejects) {
  return card(
    heading(
      "Rejected rows",
      el("p", {}, `Showing ${number(rejects.length)} of ${number(rows_rejected)}.`),
      el("button", { "data-download": id }, "Download"),
    ),
    grid("Rejected rows", rejects, [
      { head: "Line", style: "numeric", cell: ({ line }) => number(line) },
      { head: "Column", cell: ({ column }) => column },
      { head: "Reason", style: "prose", cell: ({ reason }) => reason },
      { head: "Row", style: "data", cell: ({ text }) => el("div", {}, text) },
    ]),
  );
}

/** @param {Load} load */
function columnsCard({ columns }) {
  return card(
    heading("Columns"),
    grid("Columns", columns, [
      { head: "In the file", cell: ({ source }) => source },
      { head: "In the table", cell: ({ name }) => name },
      { head: "Type", cell: ({ type }) => type },
    ]),
  );
}

/**
 * Through a blob, since a plain link could not carry the token.
 *
 * @param {string} id
 */
async function saveRejects(id) {
  const href = URL.createObjectURL(await getAllRejects(id));
  el("a", { href, download: `rejects-${id}.ndjson` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
