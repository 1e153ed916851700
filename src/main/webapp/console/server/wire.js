// The API's JSON, as the records of dev.berth.wire and NodeResource write it.

/**
 * @typedef {object} Load
 * @property {string} id
 * @property {string} table
 * @property {"append" | "upsert" | "replace" | "delete"} mode
 * @property {"queued" | "running" | "succeeded" | "failed" | "cancelled"} status
 * @property {boolean} replayed
 * @property {number} attempts
 * @property {number} rows_read
 * @property {number} rows_loaded
 * @property {number} rows_rejected
 * @property {number} bytes
 * @property {number} bytes_read
 * @property {boolean} table_created
 * @property {string | null} file_name
 * @property {string | null} token_name
 * @property {string} created_at
 * @property {string | null} finished_at
 * @property {Column[]} columns
 * @property {string[]} notes
 * @property {Row[] | null} preview
 * @property {Problem | null} error
 */

/** @typedef {{name: string, type: string, source: string}} Column */
/** @typedef {(string | null)[]} Row */
/** @typedef {{loads: Load[], next: string | null}} Page */
/** @typedef {{line: number, column: string | null, reason: string, text: string}} Reject */
/** @typedef {{name: string, owner: string, token: number, expires_at: string}} Lease */
/** @typedef {{name: string, holder: Lease | null}} TableSummary */
/** @typedef {{name: string, type: string, sql_type: string, nullable: boolean}} TableColumn */
/** @typedef {TableSummary & {columns: TableColumn[], key: string[]}} Table */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} title
 * @property {string} detail
 * @property {number | null} [line]
 * @property {string | null} [column]
 */

/**
 * @typedef {object} NodeState
 * @property {string} owner
 * @property {string} database
 * @property {boolean} database_up
 * @property {number} loads
 * @property {number} watchers
 * @property {Pool[]} pools
 * @property {{limit: number | null, reserved: number, claims: Claim[]}} descriptors
 */

/** @typedef {{name: string, size: number, in_use: number, borrowed: number, waited_millis: number}} Pool */
/** @typedef {{name: string, want: number, granted: number, clamped: boolean, each: number}} Claim */

/** @param {Load} load */
export function isFinished(load) {
  return load.status !== "queued" && load.status !== "running";
}
