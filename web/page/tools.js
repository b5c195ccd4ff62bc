// Which of the tools beside the board is in use.

import { redraw } from "./redraw.js";
import { keep } from "./store.js";
import { currentLine } from "./study.js";

/** @typedef {"analyse" | "solve" | "play" | "review" | "practise" | "book" | "setup"} ToolName */
/** `hasLine` says that the stones are a numbered line, so the game's own numbers give way.
 * @typedef {{stones?: import("./goban.js").Stone[], marks?: import("./goban.js").Mark[], hasLine?: boolean}} Overlay */
/**
 * @typedef {object} Tool
 * @property {() => import("./dom.js").Child[]} panel
 * @property {() => Overlay} [overlay] What it adds to the board.
 * @property {() => import("./line.js").Line | undefined} [line] A position of its own, in place of the game's.
 * @property {() => void} [reset] The position has changed, or the tool is put away: what it found is void.
 * @property {(facts: import("./facts.js").Facts) => void} [start] The rules have accepted the new position.
 * @property {() => void} [leave] The tool is put away.
 * @property {(move: string) => boolean} [click] Whether it took the move, which otherwise goes into the game.
 * @property {(point: string | undefined) => void} [hover]
 * @property {() => boolean} [undo] Whether it had something of its own to undo.
 */

/** @type {Partial<Record<ToolName, Tool>>} */
const tools = {};
/** @type {ToolName} */
export let toolName = "analyse";

/** @param {Record<ToolName, Tool>} all @param {ToolName} first */
export function installTools(all, first) {
  Object.assign(tools, all);
  toolName = first;
}

export const tool = () => /** @type {Tool} */ (tools[toolName]);

/** The position on the board. */
export const shownLine = () => tool().line?.() ?? currentLine();

/** @param {ToolName} name */
export function useTool(name) {
  if (name === toolName) return;
  tool().reset?.();
  tool().leave?.();
  toolName = name;
  keep("tool", () => toolName);
  redraw();
}
