// The keyboard.

import { toggleAnalysis } from "./analyse.js";
import { steps } from "./chrome.js";
import { dismiss } from "./notice.js";
import { aim, aimed, moveAim, place } from "./stage.js";
import { goAside, remove } from "./study.js";
import { tool, toolName } from "./tools.js";

/** The beginning of a point's name. */
let typed = "";

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function meaning({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? steps.redo : steps.undo, y: steps.redo }[letter];
  if (altKey) return undefined;
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
  if (arrow && shiftKey) return () => moveAim(arrow[0], arrow[1]);
  if (/^[a-v\d]$/.test(letter)) return () => type(letter);
  if (key === "Enter" && aimed) return enter;
  if (key === "Escape") return cancel;
  const isOnButton = target instanceof Element && target.matches("button:focus-visible");
  if (key === " " && toolName === "analyse" && !isOnButton) return toggleAnalysis;
  if (tool().line?.()) return undefined;
  return {
    Home: steps.first,
    ArrowLeft: steps.back,
    ArrowRight: steps.forward,
    End: steps.last,
    ArrowUp: () => goAside(-1),
    ArrowDown: () => goAside(1),
    Delete: remove,
  }[key];
}

/** @param {string} character */
function type(character) {
  typed = /\d/.test(character) ? typed + character : character;
  aim(/^[a-v][1-9]\d?$/.test(typed) ? typed : undefined);
}

function enter() {
  if (aimed) place(aimed);
  if (typed) aim(undefined);
  typed = "";
}

function cancel() {
  aim(undefined);
  dismiss();
}

/** Whether a key or a paste belongs to a field or a dialog. @param {Event} event */
export const isForField = ({ target }) =>
  target instanceof Element && target.closest("input, textarea, select, dialog[open]") !== null;

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const action = isForField(event) ? undefined : meaning(event);
  if (!action) return;
  event.preventDefault();
  action();
}
