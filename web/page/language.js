// Words and numbers in the user's language.

import { settings } from "./settings.js";
import { STRINGS } from "./strings.js";

/** In the order of the table's columns. */
export const LANGUAGES = { en: "English", zh: "中文", ja: "日本語" };

/** @typedef {keyof typeof STRINGS} Key */

export const language = () => (settings.language in LANGUAGES ? settings.language : "en");

/** A string of the table, with `{0}` and so on filled in. @param {Key} key @param {(string | number)[]} values */
export function t(key, ...values) {
  const text = STRINGS[key][Object.keys(LANGUAGES).indexOf(language())];
  return text.replace(/\{(\d)\}/g, (_, n) => String(values[n]));
}

/** A name that the engine gives, translated if the table has it. @param {string} name */
export const term = (name) => (Object.hasOwn(STRINGS, name) ? t(/** @type {Key} */ (name)) : name);

/** @param {string} move */
export const moveName = (move) => (move === "pass" ? t("pass") : move);

/** @param {number} rate */
export const percent = (rate) => `${Math.round(100 * rate)}%`;

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
/** @param {number} count */
export const compact = (count) => COMPACT.format(count);

/** A move's value in a few characters: `62`, `W7` for a win in 7 plies, or `L6`.
 * @param {{win_rate: number | null, mate: number | null}} value */
export function shortValue({ win_rate, mate }, unit = "") {
  if (mate !== null) return mate > 0 ? `W${mate}` : `L${-mate}`;
  return win_rate === null ? "" : `${Math.round(100 * win_rate)}${unit}`;
}
