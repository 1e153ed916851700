/** @import { Column } from "../server/wire.js" */

/** The names and types that the user has given to a file's columns. */
export class Corrections {
  /** @type {Map<string, {from: string, name?: string, type?: string}>} */
  #byHeading = new Map();

  get any() {
    return this.#byHeading.size > 0;
  }

  clear() {
    this.#byHeading.clear();
  }

  /**
   * @param {Column[]} columns as last previewed
   * @param {number} index
   * @param {{name?: string, type?: string}} change an empty name goes back to Berth's own
   */
  correct(columns, index, change) {
    const column = columns[index];
    if (!column) return;
    const alike = columns.filter(({ source }) => source === column.source);
    const id = `${alike.indexOf(column)} ${column.source}`;
    // A heading that is blank, repeated or has an option's punctuation cannot name its column.
    const usable = alike.length === 1 && /^[^,:*]+$/.test(column.source.trim());
    const earlier = this.#byHeading.get(id) ?? { from: usable ? column.source : column.name };
    this.#byHeading.set(id, { ...earlier, ...change });
  }

  /** @param {URLSearchParams} options */
  addTo(options) {
    for (const { from, name, type } of this.#byHeading.values()) {
      if (name) options.append("rename", `${from}:${name}`);
      if (type) options.append("types", `${name || from}:${type}`);
    }
  }
}
