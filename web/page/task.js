// The kinds of win that can be asked for: `vcf`, `vct`, `any`, or the number of stones within which five must be made.

import { t, term } from "./language.js";

const KINDS = ["vcf", "vct", "any", "3", "4", "5", "6"];

/** The words with which a puzzle's comment states its task. @type {Record<string, string>} */
const STATED = {
  "Win by continuous fours (VCF).": "vcf",
  "Win by continuous threats (VCT).": "vct",
  "Win.": "any",
};

/** @param {string} kind */
export const kindName = (kind) => (Number(kind) ? t("within", kind) : term(kind));

/** The usual kinds, and the one that is chosen. @param {string} chosen @returns {[string, string][]} */
export const kindChoices = (chosen) => [...new Set([...KINDS, chosen])].map((kind) => [kind, kindName(kind)]);

/** The solver's options, once the attacker has placed this many `stones`. @param {string} kind */
export function kindOptions(kind, stones = 0) {
  return Number(kind) ? { threats: "any", within: Math.max(0, Number(kind) - stones) } : { threats: kind };
}

/** The kind of win that the first line of a comment asks for, if it asks for one. @returns {string | undefined} */
export function statedKind(comment = "") {
  const [line] = comment.split("\n");
  return Object.hasOwn(STATED, line)
    ? STATED[line]
    : line.match(/^Make five within ([1-9]\d?) stones\.$/)?.[1];
}
