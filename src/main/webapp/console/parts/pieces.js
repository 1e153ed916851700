// What several views show alike.

import { serverNow } from "../server/api.js";
import { el } from "./dom.js";
import { duration, number } from "./format.js";

/** @import { Child } from "./dom.js" */
/** @import { Load, Problem } from "../server/wire.js" */

/** @param {string} name */
export const tableHref = (name) => `#/tables/${encodeURIComponent(name)}`;

/** @param {string} id */
export const recordHref = (id) => `#/record/${encodeURIComponent(id)}`;

/** @param {string} name */
export const tableLink = (name) => el("a", { href: tableHref(name) }, name);

/** @type {(href: string, text: string) => HTMLElement} */
export const buttonLink = (href, text) => el("a", { class: "button", href }, text);

/** @type {(text: string, tone: string) => HTMLElement} */
export const badge = (text, tone) => el("span", { class: `badge ${tone}` }, text);

/** @param {string} text */
export const quiet = (text) => el("p", { class: "quiet" }, text);

/** @param {Child[]} children */
export const card = (...children) => el("div", { class: "card" }, ...children);

/** @type {(title: string, ...beside: Child[]) => HTMLElement} */
export const heading = (title, ...beside) =>
  el("div", { class: "heading" }, el("h2", {}, title), ...beside);

/** @param {Load} load */
export function status(load) {
  const progress = { max: Math.max(1, load.bytes), value: load.bytes_read, "aria-label": "Read" };
  return el(
    "span",
    { class: "status" },
    badge(load.status, load.status),
    load.status === "running" && el("progress", progress),
  );
}

/** @param {Load} load */
export function elapsed(load) {
  const end = load.finished_at ? Date.parse(load.finished_at) : serverNow();
  return duration(end - Date.parse(load.created_at));
}

/** @param {Problem} problem */
export function problemBox({ title, detail, code, line, column }) {
  const place = [code, line && `line ${number(line)}`, column && `column ${column}`];
  return el(
    "div",
    { class: "problem" },
    el("strong", {}, title),
    el("p", {}, detail),
    el("small", {}, place.filter(Boolean).join(" · ")),
  );
}

/** @param {Load} load */
export function notes(load) {
  const items = load.notes.map((note) => el("li", {}, note));
  return items.length > 0 && el("ul", { class: "notes", "aria-label": "Notes" }, ...items);
}

/** @param {Record<string, Child>} values by their names; those without a value are left out */
export function facts(values) {
  const pairs = Object.entries(values)
    .filter(([, value]) => value)
    .map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
  return el("dl", { class: "facts" }, ...pairs);
}
