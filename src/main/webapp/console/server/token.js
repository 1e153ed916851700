import { ask } from "../parts/dialog.js";
import { byId } from "../parts/dom.js";
import { problemOf } from "./failure.js";

const STORED_AS = "berth.token";
const field = byId("token", HTMLInputElement);
const forget = byId("forget-token");

let token = sessionStorage.getItem(STORED_AS);
/** @type {Promise<void> | null} */
let asking = null;

forget.hidden = token === null;
forget.addEventListener("click", () => {
  sessionStorage.removeItem(STORED_AS);
  // Also drops whatever the token was allowed to see.
  location.reload();
});

/**
 * Makes a request, and makes it again with a new token for as long as the server wants one.
 *
 * @template T
 * @param {(headers: Record<string, string>) => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function authorized(request) {
  for (;;) {
    await asking;
    const used = token;
    try {
      return await request(used === null ? {} : { Authorization: `Bearer ${used}` });
    } catch (error) {
      if (problemOf(error).code !== "UNAUTHENTICATED") throw error;
      // Requests that fail together share one question.
      if (used === token) asking ??= askForToken().finally(() => (asking = null));
    }
  }
}

/** A browser can set no header on a WebSocket, so the token travels as a subprotocol. */
export function subprotocols() {
  if (token === null) return ["berth"];
  const encoded = btoa(token).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return ["berth", `bearer.${encoded}`];
}

async function askForToken() {
  byId("token-refused").hidden = token === null;
  // Nothing works without a token, so dismissing the question only asks it again.
  while ((await ask(byId("token-dialog", HTMLDialogElement))) !== "given");
  token = field.value.trim();
  field.value = "";
  sessionStorage.setItem(STORED_AS, token);
  forget.hidden = false;
}
