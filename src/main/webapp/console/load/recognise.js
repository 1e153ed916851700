// A direct load's id comes only with its answer. Until then it must be told from other loads.

import { getLoads } from "../server/api.js";

/** @import { Upload } from "../server/upload.js" */
/** @import { Load } from "../server/wire.js" */

/** More than can queue for one table on a node by default. */
const RECENT = "200";

/**
 * Call before sending. The upload's load is the one that starts from now on with its table, mode
 * and file. If several do, there is no telling which, and a guess could cancel another's load.
 *
 * @param {Upload} upload
 * @returns {Promise<(load: Load) => "own" | "other" | "unsure">}
 */
export async function recogniser({ file, table, options }) {
  const page = await getLoads({ table, limit: RECENT }).catch(() => null);
  if (page === null) return () => "other";
  const earlier = new Set(page.loads.map(({ id }) => id));
  /** @type {Set<string>} */
  const candidates = new Set();

  return (load) => {
    const alike =
      sameTable(table, load.table) &&
      load.mode === (options.get("mode") ?? "append") &&
      load.file_name === file.name &&
      load.bytes === file.size;
    if (!alike || earlier.has(load.id)) return "other";
    // An attempt that was refused is over, and the next one has another id.
    if (load.status === "failed" || load.status === "cancelled") candidates.delete(load.id);
    else candidates.add(load.id);
    return candidates.size > 1 ? "unsure" : "own";
  };
}

/**
 * @param {string} typed in any case, with or without its schema
 * @param {string} reported with its schema unless that is the default one
 */
function sameTable(typed, reported) {
  return `.${typed.toLowerCase()}`.endsWith(`.${reported.toLowerCase()}`);
}
