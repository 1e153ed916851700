import { confirmed } from "../parts/dialog.js";

/** @import { Upload } from "../server/upload.js" */

/** @type {Record<string, string>} */
export const MEANINGS = {
  append: "Adds the file's rows to the table.",
  upsert: "Updates the rows whose key is in the file, and adds the others.",
  replace: "Swaps every row of the table for the file's, in one commit.",
  delete: "Removes the rows whose key is in the file.",
};

/**
 * Asks before a load that removes rows.
 *
 * @param {Upload} upload
 */
export async function mayProceed({ options, table, file }) {
  switch (options.get("mode")) {
    case "replace":
      return confirmed({
        title: `Replace every row of ${table}?`,
        text: `The table will hold only the rows of ${file.name}. This cannot be undone.`,
        action: "Replace rows",
      });
    case "delete":
      return confirmed({
        title: `Delete rows from ${table}?`,
        text: `Every row whose key is in ${file.name} will be removed. This cannot be undone.`,
        action: "Delete rows",
      });
    default:
      return true;
  }
}
