// Runs the WebAssembly binding, one request at a time.

import init, { answer } from "./kagetsu_web.js";

/** @typedef {{body: Blob, permit: string}} Job */
/** @typedef {{line?: string, state?: "answered" | "broken"}} News */

/** How often a search looks whether it is cancelled, in milliseconds. */
const POLL = 40;

const ready = init();

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @param {string} url */
function isRevoked(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @param {Job} job */
function run({ body, permit }) {
  let [due, cancelled] = [0, false];
  const caller = {
    send: (/** @type {string} */ line) => tell({ line }),
    isCancelled() {
      if (!cancelled && Date.now() >= due) {
        cancelled = isRevoked(permit);
        due = Date.now() + POLL;
      }
      return cancelled;
    },
  };
  const request = new Uint8Array(new FileReaderSync().readAsArrayBuffer(body));
  tell({ line: answer(request, caller), state: "answered" });
}

/**
 * @param {import("../host/host.js").Code} code
 * @param {string} message
 */
const fail = (code, message) => tell({ line: JSON.stringify({ error: { code, message } }), state: "broken" });

self.onmessage = (/** @type {MessageEvent<Job>} */ { data }) => {
  ready
    .then(
      () => run(data),
      (cause) => fail("offline", `the engine did not load: ${cause}`),
    )
    .catch((cause) => fail("crashed", `the engine failed, and starts anew: ${cause}`));
};
