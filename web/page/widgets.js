// The controls that the panels are made of.

import { button, html, svg } from "./dom.js";
import { t, term } from "./language.js";
import { set, settings } from "./settings.js";

/** @import { Attributes, Child } from "./dom.js" */
/** A value and its label. @typedef {[string, string]} Choice */

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 6l7 6-7 6",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  new: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4.5a2.5 2.5 0 1 0 .01 0M8 14.5a2.5 2.5 0 1 0 .01 0",
};

/** @param {keyof typeof ICONS} name @param {() => unknown} action */
export function iconButton(name, action, isEnabled = true) {
  const element = button(
    svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] })),
    action,
    {
      id: name,
      title: t(name),
      "aria-label": t(name),
      disabled: !isEnabled,
    },
  );
  element.append(html("span", {}, t(name)));
  return element;
}

/** A button whose id is the key of its label. @param {import("./language.js").Key} key @param {() => unknown} act @param {Attributes} attributes */
export const action = (key, act, attributes = {}) => button(t(key), act, { id: key, ...attributes });

/** @param {Child[]} children */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @param {Child[]} children */
export const fields = (...children) => html("div", { class: "fields" }, ...children);

/** @param {string} text */
export const hint = (text) => html("p", { class: "faint" }, text);

/** @param {import("./goban.js").Color} color */
export const dot = (color) => html("span", { class: `dot ${color}` });

/** The main thing that a panel has to say. @param {string} style @param {Child[]} children */
export const verdict = (style, ...children) => html("p", { id: "verdict", class: style }, ...children);

/** @param {string} label @param {Child} control */
export const field = (label, control) => html("label", {}, html("span", {}, label), control);

/** @param {string} id @param {Choice[]} choices @param {string} value @param {(value: string) => void} change */
export function select(id, choices, value, change = () => {}) {
  const options = choices.map(([each, label]) =>
    html("option", { value: each, selected: each === value }, label),
  );
  const element = html("select", { id }, ...options);
  element.onchange = (event) => change(valueIn(event));
  return element;
}

/** @param {Event} event */
export const valueIn = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {import("./settings.js").Setting} name @param {string} label @param {Choice[]} choices */
export function setting(name, label, choices, changed = () => {}) {
  const change = (/** @type {string} */ value) => {
    set(name, value);
    changed();
  };
  return field(label, select(name, choices, settings[name], change));
}

/** @param {string[]} names @returns {Choice[]} */
export const terms = (names) => names.map((name) => [name, term(name)]);

/** @param {string[]} values As `limitOptions` reads them. @returns {Choice[]} */
export const limits = (...values) =>
  values.map((value) => {
    if (value.endsWith("s")) return [value, t("seconds", Number.parseFloat(value))];
    return [value, t(value === "none" ? "noLimit" : "glance")];
  });

/** Steps through a list, or goes to an item by its number. @param {string} id @param {number} index @param {number} count @param {(index: number) => void} choose */
export function pager(id, index, count, choose) {
  const number = html("input", {
    id,
    type: "number",
    min: 1,
    max: count,
    value: index + 1,
    "aria-label": t("number"),
  });
  number.onchange = (event) => choose(Math.min(count, Math.max(1, Math.round(Number(valueIn(event))))) - 1);
  return html(
    "div",
    { class: "pager" },
    button("‹", () => choose(index - 1), {
      id: `${id}-previous`,
      "aria-label": t("previous"),
      disabled: index === 0,
    }),
    number,
    html("span", { class: "faint" }, `/ ${count}`),
    button("›", () => choose(index + 1), {
      id: `${id}-next`,
      "aria-label": t("next"),
      disabled: index + 1 === count,
    }),
  );
}
