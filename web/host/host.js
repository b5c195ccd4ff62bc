// The page's way to Kagetsu. docs/board-api.md lists the requests. The program and the static site each
// serve their own transport.js beside this file.

import { send } from "./transport.js";

/**
 * @typedef {object} About
 * @property {string} version
 * @property {boolean} native
 * @property {number} threads
 * @property {boolean} book
 * @property {string[]} rules
 * @property {[number, number]} sizes
 * @property {string[]} opening_rules
 * @property {any} start
 * @property {number | null} start_move
 */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: any) => void}} CallOptions */
/** @typedef {{about: About, call: typeof call}} Host */
/** @typedef {"refused" | "malformed" | "too-large" | "offline" | "interrupted" | "crashed"} Code */

const MAX_REQUEST_MIB = 32;
const THINKING = new Set(["analyse", "solve", "judge", "reply", "advise", "review"]);

/** Why a request has no result. */
export class HostError extends Error {
  /** @param {{code: Code, message: string, cure?: unknown}} failure */
  constructor({ code, message, cure = null }) {
    super(message);
    this.name = "HostError";
    this.code = code;
    this.cure = cure;
  }
}

/**
 * Cancels the request that is thinking.
 * @type {AbortController | undefined}
 */
let thinker;

/**
 * The result of a request. One that thinks cancels the one that was thinking.
 * @param {string} op
 * @param {Record<string, any>} [params]
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
function call(op, { bytes, ...params } = {}, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const body = new Blob([JSON.stringify({ op, params }), "\n", bytes ?? ""]);
    if (body.size > MAX_REQUEST_MIB << 20) {
      const message = `the board takes at most ${MAX_REQUEST_MIB} MiB at a time`;
      throw new HostError({ code: "too-large", message });
    }
    const thinks = THINKING.has(op);
    const own = new AbortController();
    if (thinks) {
      thinker?.abort();
      thinker = own;
    }
    const cancel = () => own.abort();
    signal?.addEventListener("abort", cancel);
    own.signal.addEventListener("abort", () => reject(own.signal.reason));

    /** @param {string} line */
    const receive = (line) => {
      if (own.signal.aborted) return;
      const message = JSON.parse(line);
      if ("result" in message) resolve(message.result);
      else if ("error" in message) reject(new HostError(message.error));
      // A fault in the caller's handler must not pass for a lost connection.
      else queueMicrotask(() => own.signal.aborted || onProgress?.(message.progress));
    };
    // This counts only if the answer has not ended with a result or an error.
    const lost = () => reject(new HostError({ code: "offline", message: "the engine cannot be reached" }));
    send(body, thinks, own.signal, receive)
      .then(lost, lost)
      .finally(() => signal?.removeEventListener("abort", cancel));
  });
}

// A browser may keep a page that was left, with its connections and workers.
addEventListener("pagehide", () => thinker?.abort());

/** @returns {Promise<Host>} */
export async function connect() {
  return { about: await call("about"), call };
}
