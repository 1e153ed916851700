// From a chosen file, through checks by dry run, to a load.

import { MEANINGS, mayProceed } from "../load/modes.js";
import { optionFields, readOptions } from "../load/options.js";
import { onFiles, tableFor } from "../load/picker.js";
import {
  clearPreview,
  corrections,
  lockPreview,
  markStale,
  onCorrection,
  showPreview,
} from "../load/preview.js";
import { resultCard } from "../load/result.js";
import { abandonTransfer, transfer } from "../load/transfer.js";
import { byId, el, render } from "../parts/dom.js";
import { size } from "../parts/format.js";
import { problemBox } from "../parts/pieces.js";
import { getTables } from "../server/api.js";
import { problemOf } from "../server/failure.js";
import { newKey } from "../server/upload.js";

/** @import { View } from "../router.js" */
/** @import { Upload } from "../server/upload.js" */

/** A check sends the whole file and holds the table, so a larger file is checked on request. */
const AUTO_CHECK_BYTES = 32 * 1024 * 1024;

const form = byId("load-form", HTMLFormElement);
const fields = byId("load-fields", HTMLFieldSetElement);
const table = byId("table", HTMLInputElement);
const problem = byId("load-problem");
const result = byId("load-result");
const formats = byId("file-about").textContent;

/** @type {File | null} */
let file = null;
/** @type {string | null} */
let wantedTable = null;
let loading = false;

/** One for each chosen file, so that pressing Load again after a lost answer is a retry. */
let key = newKey();

byId("options").append(...optionFields());
onFiles(choose);
onCorrection(changed);
form.addEventListener("change", changed);
byId("check").addEventListener("click", () => form.reportValidity() && check());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  load();
});
// Enter in a field would press Load, before the user has seen what the new value does.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
    event.preventDefault();
    changed();
  }
});
addEventListener("beforeunload", (event) => loading && event.preventDefault());

/** @type {View} */
export const loadView = {
  open({ query }) {
    wantedTable = query.get("table");
    showFile();
    if (wantedTable && file && !loading) {
      table.value = wantedTable;
      changed();
    }
  },
  async fetch() {
    const { tables } = await getTables();
    const names = tables.map(({ name }) => el("option", { value: name }));
    return () => render(byId("table-names"), ...names);
  },
};

/** @param {File[]} files */
function choose([chosen, ...others]) {
  if (!chosen) return;
  if (byId("view-load").hidden) location.hash = "#/load";
  if (loading || others.length > 0) {
    const detail = loading ? "Wait for this load to end." : "The berth command loads several.";
    render(problem, problemBox({ code: "", title: "One file at a time", detail }));
    return;
  }
  // The same name again is the same file, mended, and keeps its settings.
  if (chosen.name !== file?.name) {
    form.reset();
    corrections.clear();
    table.value = wantedTable ?? tableFor(chosen.name);
  }
  setFile(chosen);
  changed();
}

/** @param {File | null} next */
function setFile(next) {
  file = next;
  key = newKey();
  clearPreview();
  render(result);
  form.hidden = !next;
  byId("drop").classList.toggle("chosen", next !== null);
  showFile();
}

function showFile() {
  const invitation = wantedTable ? `Drop a file for ${wantedTable} here` : "Drop a file here";
  render(byId("file-name"), file ? file.name : invitation);
  render(byId("file-about"), file ? size(file.size) : formats);
}

function changed() {
  const options = readOptions(form);
  const set = [...options].filter(([name]) => name !== "mode" && name !== "key");
  render(byId("mode-meaning"), MEANINGS[options.get("mode") ?? ""]);
  render(byId("options-set"), set.map((pair) => pair.join("=")).join(" · "));
  abandonTransfer();
  render(problem);
  if (table.value.trim() === "") markStale("Name the table to see a preview.");
  else if (file && file.size <= AUTO_CHECK_BYTES) check();
  else markStale("This file is large. Press Check to send it for a preview, or load it at once.");
}

/** @returns {Upload | null} */
function describe() {
  const name = table.value.trim();
  const options = readOptions(form);
  corrections.addTo(options);
  return file && name ? { file, table: name, options } : null;
}

async function check() {
  const upload = describe();
  if (!upload) return;
  upload.options.set("dry_run", "true");
  render(problem);
  markStale("Checking every row…");
  try {
    const answer = await transfer(upload);
    if (answer === "stopped") markStale("The check was stopped.");
    else if (answer !== "abandoned") showPreview(answer);
  } catch (error) {
    render(problem, problemBox(problemOf(error)));
    markStale("The check failed. Nothing was written.");
  }
}

async function load() {
  const upload = describe();
  if (!upload || !(await mayProceed(upload))) return;
  // Open, the options would push the progress bar off the screen.
  byId("more", HTMLDetailsElement).open = false;
  markStale("The load is under way.");
  render(problem);
  setLoading(true);
  try {
    const answer = await transfer({ ...upload, key });
    if (typeof answer === "string") {
      markStale("Stopped. Pressing Load again cannot load the file twice.");
    } else {
      setFile(null);
      render(problem);
      render(result, resultCard(answer));
    }
  } catch (error) {
    render(problem, problemBox(problemOf(error)));
    markStale("The load did not finish. Pressing Load again cannot load the file twice.");
  }
  setLoading(false);
  (file ? byId("send") : result).focus();
}

/** @param {boolean} now */
function setLoading(now) {
  loading = fields.disabled = now;
  lockPreview(now);
}
