// Carries requests to the engine in WebAssembly. It has two workers, so that nothing waits for a search.

/** @typedef {{receive: (line: string) => void, end: () => void}} Call */

/** A worker, which answers its requests in turn. It is started again if it fails. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Call[]} */
  #calls = [];

  #start() {
    this.#worker ??= Object.assign(new Worker(new URL("worker.js", import.meta.url), { type: "module" }), {
      onmessage: (/** @type {MessageEvent<import("./worker.js").News>} */ { data }) => {
        if (data.line) this.#calls[0]?.receive(data.line);
        if (data.state === "answered") this.#calls.shift()?.end();
        if (data.state === "broken") this.#abandon();
      },
      onerror: () => this.#abandon(),
    });
    return this.#worker;
  }

  /**
   * @param {import("./worker.js").Job} job
   * @param {Call} call
   */
  post(job, call) {
    this.#calls.push(call);
    this.#start().postMessage(job);
  }

  #abandon() {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#calls.splice(0)) call.end();
  }
}

const [quick, thinking] = [new Lane(), new Lane()];
let hasAnswered = false;

/**
 * Sends a request, and hands each line of its answer to `receive`.
 * @param {Blob} body
 * @param {boolean} thinks
 * @param {AbortSignal} signal
 * @param {(line: string) => void} receive
 * @returns {Promise<void>}
 */
export async function send(body, thinks, signal, receive) {
  // A busy worker takes no message, and a plain file host allows no shared memory. So the worker goes on
  // for as long as it can load this URL.
  const permit = URL.createObjectURL(new Blob());
  signal.addEventListener("abort", () => URL.revokeObjectURL(permit));
  await new Promise((resolve) => {
    (thinks ? thinking : quick).post({ body, permit }, { receive, end: () => resolve(undefined) });
  });
  URL.revokeObjectURL(permit);
  if (!hasAnswered) {
    // By now the module is in the browser's cache, so these do not download it again.
    hasAnswered = true;
    // The first search unpacks the network. Let that be done before the user waits for one.
    const search = { op: "analyse", params: { position: "h8i9", options: { depth: 1 } } };
    send(new Blob([JSON.stringify(search)]), true, new AbortController().signal, () => {});
    navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(console.warn);
  }
}
