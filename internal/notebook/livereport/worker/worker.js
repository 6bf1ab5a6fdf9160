// Runs the kernel in a web worker. The first message says where its files are, and each later one is a request, as JSON.

/**
 * What the kernel finds as sharkbookHost. It adds request before its first reply.
 * @typedef {{bundle: Uint8Array, reply: (json: string) => void, request?: (json: string) => void}} Host
 */
/** @typedef {{kernel: WebAssembly.Module, notebook: ArrayBuffer}} Loaded What one worker has loaded serves every later one. */
/** @typedef {Loaded | {kernel: Sidecar, notebook: Sidecar, changed: string, unreadable: string}} FirstMessage The strings are what to say of a bad file. */
/** @typedef {string | {done: number} | {loaded: Loaded} | {died: string}} WorkerMessage A string is a reply, as JSON. */
/** @typedef {new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} GoLoader The class of Go's own script. */

/** @type {(reason: unknown) => void} */
const die = (reason) => {
  const cause = lastWords.match(/^(?:fatal error|panic): (.*)/m)?.[1];
  postMessage({ died: cause ?? (reason instanceof Error ? reason.message : lastWords.trim().split("\n")[0] || String(reason)) });
  close();
};

/** @type {(code: Response) => Promise<WebAssembly.Module>} Only Chromium compiles it as it comes. In Firefox that may never end. */
const compile = async (code) => (navigator.userAgent.includes("Chrome/") ? WebAssembly.compileStreaming(code) : WebAssembly.compile(await code.arrayBuffer()));

/** @type {(files: FirstMessage) => Promise<Loaded>} */
const load = async (files) => {
  if (!("changed" in files)) return files;
  const blame = (/** @type {Sidecar} */ { name }) => (/** @type {Error} */ error) => Promise.reject(new Error(`${name}: ${files.unreadable} (${error.message})`));
  const [kernel, notebook] = await Promise.all([
    unzip(files.kernel, files.changed, { progress: (done) => postMessage({ done }), failed: die }).then((code) => compile(code).catch(blame(files.kernel))),
    unzip(files.notebook, files.changed, { failed: die }).then((response) => response.arrayBuffer().catch(blame(files.notebook))),
  ]);
  postMessage({ loaded: { kernel, notebook } });
  return { kernel, notebook };
};

addEventListener("error", (event) => {
  event.preventDefault(); // or the page might hear of it first, with less to say
  die(event.error ?? event.message);
});
addEventListener("message", async (/** @type {MessageEvent<FirstMessage>} */ { data }) => {
  try {
    const go = new /** @type {{Go: GoLoader}} */ (/** @type {unknown} */ (globalThis)).Go();
    const { kernel, notebook } = await load(data);
    const instance = await WebAssembly.instantiate(kernel, go.importObject);
    /** @type {Host} */
    const host = {
      bundle: new Uint8Array(notebook),
      reply: (json) => {
        lastWords = "";
        postMessage(json);
      },
    };
    Object.assign(globalThis, { sharkbookHost: host });
    addEventListener("message", (event) => host.request?.(event.data));
    await go.run(instance);
    die("it has exited");
  } catch (error) {
    die(error);
  }
}, { once: true });
