// Strings only ever become text nodes or attribute values here, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element of index.html.
 *
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`index.html lacks #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Makes an element's content match the children by changing only what differs, so that a live
 * update takes away no focus, selection or scroll position. The children's own listeners would be
 * lost: listen on the parent.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const wanted = nodes(children);
  const present = [...parent.childNodes];
  wanted.forEach((next, i) => {
    const old = present[i];
    if (!old) parent.append(next);
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (old instanceof Element && next instanceof Element) patch(old, next);
    else if (old.textContent !== next.textContent) old.textContent = next.textContent;
  });
  present.slice(wanted.length).forEach((old) => old.remove());
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLSelectElement}
 */
export function isField(target) {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
}

/**
 * @param {Element} old
 * @param {Element} next
 */
function patch(old, next) {
  const value = isField(next) ? next.value : "";
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value: text } of next.attributes) {
    if (old.getAttribute(name) !== text) old.setAttribute(name, text);
  }
  render(old, ...next.childNodes);
  if (isField(old) && old !== document.activeElement) old.value = value;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) =>
    child ? [typeof child === "string" ? new Text(child) : child] : [],
  );
}
