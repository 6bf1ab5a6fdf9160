// Connects the page to the server. It uses a WebSocket since a browser opens only six
// ordinary connections to a server, and tabs that held them would use them up.

/**
 * What the server sends. See message in site.go.
 * @typedef {object} Message
 * @property {Patch} patch
 * @property {{running: string, stopped: string, afresh: string}} words
 * @property {string} token
 */

const byID = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** How long to wait before looking for a lost server again, in milliseconds. */
const retryDelay = 500;

/** @type {(page: ReturnType<typeof livePage>) => void} */
const connect = (page) => {
  const [busy, stopped, afresh, error] = ["busy", "stopped", "afresh", "error"].map((name) => byID("preview-" + name));
  let token = "";

  /** @type {(path: string, body?: object, signal?: AbortSignal) => Promise<Response>} Sends a request that the server takes only from this page. */
  const post = (path, body, signal) =>
    fetch(location.origin + path, { method: "POST", headers: { "Sharkbook-Token": token, "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
  page.runPanelsBy(async (panel, values, signal) => {
    const response = await post("/explore", { panel, values }, signal).catch(() => Promise.reject(new Error(stopped.textContent ?? "")));
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  });
  afresh.onclick = () => post("/afresh").catch(() => {}); // the socket tells of a lost server

  const setText = (/** @type {HTMLElement} */ element, /** @type {string} */ text) => element.textContent !== text && (element.textContent = text);
  const show = (/** @type {Message} */ { patch, words, token: given }) => {
    token = given;
    page.apply(patch);
    page.showStatus(busy, words.running, patch.progress);
    setText(stopped, words.stopped);
    setText(afresh, words.afresh);
    setText(error, patch.failure);
    [busy.hidden, stopped.hidden, afresh.hidden, error.hidden] = [!patch.running, true, false, !patch.failure];
  };
  const open = () => {
    const socket = new WebSocket(location.origin.replace("http", "ws") + "/patches");
    socket.onmessage = (event) => {
      try {
        show(JSON.parse(event.data));
      } finally {
        socket.send(""); // ready for the next
      }
    };
    socket.onclose = () => {
      [busy.hidden, stopped.hidden, afresh.hidden] = [true, false, true];
      retry();
    };
  };
  // Browsers wait longer and longer before they try a socket that keeps failing, but not so with a request.
  const retry = () => setTimeout(() => fetch(location.origin + "/patches", { method: "HEAD" }).then(open, retry), retryDelay);
  open();
};
