import { tablePath } from "./api.js";
import { Failure, refused, unreachable } from "./failure.js";
import { authorized } from "./token.js";

/** @import { Load } from "./wire.js" */

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {string} table
 * @property {URLSearchParams} options
 * @property {string} [key] the idempotency key, which makes a repeated attempt harmless
 */

/**
 * @typedef {object} Observer
 * @property {AbortSignal} signal
 * @property {(bytes: number) => void} onSent
 * @property {(failure: Failure) => void} onWait
 */

const ATTEMPTS = 5;
const LOCK_WAIT_SECONDS = 30;

/** crypto.randomUUID would be missing on plain HTTP away from localhost. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Posts a file, again where the table is busy or the server is away.
 *
 * @param {Upload} upload
 * @param {Observer} observer
 * @returns {Promise<Load>}
 */
export async function send(upload, observer) {
  for (let attempt = 1; ; attempt++) {
    await requireReadable(upload.file);
    try {
      return await authorized((headers) => post(upload, headers, observer));
    } catch (error) {
      if (!(error instanceof Failure) || !error.retryAfter || attempt === ATTEMPTS) throw error;
      observer.onWait(error);
      await pause(error.retryAfter, observer.signal);
    }
  }
}

/**
 * By XMLHttpRequest, since fetch reports no progress of an upload.
 *
 * @param {Upload} upload
 * @param {Record<string, string>} headers
 * @param {Observer} observer
 * @returns {Promise<Load>}
 */
function post({ file, table, options, key }, headers, { signal, onSent }) {
  const query = new URLSearchParams(options);
  query.set("file_name", file.name);
  query.set("lock_wait", String(LOCK_WAIT_SECONDS));
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", `${tablePath(table)}/loads?${query}`);
    // The browser's own type is a guess from the file's name: Windows calls a CSV a workbook.
    request.setRequestHeader("Content-Type", "application/octet-stream");
    if (key) request.setRequestHeader("Idempotency-Key", key);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = (event) => onSent(event.loaded);
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(signal.reason);
    request.onload = () => {
      const { status, responseText } = request;
      if (status === 200 && request.getResponseHeader("Content-Type")?.includes("json")) {
        resolve(JSON.parse(responseText));
      } else {
        reject(refused(status, responseText, request.getResponseHeader("Retry-After")));
      }
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/**
 * A browser refuses to send a file that was saved after it was chosen, and reports that as a
 * broken connection.
 *
 * @param {File} file
 */
async function requireReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Failure({
      code: "UNREADABLE",
      title: "The file cannot be read",
      detail: `${file.name} is a folder, or has changed since you chose it. Choose the file again.`,
    });
  }
}

/**
 * @param {number} seconds
 * @param {AbortSignal} signal
 */
function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, seconds * 1000);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}
