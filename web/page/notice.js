// The one message that floats over the page: an error, a file's warnings, or word that something was done.

import { button, byId, fill, html } from "./dom.js";
import { t, term } from "./language.js";

const BRIEF_MS = 3000;
const MOST_DETAILS = 5;
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  fill(byId("notice"));
}

/** It stays until it is closed. @param {string} heading @param {string[]} details @param {HTMLElement} [action] */
export function warn(heading, details = [], action = undefined) {
  dismiss();
  const lines = details.slice(0, MOST_DETAILS);
  if (details.length > MOST_DETAILS) lines.push(t("andMore", details.length - MOST_DETAILS));
  byId("notice").className = "trouble";
  fill(
    byId("notice"),
    html("div", {}, html("strong", {}, heading), ...lines.map((line) => html("p", {}, line))),
    action,
    button("✕", dismiss, { "aria-label": t("close"), id: "dismiss" }),
  );
}

/** It goes by itself. @param {string} text */
export function tell(text) {
  dismiss();
  byId("notice").className = "";
  fill(byId("notice"), text);
  timer = setTimeout(dismiss, BRIEF_MS);
}

/** Shows why a call to the engine failed. A cancelled call is no failure. @param {unknown} error */
export function report(error, refusal = t("refused")) {
  const { name, code, message } = /** @type {Error & {code?: unknown}} */ (error);
  if (name === "AbortError") return;
  if (typeof code !== "string" || code === "refused") return warn(refusal, [message]);
  const retry = () => {
    dismiss();
    dispatchEvent(new Event("retry"));
  };
  const mayPass = ["offline", "interrupted", "crashed"].includes(code);
  warn(
    term(code),
    code === "offline" ? [] : [message],
    mayPass ? button(t("retry"), retry, { id: "retry" }) : undefined,
  );
}
