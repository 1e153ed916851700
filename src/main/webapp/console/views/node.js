import { barChart, splitBar } from "../parts/chart.js";
import { byId, el, render } from "../parts/dom.js";
import { compact, duration, moment, number } from "../parts/format.js";
import { grid } from "../parts/grid.js";
import { badge, facts, heading, quiet, tableLink } from "../parts/pieces.js";
import { getLeases, getNode } from "../server/api.js";
import { problemOf } from "../server/failure.js";
import { WINDOW_MINUTES, rates, recall } from "../server/throughput.js";

/** @import { View } from "../router.js" */
/** @import { Claim, Lease, NodeState, Pool } from "../server/wire.js" */

let recalled = false;

/** @type {View} */
export const nodeView = {
  ticks: true,
  open() {
    recalled = false;
  },
  async fetch() {
    const node = await getNode();
    // The node answers while its database is down, which is when this page is wanted most.
    const leases = node.database_up
      ? await fromDatabase().catch((error) => quiet(problemOf(error).detail))
      : quiet("Unknown while the database is down.");
    return () => {
      render(byId("node-facts"), overview(node));
      render(byId("node-rate"), ...throughput());
      render(byId("node-pools"), heading("Connection pools"), pools(node.pools));
      render(byId("node-descriptors"), ...descriptors(node));
      render(byId("node-leases"), heading("Leases"), leases);
    };
  },
};

async function fromDatabase() {
  if (!recalled) await recall();
  recalled = true;
  return leaseList((await getLeases()).leases);
}

/** @param {NodeState} node */
function overview(node) {
  const state = node.database_up ? badge("up", "succeeded") : badge("down", "failed");
  return facts({
    Name: node.owner,
    Database: el("span", { class: "status" }, node.database, state),
    "Loads in flight": number(node.loads),
    Watchers: number(node.watchers),
  });
}

function throughput() {
  const values = rates();
  const peak = `All nodes. Peak ${compact(Math.max(...values))}.`;
  return [
    heading("Rows a second", el("p", {}, peak)),
    barChart(values, {
      label: `Rows a second in the last ${WINDOW_MINUTES} minutes. ${peak}`,
      since: `${WINDOW_MINUTES} minutes ago`,
    }),
  ];
}

/** @param {Pool[]} all */
function pools(all) {
  return grid("Connection pools", all, [
    { head: "Pool", cell: ({ name }) => name },
    {
      head: "In use",
      cell: ({ size, in_use }) =>
        el(
          "span",
          { class: "status" },
          el("progress", { max: size, value: in_use, "aria-hidden": "true" }),
          `${in_use} of ${size}`,
        ),
    },
    { head: "Borrowed", style: "numeric", cell: ({ borrowed }) => number(borrowed) },
    { head: "Waited in all", style: "numeric", cell: (pool) => duration(pool.waited_millis) },
  ]);
}

/** @param {NodeState} node */
function descriptors({ descriptors: { limit, reserved, claims } }) {
  const parts = [
    { name: "reserved", value: reserved },
    ...claims.map(({ name, granted, each }) => ({ name, value: granted * each })),
  ];
  const free = (limit ?? 0) - parts.reduce((sum, { value }) => sum + value, 0);
  if (free > 0) parts.push({ name: "unclaimed", value: free });
  return [
    heading(
      "File descriptors",
      el("p", {}, limit === null ? "No limit." : `Limit ${number(limit)}.`),
    ),
    limit !== null &&
      splitBar(parts.map(({ name, value }) => ({ label: `${name} ${number(value)}`, value }))),
    grid("Descriptor claims", claims, [
      { head: "For", cell: ({ name }) => name },
      {
        head: "Wanted",
        style: "numeric",
        cell: ({ want }) => (want > 0 ? number(want) : "the rest"),
      },
      { head: "Granted", style: "numeric", cell: grant },
      { head: "Descriptors each", style: "numeric", cell: ({ each }) => number(each) },
    ]),
  ];
}

/** @param {Claim} claim */
function grant({ granted, clamped }) {
  return el("span", { class: "status" }, clamped && badge("clamped", "queued"), number(granted));
}

/** @param {Lease[]} leases */
function leaseList(leases) {
  if (leases.length === 0) return quiet("No load holds a table.");
  return grid("Leases", leases, [
    { head: "Table", cell: ({ name }) => tableLink(name) },
    { head: "Holder", cell: ({ owner }) => owner },
    { head: "Fencing token", style: "numeric", cell: ({ token }) => String(token) },
    { head: "Expires unless renewed", cell: ({ expires_at }) => moment(expires_at) },
  ]);
}
