// Every path is relative, since the application may have any context root.

import { refused, unreachable } from "./failure.js";
import { authorized } from "./token.js";

/** @import { Lease, NodeState, Page, Load, Reject, Row, Table, TableSummary } from "./wire.js" */

/** The Date header has whole seconds, so a smaller difference shows nothing. */
const NOTICEABLE_SKEW_MS = 3000;
let skew = 0;

/** The server's time, against which its timestamps make sense. */
export const serverNow = () => Date.now() + skew;

/** @param {string} name */
export const tablePath = (name) => `v1/tables/${encodeURIComponent(name)}`;

/** @param {string} id */
const loadPath = (id) => `v1/loads/${encodeURIComponent(id)}`;

/** @type {() => Promise<NodeState>} */
export const getNode = () => json("v1/node");

/** @type {() => Promise<{leases: Lease[]}>} */
export const getLeases = () => json("v1/leases");

/** @returns {Promise<{tables: TableSummary[]}>} */
export async function getTables() {
  let { tables, next } = await json("v1/tables");
  while (next) {
    const page = await json(`v1/tables?${new URLSearchParams({ after: next })}`);
    tables = tables.concat(page.tables);
    next = page.next;
  }
  return { tables };
}

/** @type {(name: string) => Promise<Table>} */
export const getTable = (name) => json(tablePath(name));

/** @type {(name: string, limit: number) => Promise<{columns: string[], rows: Row[]}>} */
export const getRows = (name, limit) => json(`${tablePath(name)}/rows?limit=${limit}`);

/**
 * As many loads as the query's `limit`, if it has one: the server ends a page of large ones early.
 *
 * @param {URLSearchParams | Record<string, string>} query
 * @param {(oldest: Load) => boolean} enough whether older loads are of no use
 * @returns {Promise<Page>}
 */
export async function getLoads(query, enough = () => false) {
  const rest = new URLSearchParams(query);
  const limit = Number(rest.get("limit"));
  /** @type {Load[]} */
  const loads = [];
  for (;;) {
    /** @type {Page} */
    const page = await json(`v1/loads?${rest}`);
    loads.push(...page.loads);
    if (!page.next || loads.length >= limit || page.loads.some(enough)) {
      return { loads, next: page.next };
    }
    rest.set("after", page.next);
    rest.set("limit", String(limit - loads.length));
  }
}

/** @type {(id: string) => Promise<Load>} */
export const getLoad = (id) => json(loadPath(id));

/** @param {string} id */
export const cancelLoad = (id) => request(loadPath(id), "DELETE");

/** @param {string} id */
export const getAllRejects = async (id) => (await request(`${loadPath(id)}/rejects`)).blob();

/**
 * The first rejected rows. There may be millions, so the rest is never downloaded.
 *
 * @param {string} id
 * @param {number} limit
 * @returns {Promise<Reject[]>}
 */
export async function getRejects(id, limit) {
  const { body } = await request(`${loadPath(id)}/rejects`);
  if (body === null) return [];
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const lines = [""];
  while (lines.length <= limit) {
    const { done, value } = await reader.read();
    if (done) break;
    const started = lines.pop();
    lines.push(...(started + value).split("\n", limit + 1));
  }
  await reader.cancel();
  return lines
    .slice(0, limit)
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** @param {string} path */
async function json(path) {
  return (await request(path)).json();
}

/** @param {string} path */
function request(path, method = "GET") {
  return authorized(async (headers) => {
    const response = await fetch(path, { method, headers, cache: "no-store" }).catch(() => {
      throw unreachable();
    });
    const difference = Date.parse(response.headers.get("Date") ?? "") - Date.now();
    skew = Math.abs(difference) > NOTICEABLE_SKEW_MS ? difference : 0;
    if (response.ok) return response;
    throw refused(response.status, await response.text(), response.headers.get("Retry-After"));
  });
}
