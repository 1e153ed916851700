// The form's fields for the options of a load. A test holds this list to the server's LoadOption.

import { el } from "../parts/dom.js";

/**
 * @typedef {object} Option
 * @property {string} name the query parameter, which is how the server's messages refer to it
 * @property {string} label
 * @property {string} [example]
 * @property {string[]} [choices]
 * @property {boolean} [lines] whether it takes several values, one a line
 */

const SWITCH = ["true", "false"];

/** @type {Record<string, Option[]>} */
const GROUPS = {
  File: [
    {
      name: "format",
      label: "Format",
      choices: ["csv", "tsv", "pgtext", "ndjson", "json", "parquet", "xlsx"],
    },
    { name: "sheet", label: "Sheet", example: "Q1 or 2" },
    { name: "member", label: "File in a zip", example: "orders.csv" },
    { name: "encoding", label: "Text encoding", example: "windows-1252" },
    { name: "delimiter", label: "Separator", example: "; or tab" },
    { name: "quote", label: "Quote", example: "' or none" },
    { name: "escape", label: "Escape", example: "\\" },
    { name: "skip_rows", label: "Lines to skip", example: "2" },
    { name: "skip_footer", label: "Last rows to skip", example: "1" },
    { name: "comment", label: "Comments start with", example: "#" },
    { name: "header", label: "Has a header", choices: SWITCH },
    { name: "header_rows", label: "Rows of the header", example: "2" },
    { name: "short_rows", label: "Short rows", choices: ["refuse", "pad"] },
    { name: "columns", label: "Column names", example: "id,total" },
    { name: "records", label: "JSON rows are at", example: "/result/items" },
    { name: "flatten", label: "Flatten JSON", choices: SWITCH },
  ],
  Values: [
    { name: "decimal", label: "Decimal mark", choices: ["point", "comma"] },
    { name: "date_order", label: "Date order", choices: ["dmy", "mdy"] },
    { name: "first_year", label: "Short years start in", example: "1930" },
    { name: "percent", label: "Percentages", choices: ["number", "fraction"] },
    { name: "timezone", label: "Time zone", example: "Europe/Paris" },
    { name: "trim", label: "Trim text", choices: SWITCH },
    { name: "round", label: "Round to fit", example: "true or total" },
    { name: "null", label: "Means null", example: "-", lines: true },
    { name: "date_format", label: "Date patterns", example: "day:dd.MM.yy", lines: true },
  ],
  Table: [
    { name: "create", label: "Create if missing", choices: SWITCH },
    { name: "new_columns", label: "Not in table", choices: ["refuse", "add", "ignore"] },
    { name: "missing_columns", label: "Not in file", choices: ["refuse", "allow"] },
    { name: "widen", label: "Widen types", choices: [...SWITCH, "text"] },
    { name: "cascade", label: "Change other tables", choices: SWITCH },
    { name: "rename", label: "Match columns", example: "from:to", lines: true },
    { name: "types", label: "New types", example: "*:text", lines: true },
  ],
  Checks: [
    { name: "max_rejects", label: "Bad rows allowed", example: "100" },
    { name: "expect_rows", label: "Rows expected", example: "5000" },
    { name: "allow_empty", label: "Allow no rows", choices: SWITCH },
  ],
};

export function optionFields() {
  return Object.entries(GROUPS).map(([title, options]) =>
    el("fieldset", {}, el("legend", {}, title), ...options.map(labelled)),
  );
}

/**
 * The options that a form's fields set. Nothing is trimmed: a space can be a separator.
 *
 * @param {HTMLFormElement} form
 */
export function readOptions(form) {
  const options = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    for (const line of String(value).split(/\r?\n/)) {
      if (line !== "") options.append(name, line);
    }
  }
  return options;
}

/** @param {Option} option */
function labelled(option) {
  const title = el("span", {}, option.label, el("code", {}, option.name));
  return el("label", {}, title, field(option));
}

/** @param {Option} option */
function field({ name, example, choices, lines }) {
  if (choices) {
    const given = choices.map((choice) => el("option", {}, choice));
    return el("select", { name }, el("option", { value: "" }, "default"), ...given);
  }
  const text = { name, placeholder: `e.g. ${example}`, autocomplete: "off", spellcheck: "false" };
  return lines ? el("textarea", { ...text, rows: 1, title: "One a line" }) : el("input", text);
}
