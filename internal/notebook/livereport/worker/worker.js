// Runs the kernel in a web worker. The first message gives it its files, and each later one is a request, as JSON.

/**
 * What the kernel finds as sharkbookHost. It adds request before its first reply.
 * @typedef {{bundle: Uint8Array, reply: (json: string) => void, request?: (json: string) => void}} Host
 */
/** @typedef {new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} GoLoader The class of Go's own script. */

/** @type {(reason: unknown) => void} */
const die = (reason) => {
  const cause = lastWords.match(/^(?:fatal error|panic): (.*)/m)?.[1];
  postMessage({ died: cause ?? (reason instanceof Error ? reason.message : lastWords.trim().split("\n")[0] || String(reason)) });
  close();
};

/** @type {(file: Blob | string) => Promise<Response>} Takes a file, or its base64. A host may have unzipped it already. */
const unzip = async (file) => {
  const blob = typeof file === "string" ? await (await fetch("data:;base64," + file)).blob() : file;
  const [first] = new Uint8Array(await blob.slice(0, 1).arrayBuffer());
  const body = first === 0x1f ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
};

addEventListener("error", (event) => die(event.error ?? event.message));
addEventListener("message", async (/** @type {MessageEvent<{kernel: Blob | string, notebook: Blob | string}>} */ { data }) => {
  try {
    const go = new /** @type {{Go: GoLoader}} */ (/** @type {unknown} */ (globalThis)).Go();
    const [{ instance }, bundle] = await Promise.all([
      WebAssembly.instantiateStreaming(unzip(data.kernel), go.importObject),
      unzip(data.notebook).then((response) => response.arrayBuffer()),
    ]);
    /** @type {Host} */
    const host = {
      bundle: new Uint8Array(bundle),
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
