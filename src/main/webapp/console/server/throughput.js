// Rows a second, worked out from load records, so that it covers every node and the recent past.

import { getLoads, serverNow } from "./api.js";
import { onLoad } from "./live.js";
import { isFinished } from "./wire.js";

/** @import { Load } from "./wire.js" */

export const WINDOW_MINUTES = 5;
const WINDOW_MS = WINDOW_MINUTES * 60_000;
const STEP_MS = 5000;
const LONGEST_PAGE = "1000";

/** @type {Map<string, {start: number, end: number, rows: number, finished: boolean}>} */
const spans = new Map();

onLoad(note);
setInterval(() => {
  const oldest = serverNow() - WINDOW_MS;
  spans.forEach(({ end }, id) => end < oldest && spans.delete(id));
}, WINDOW_MS);

/** Takes in the loads from before this page was watching. */
export async function recall() {
  const oldest = serverNow() - WINDOW_MS;
  const { loads } = await getLoads(
    { limit: LONGEST_PAGE },
    ({ finished_at }) => finished_at !== null && Date.parse(finished_at) < oldest,
  );
  loads.forEach(note);
}

/** The rate in each step of the window, oldest first. A load's rows are spread over its life. */
export function rates() {
  const steps = WINDOW_MS / STEP_MS;
  // Steps keep to the clock, so that a bar keeps its height as it moves left.
  const first = Math.ceil(serverNow() / STEP_MS) * STEP_MS - WINDOW_MS;
  return Array.from({ length: steps }, (_, i) => {
    const from = first + i * STEP_MS;
    let sum = 0;
    for (const { start, end, rows } of spans.values()) {
      const overlap = Math.min(end, from + STEP_MS) - Math.max(start, from);
      if (overlap > 0) sum += (rows * overlap) / (end - start);
    }
    return sum / (STEP_MS / 1000);
  });
}

/** @param {Load} load */
function note(load) {
  if (spans.get(load.id)?.finished) return;
  const start = Date.parse(load.created_at);
  const end = load.finished_at ? Date.parse(load.finished_at) : serverNow();
  const finished = isFinished(load);
  const rows = finished ? load.rows_loaded : load.rows_read;
  spans.set(load.id, { start, end: Math.max(end, start + 1), rows, finished });
}
