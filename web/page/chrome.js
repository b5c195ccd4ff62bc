// What surrounds the board: the status, the menu, the step buttons and the tabs.

import { newDialog, openDialog, saveDialog, settingsDialog } from "./dialogs.js";
import { button, byId, html } from "./dom.js";
import { facts, objection, outcomeText } from "./facts.js";
import { language, t, term } from "./language.js";
import { sideToMove } from "./line.js";
import { patch } from "./patch.js";
import { settings } from "./settings.js";
import { canRedo, canUndo, go, here, redo, undo } from "./study.js";
import { shownLine, tool, toolName, useTool } from "./tools.js";
import { endOf } from "./tree.js";
import { dot, iconButton } from "./widgets.js";

const TABS = /** @type {const} */ (["analyse", "solve", "play", "review", "practise", "book"]);

export const steps = {
  first: () => go(here.tree.root),
  back: () => go(here.node.parent),
  forward: () => go(here.node.children[0]),
  last: () => go(endOf(here.node)),
  undo: () => tool().undo?.() || tool().line?.() || undo(),
  redo: () => tool().line?.() || redo(),
};

function status() {
  if (objection) return [html("strong", { class: "objection", title: objection }, objection)];
  const line = shownLine();
  const { result, opening } = facts() ?? {};
  const color = result ? result.winner : sideToMove(line);
  const details = [`${term(line.rule)} ${line.size}×${line.size}`, opening].filter(Boolean).join(" · ");
  return [
    html("strong", {}, color && dot(color), result ? outcomeText(result) : t("toMove", t(sideToMove(line)))),
    html("span", { class: "faint" }, details),
  ];
}

/** What the buttons were last drawn from, by the element that holds them. */
const drawn = new Map();

/** Draws buttons only if their state or the language has changed.
 * @param {string} id @param {unknown} state @param {() => HTMLElement[]} buttons */
function drawButtons(id, state, buttons) {
  const key = JSON.stringify([language(), state]);
  if (drawn.get(id) !== key) patch(byId(id), ...buttons());
  drawn.set(id, key);
}

export function drawChrome() {
  // Setting it, even to the same value, can have the whole page styled anew.
  if (document.documentElement.lang !== language()) document.documentElement.lang = language();
  document.documentElement.style.colorScheme = settings.theme;
  patch(byId("status"), ...status());
  drawButtons("menu", null, () => [
    iconButton("new", newDialog),
    iconButton("open", openDialog),
    iconButton("save", saveDialog),
    iconButton("settings", settingsDialog),
  ]);
  const isInGame = !tool().line?.();
  const can = {
    undo: isInGame && canUndo(),
    back: isInGame && here.node.parent !== null,
    forward: isInGame && here.node.children.length > 0,
    redo: isInGame && canRedo(),
  };
  drawButtons("steps", can, () => [
    iconButton("undo", steps.undo, can.undo),
    iconButton("first", steps.first, can.back),
    iconButton("back", steps.back, can.back),
    iconButton("forward", steps.forward, can.forward),
    iconButton("last", steps.last, can.forward),
    iconButton("redo", steps.redo, can.redo),
  ]);
  drawButtons("tabs", toolName, () =>
    TABS.map((name) =>
      button(t(name), () => useTool(name), {
        id: `tab-${name}`,
        role: "tab",
        "aria-selected": String(name === toolName),
      }),
    ),
  );
}
