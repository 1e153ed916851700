// The one upload under way, a check or a load, and its progress bar.

import { byId, el, render } from "../parts/dom.js";
import { count, size } from "../parts/format.js";
import { recordHref } from "../parts/pieces.js";
import { onLoad } from "../server/live.js";
import { send } from "../server/upload.js";
import { isFinished } from "../server/wire.js";

/** @import { Child } from "../parts/dom.js" */
/** @import { Upload } from "../server/upload.js" */
/** @import { Load } from "../server/wire.js" */

/** A quicker check shows no bar, which would only make the page jump. */
const QUICK_CHECK_MS = 1000;

const panel = byId("transfer");
const stop = byId("stop");
const bar = byId("transfer-bar", HTMLProgressElement);

/** @type {{upload: Upload, control: AbortController, sent: boolean} | null} */
let current = null;

stop.addEventListener("click", () => current?.control.abort());

onLoad((load) => {
  if (!current?.sent || !looksLike(current.upload, load)) return;
  const record = el("a", { href: recordHref(load.id) }, "Follow or cancel");
  if (load.status === "queued") show("Waiting for the table", null, record);
  else show("Loading", load.bytes_read / load.bytes, `${count(load.rows_read, "row")} · `, record);
});

/** Ends the transfer under way without a word to whoever started it. */
export function abandonTransfer() {
  current?.control.abort();
  current = null;
  panel.hidden = true;
}

/**
 * Sends a file in place of any that is being sent.
 *
 * @param {Upload} upload
 * @returns {Promise<Load | "stopped" | "abandoned">}
 */
export async function transfer(upload) {
  abandonTransfer();
  const own = { upload, control: new AbortController(), sent: false };
  const { signal } = own.control;
  const total = upload.file.size;
  const checking = isCheck(upload);
  current = own;

  /** @param {number} bytes */
  function onSent(bytes) {
    own.sent = bytes >= total;
    // Once the server has the whole file, hanging up would not stop a load.
    stop.hidden = own.sent && !checking;
    if (own.sent) show(checking ? "Checking" : "Loading", null);
    else show("Sending", bytes / total, `${size(bytes)} of ${size(total)}`);
  }

  const reveal = setTimeout(() => (panel.hidden = false), checking ? QUICK_CHECK_MS : 0);
  onSent(0);
  try {
    const load = await send(upload, {
      signal,
      onSent,
      onWait({ problem, retryAfter }) {
        own.sent = stop.hidden = false;
        show(problem.title, null, `Trying again in ${retryAfter} s.`);
      },
    });
    return current === own ? load : "abandoned";
  } catch (error) {
    if (current !== own) return "abandoned";
    if (signal.aborted) return "stopped";
    throw error;
  } finally {
    clearTimeout(reveal);
    if (current === own) abandonTransfer();
  }
}

/** @param {Upload} upload */
const isCheck = (upload) => upload.options.has("dry_run");

/**
 * A direct load's id comes only with its answer, so until then it is known by its file.
 *
 * @param {Upload} upload
 * @param {Load} load
 */
function looksLike(upload, load) {
  const { name, size: bytes } = upload.file;
  return !isCheck(upload) && !isFinished(load) && load.file_name === name && load.bytes === bytes;
}

/**
 * @param {string} stage
 * @param {number | null} fraction
 * @param {Child[]} detail
 */
function show(stage, fraction, ...detail) {
  render(byId("transfer-stage"), stage);
  render(byId("transfer-detail"), ...detail);
  if (fraction === null || !Number.isFinite(fraction)) bar.removeAttribute("value");
  else bar.value = fraction;
}
