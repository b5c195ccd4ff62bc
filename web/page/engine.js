// Calls to the engine, be it the local server or WebAssembly.

import { connect } from "./host.js";
import { report } from "./notice.js";
import { redraw, redrawNextFrame } from "./redraw.js";

/** @type {import("./host.js").About | undefined} Known once the engine has answered. */
export let about;
/** @type {ReturnType<typeof connect> | undefined} */
let connection;

/** The host. After a failure, the next call tries again. */
export async function reach() {
  connection ??= connect();
  try {
    const host = await connection;
    if (!about) redraw();
    about = host.about;
    return host;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

/** @template Result @param {string} operation @param {Record<string, unknown>} params
 * @param {import("./host.js").CallOptions} options @returns {Promise<Result>} */
export async function call(operation, params, options = {}) {
  const host = await reach();
  options.signal?.throwIfAborted();
  return host.call(operation, params, options);
}

/** One operation, of which only the latest call counts. @template Result @template [Progress=never] */
export class Job {
  /** @type {AbortController | undefined} */
  #running;
  /** @type {Progress | undefined} */
  progress;
  /** @type {Result | undefined} */
  result;

  /** @param {string} operation @param {(error: unknown) => void} fail */
  constructor(operation, fail = report) {
    this.operation = operation;
    this.fail = fail;
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /** Gives nothing if the call fails, which the user is told, or if it is stopped. @param {Record<string, unknown>} params */
  async run(params) {
    this.clear();
    const running = new AbortController();
    this.#running = running;
    const onProgress = (/** @type {Progress} */ progress) => {
      this.progress = progress;
      redrawNextFrame();
    };
    try {
      // Sending takes some milliseconds, so the click that led here is shown first.
      await new Promise((resolve) => setTimeout(resolve));
      /** @type {Result} */
      const result = await call(this.operation, params, { signal: running.signal, onProgress });
      if (running.signal.aborted) return undefined;
      this.result = result;
      return result;
    } catch (error) {
      if (!running.signal.aborted) this.fail(error);
      return undefined;
    } finally {
      if (this.#running === running) {
        this.#running = undefined;
        redraw();
      }
    }
  }

  stop() {
    this.#running?.abort();
    this.#running = undefined;
    redraw();
  }

  /** Stops, and forgets what was found. */
  clear() {
    this.stop();
    this.progress = undefined;
    this.result = undefined;
  }
}
