// Has a worker fetch the kernel and run it, and passes requests to it. The types are those of page.go and engine/protocol.go.

/**
 * @typedef {"run" | "runHint" | "edit" | "stop" | "reset" | "resetHint" | "resetAll" | "download" | "downloadHint" | "link" | "linkHint"
 *   | "copied" | "editorLabel" | "notRun" | "loading" | "starting" | "running" | "stopped" | "close" | "cannotLoad" | "fromFile"
 *   | "oldBrowser" | "changed" | "unreadable" | "crashed" | "cannotKeep"} Word
 */
/** @typedef {Record<Word, string>} Words */
/** @typedef {{index: number, source: string, line: number}} EditableCell */
/** @typedef {{cells: EditableCell[], files: Record<string, {url?: string, size: number}>, words: Words, worker: string}} Config */
/** @typedef {Record<number, string>} Edits */
/**
 * @typedef {{kind: "run", edits: Edits, cell?: number} | {kind: "stop"} | {kind: "export", edits: Edits}
 *   | {kind: "explore", panel: number, values: Record<string, string>} | {kind: "complete", before: string, after: string}} KernelRequest
 */
/** @typedef {{cell: number, line: number, message: string}} Fault */
/** @typedef {{replaces: string, candidates: {text: string, type: string}[]}} Completion */
/**
 * @typedef {object} Reply
 * @property {number} [id]
 * @property {string} [error]
 * @property {Patch} [patch]
 * @property {Fault[]} [faults]
 * @property {boolean} [ended]
 * @property {{controls: string, outputs: string}} [view]
 * @property {Completion} [completion]
 * @property {{name: string, text: string}} [download]
 */

/** The kernel cannot be had, so nothing has been run. */
class LoadError extends Error {}

/** @type {(config: Config, key: string) => Sidecar} */
const sidecar = ({ files, words }, key) => {
  const { url, size } = files[key];
  if (!url) return { name: key, size, url: "data:;base64," + document.getElementById("sharkbook-" + key)?.textContent };
  if (location.protocol === "file:") throw new Error(words.fromFile);
  return { name: decodeURIComponent(url.slice(2, url.indexOf("?"))), size, url: new URL(url, document.baseURI).href };
};

/**
 * What a kernel tells its page.
 * @typedef {object} KernelEvents
 * @property {(done: number, total: number) => void} loading It is starting once the two are equal.
 * @property {(reply: Reply) => void} patch
 * @property {(reason: string) => void} died
 */

/** One worker, from its first request to its end. */
class Kernel {
  /** @type {Loaded | undefined} */
  static loaded;
  /** Settles once the newest worker can go on without the page's thread, or has ended. */
  static underWay = Promise.resolve();

  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  pending = new Map();
  /** @type {Worker | undefined} */
  worker;
  lastID = 0;
  isReady = false;
  hasEnded = false;
  /** @type {string[]} The requests that wait for it to be ready. */
  queue = [];
  noteUnderWay = () => {};

  /** @param {Config} config @param {KernelEvents} events */
  constructor(config, events) {
    Kernel.underWay = new Promise((settle) => (this.noteUnderWay = settle));
    this.start(config, events).catch((error) => {
      Kernel.loaded = undefined;
      this.end(new LoadError(`${config.words.cannotLoad} ${error.message}`));
    });
  }

  /** @param {Config} config @param {KernelEvents} events */
  async start(config, events) {
    if (!window.WebAssembly?.compileStreaming || !window.Worker || !window.DecompressionStream) throw new Error(config.words.oldBrowser);
    const total = config.files.kernel.size;
    const { changed, unreadable } = config.words;
    /** @type {FirstMessage} */
    const files = Kernel.loaded ?? { kernel: sidecar(config, "kernel"), notebook: sidecar(config, "notebook"), changed, unreadable };
    const worker = (this.worker = new Worker(URL.createObjectURL(new Blob([config.worker], { type: "text/javascript" }))));
    worker.postMessage(files);
    events.loading(Kernel.loaded ? total : 0, total);
    await new Promise((_, failToStart) => {
      const die = (/** @type {string} */ reason) => {
        if (!this.isReady) return failToStart(new Error(reason));
        this.end(new Error(`${config.words.crashed} ${reason}`));
        events.died(reason);
      };
      // Firefox tells only the page, and not the worker, that the worker's stack has overflowed.
      worker.onerror = (event) => {
        event.preventDefault();
        if (!this.hasEnded) die(event.message ?? "Worker");
      };
      worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
        if (this.hasEnded) return;
        this.noteUnderWay();
        if (typeof data === "string") this.receive(JSON.parse(data), events);
        else if ("done" in data) events.loading(data.done, total);
        else if ("loaded" in data) Kernel.loaded = data.loaded;
        else die(data.died);
      };
    });
  }

  /** @param {Reply} reply @param {KernelEvents} events */
  receive(reply, events) {
    this.isReady = true;
    for (const request of this.queue.splice(0)) this.worker?.postMessage(request);
    if (reply.patch) events.patch(reply);
    const asker = this.pending.get(reply.id ?? 0);
    this.pending.delete(reply.id ?? 0);
    if (reply.error) asker?.reject(new Error(reply.error));
    else asker?.resolve(reply);
  }

  /** @type {(request: KernelRequest, signal?: AbortSignal) => Promise<Reply>} */
  ask = (request, signal) => {
    const id = ++this.lastID;
    const post = (/** @type {object} */ message) => (this.isReady ? this.worker?.postMessage(JSON.stringify(message)) : this.queue.push(JSON.stringify(message)));
    post({ id, ...request });
    signal?.addEventListener("abort", () => post({ id, kind: "cancel" }));
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  };

  /** Ends the worker, and fails the requests that it has not answered. @param {Error} reason */
  end(reason) {
    this.hasEnded = true;
    this.noteUnderWay();
    this.worker?.terminate();
    for (const { reject } of this.pending.values()) reject(reason);
    this.pending.clear();
  }
}
