// The one upload under way, a check or a load, and its progress bar.

import { byId, el, render } from "../parts/dom.js";
import { count, size } from "../parts/format.js";
import { recordHref } from "../parts/pieces.js";
import { onLoad } from "../server/live.js";
import { send } from "../server/upload.js";
import { isFinished } from "../server/wire.js";
import { recogniser } from "./recognise.js";

/** @import { Child } from "../parts/dom.js" */
/** @import { Upload } from "../server/upload.js" */
/** @import { Load } from "../server/wire.js" */

/**
 * @typedef {object} Transfer
 * @property {AbortController} control
 * @property {boolean} sent
 * @property {Awaited<ReturnType<typeof recogniser>>} [whose] absent for a check, which has no record
 */

/** A quicker check shows no bar, which would only make the page jump. */
const QUICK_CHECK_MS = 1000;

const panel = byId("transfer");
const stop = byId("stop");
const bar = byId("transfer-bar", HTMLProgressElement);

/** @type {Transfer | null} */
let current = null;

stop.addEventListener("click", () => current?.control.abort());

onLoad((load) => {
  const whose = current?.whose?.(load) ?? "other";
  if (whose === "other" || !current?.sent || isFinished(load)) return;
  if (whose === "unsure") {
    show("Loading", null, "Another load of this file is under way. History shows both.");
    return;
  }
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
  /** @type {Transfer} */
  const own = { control: new AbortController(), sent: false };
  const { signal } = own.control;
  const total = upload.file.size;
  const checking = upload.options.has("dry_run");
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
    if (!checking) own.whose = await recogniser(upload);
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
