// News of loads: from /v1/events, or by polling for as long as there is no socket.

import { getLoads } from "./api.js";
import { subprotocols } from "./token.js";

/** @import { Load } from "./wire.js" */
/** @typedef {"Live" | "Polling" | "Offline"} Connection */

const POLL_MS = 2000;
const POLLED_LOADS = "100";
const RECONNECT_MS = 15_000;

/** @type {((load: Load) => void)[]} */
const listeners = [];

/** @param {(load: Load) => void} listener may hear the same state more than once */
export function onLoad(listener) {
  listeners.push(listener);
}

/** @param {(connection: Connection) => void} onChange */
export async function watch(onChange) {
  /** @type {Connection | null} */
  let connection = null;
  /** @type {WebSocket | null} */
  let socket = null;
  let reconnectAt = 0;
  /** @type {Set<string>} */
  let polled = new Set();

  /** @param {Connection} next */
  function become(next) {
    if (next !== connection) onChange((connection = next));
  }

  const isLive = () => socket?.readyState === WebSocket.OPEN;

  function connect() {
    const url = new URL("v1/events", document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url, subprotocols());
    socket.onopen = () => become("Live");
    socket.onmessage = (event) => tell(JSON.parse(event.data));
    socket.onclose = () => {
      socket = null;
      reconnectAt = Date.now() + RECONNECT_MS;
    };
  }

  async function poll() {
    const { loads } = await getLoads({ limit: POLLED_LOADS });
    loads.filter((load) => !polled.has(stamp(load))).forEach(tell);
    polled = new Set(loads.map(stamp));
  }

  // A poll comes before every socket: a browser hides why an upgrade was refused, so only a plain
  // request can find that a token is wanted.
  for (;;) {
    if (!isLive()) {
      try {
        await poll();
        if (socket === null && Date.now() >= reconnectAt) connect();
        else if (!isLive()) become("Polling");
      } catch {
        if (!isLive()) become("Offline");
      }
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {Load} load */
function tell(load) {
  listeners.forEach((listener) => listener(load));
}

/** @param {Load} load */
function stamp(load) {
  return [load.id, load.status, load.attempts, load.rows_read, load.bytes_read].join();
}
