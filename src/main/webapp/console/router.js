// Shows the view that the URL's fragment names, and keeps it fresh.

import { byId, render } from "./parts/dom.js";
import { problemBox } from "./parts/pieces.js";
import { problemOf } from "./server/failure.js";

/** @typedef {{name: string, id: string, query: URLSearchParams}} Route `#/name/id?query` */

/**
 * @typedef {object} View
 * @property {(route: Route) => void} open
 * @property {(route: Route) => Promise<(() => void) | null>} fetch gives the step that draws, which
 *   is skipped if the user has gone elsewhere meanwhile
 * @property {boolean} [ticks] whether it shows things that change without an event
 */

/** @typedef {{view: View, route: Route, busy: boolean, again: boolean, failed: boolean}} Visit */

const TICK_MS = 2000;

/** However many events arrive, a view asks the server no more often than this. */
const REST_MS = 500;

/** @type {Visit | null} */
let visit = null;

/** @param {Record<string, View> & {load: View}} views by the names of their sections */
export function route(views) {
  addEventListener("hashchange", () => open(views));
  document.addEventListener("visibilitychange", refresh);
  setInterval(() => (visit?.view.ticks || visit?.failed) && refresh(), TICK_MS);
  open(views);
}

export async function refresh() {
  const own = visit;
  if (!own || document.hidden) return;
  own.again = true;
  if (own.busy) return;
  own.busy = true;
  while (own.again && own === visit) {
    own.again = false;
    await draw(own);
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
  own.busy = false;
}

/** @param {unknown} error */
export function showTrouble(error) {
  render(byId("trouble"), problemBox(problemOf(error)));
}

/** @param {Visit} own */
async function draw(own) {
  try {
    const step = await own.view.fetch(own.route);
    if (own !== visit) return;
    step?.();
    if (own.failed) render(byId("trouble"));
    own.failed = false;
  } catch (error) {
    own.failed = true;
    if (own === visit) showTrouble(error);
  }
}

/** @param {Record<string, View> & {load: View}} views */
function open(views) {
  const next = parse(location.hash);
  if (!Object.hasOwn(views, next.name)) next.name = "load";
  const view = views[next.name] ?? views.load;
  for (const name of Object.keys(views)) byId(`view-${name}`).hidden = name !== next.name;

  const tab = `#/${next.name === "record" ? "history" : next.name}`;
  for (const link of document.querySelectorAll(".top a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === tab ? "page" : "false");
  }
  const title = byId(`view-${next.name}`).querySelector("h1");
  document.title = `${title?.textContent} · Berth`;
  if (visit && visit.view !== view) title?.focus();

  render(byId("trouble"));
  visit = { view, route: next, busy: false, again: false, failed: false };
  view.open(next);
  refresh();
}

/**
 * @param {string} hash
 * @returns {Route}
 */
function parse(hash) {
  const [, name = "", id = "", query] = /^#\/(\w*)\/?([^?]*)\??(.*)/.exec(hash) ?? [];
  // Unlike decodeURIComponent, this does not throw on a mistyped escape.
  const decoded = new URLSearchParams(`id=${id}`).get("id") ?? "";
  return { name, id: decoded, query: new URLSearchParams(query) };
}
