import { byId } from "../parts/dom.js";

/**
 * Reports the files that are chosen in the dialog or dropped anywhere on the page.
 *
 * @param {(files: File[]) => void} listener
 */
export function onFiles(listener) {
  const input = byId("file", HTMLInputElement);
  input.addEventListener("change", () => {
    listener([...(input.files ?? [])]);
    // Or choosing the same file again, once mended, would be no change.
    input.value = "";
  });

  /** @param {boolean} over */
  const highlight = (over) => byId("drop").classList.toggle("over", over);

  /** @param {DragEvent} event */
  function takes(event) {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    if (hasFiles) event.preventDefault();
    return hasFiles;
  }

  addEventListener("dragover", (event) => highlight(takes(event)));
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (takes(event)) listener([...(event.dataTransfer?.files ?? [])]);
  });
}

/**
 * The table that a file's name suggests: `Orders 2027.csv.gz` gives `orders_2027`.
 *
 * @param {string} fileName
 */
export function tableFor(fileName) {
  const stem = fileName.replace(/\.(gz|gzip|zst|zstd|zip)$/i, "").replace(/\.[^.]*$/, "");
  return (stem.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_");
}
