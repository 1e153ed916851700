import { byId } from "./parts/dom.js";
import { refresh, route } from "./router.js";
import { onLoad, watch } from "./server/live.js";
import { historyView } from "./views/history.js";
import { loadView } from "./views/load.js";
import { nodeView } from "./views/node.js";
import { recordView } from "./views/record.js";
import { tablesView } from "./views/tables.js";

const CONNECTIONS = {
  Live: "The server reports every change as it happens.",
  Polling: "The event stream is not available, so the console asks every few seconds.",
  Offline: "The server or its database is not answering. The console keeps trying.",
};

route({
  load: loadView,
  tables: tablesView,
  history: historyView,
  record: recordView,
  node: nodeView,
});
onLoad(refresh);
watch((connection) => {
  const indicator = byId("connection");
  indicator.textContent = indicator.dataset.state = connection;
  indicator.title = CONNECTIONS[connection];
  // Something may have happened between one kind of connection and the next.
  refresh();
});
