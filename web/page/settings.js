// The user's choices, kept in the browser.

import { redraw } from "./redraw.js";

const KEY = "kagetsu-settings";
const DEFAULTS = {
  language: navigator.language.slice(0, 2),
  theme: "light dark",
  numbers: "on",
  lines: "3",
  analysisLimit: "60s",
  solveKind: "vct",
  solveFor: "",
  solveLimit: "60s",
  playColor: "black",
  playOpening: "none",
  playStrength: "50",
  playLimit: "1s",
  reviewLimit: "0.2s",
  tableRule: "soosyrv-8",
};

/** @typedef {keyof typeof DEFAULTS} Setting */
/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS };

export function loadSettings() {
  Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
}

/** @param {Setting} name @param {string} value */
export function set(name, value) {
  settings[name] = value;
  redraw();
  localStorage.setItem(KEY, JSON.stringify(settings));
}

/** The engine's options for a limit: `2s`, a number of nodes, or `none`. @param {string} limit */
export function limitOptions(limit) {
  if (limit === "none") return { infinite: true };
  return limit.endsWith("s") ? { time_ms: 1000 * Number.parseFloat(limit) } : { nodes: Number(limit) };
}
