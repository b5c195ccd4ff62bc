// What the rules say of the position on the board. The page itself knows no rules.

import { Job } from "./engine.js";
import { t, term } from "./language.js";
import { at } from "./line.js";
import { report } from "./notice.js";

/** @typedef {{winner: import("./goban.js").Color | null, reason: string}} Outcome */
/** @typedef {{forbidden: Record<string, string>, result: Outcome | null, opening: string | null, five: string[]}} Facts */

/** Why the position cannot be, if a file or a set-up has made such a one. */
export let objection = "";

/** @type {Job<Facts>} */
const job = new Job("position", (error) => {
  const { code, message } = /** @type {{code: string, message: string}} */ (error);
  if (code === "refused") objection = message;
  else report(error);
});

export const facts = () => job.result;

/** Gives nothing if the position cannot be, or another has taken its place. @param {import("./line.js").Line} line */
export function examine(line) {
  objection = "";
  return job.run(at(line));
}

/** @param {Outcome} outcome */
export function outcomeText({ winner, reason }) {
  const verdict = winner ? t("wins", t(winner)) : t("draw");
  return reason ? t("because", verdict, term(reason)) : verdict;
}
