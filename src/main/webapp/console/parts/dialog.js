import { byId } from "./dom.js";

/**
 * Shows a modal dialog.
 *
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} the value of the button that closed it; empty after Escape
 */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      // The event comes late, so it may belong to the question before this one.
      if (!dialog.open) resolve(dialog.returnValue);
    };
  });
}

/** @param {{title: string, text: string, action: string}} question */
export async function confirmed({ title, text, action }) {
  byId("confirm-title").textContent = title;
  byId("confirm-text").textContent = text;
  byId("confirm-yes").textContent = action;
  return (await ask(byId("confirm-dialog", HTMLDialogElement))) === "yes";
}
