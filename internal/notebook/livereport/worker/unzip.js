// Reads the page's gzipped files. The page and the worker both have this script.

/** @typedef {{name: string, url: string, size: number}} Sidecar An inlined one has a data URL. */

/**
 * Returns a file's content, which is unzipped as it comes. A host may have done that already.
 * @param {Sidecar} file
 * @param {string} changed What to say if it is not the file that the page was published with.
 * @param {{progress?: (done: number) => void, failed?: (error: Error) => void}} [events] A reader of the content may not pass on why it failed.
 * @returns {Promise<Response>}
 */
const unzip = async ({ name, url, size }, changed, { progress, failed } = {}) => {
  /** @type {(message: string) => never} */
  const fail = (message) => {
    failed?.(new Error(message));
    throw new Error(message);
  };
  const lost = (/** @type {Error} */ error) => fail(`${name}: ${error.message}`);
  const response = await fetch(url).catch(lost);
  const reader = response.ok && response.body ? response.body.getReader() : fail(`${name}: ${response.status} ${response.statusText}`);
  let { value: chunk } = await reader.read().catch(lost);
  const isZipped = chunk?.[0] === 0x1f;
  let done = 0;
  const body = new ReadableStream({
    pull: async (stream) => {
      if (!chunk) return isZipped && done !== size ? fail(changed) : stream.close();
      done += chunk.length;
      progress?.(Math.min(done, size));
      stream.enqueue(chunk);
      chunk = (await reader.read().catch(lost)).value;
    },
  });
  return new Response(isZipped ? body.pipeThrough(new DecompressionStream("gzip")) : body, { headers: { "Content-Type": "application/wasm" } });
};
