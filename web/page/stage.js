// The board on the page: what it shows, and what a pointer or a key does on it.

import { byId } from "./dom.js";
import { facts, outcomeText } from "./facts.js";
import { coordinates, Goban, pointName } from "./goban.js";
import { t, term } from "./language.js";
import { sideToMove, stonesOf } from "./line.js";
import { tell } from "./notice.js";
import { redraw } from "./redraw.js";
import { settings } from "./settings.js";
import { here, play } from "./study.js";
import { shownLine, tool } from "./tools.js";

/** @import { Mark } from "./goban.js" */

/** @type {Record<string, string>} */
const FOULS = { "double-three": "3·3", "double-four": "4·4", overline: "6+" };

export const goban = new Goban(byId("board"));
/** @type {string | undefined} The point under the mouse. */
let hovered;
/** @type {string | undefined} The point that the keys have chosen. */
export let aimed;

/** Makes a move, or hands it to the tool. @param {string} move */
export function place(move) {
  if (tool().click?.(move) || stonesOf(shownLine()).has(move)) return;
  const result = facts()?.result;
  if (result) tell(outcomeText(result));
  else play([move]);
}

/** @param {string | undefined} point */
export function aim(point) {
  aimed = point && coordinates(point).every((n) => n >= 0 && n < shownLine().size) ? point : undefined;
  redraw();
}

/** @param {number} right @param {number} up */
export function moveAim(right, up) {
  const { size } = shownLine();
  const [column, row] = aimed ? coordinates(aimed) : [(size >> 1) - right, (size >> 1) - up];
  const inside = (/** @type {number} */ n) => Math.max(0, Math.min(size - 1, n));
  aim(pointName(inside(column + right), inside(row + up)));
}

/** @param {string | undefined} point */
function hover(point) {
  if (point === hovered) return;
  hovered = point;
  tool().hover?.(point);
  drawStage();
}

goban.element.onclick = (event) => {
  const point = goban.pointAt(event);
  aim(undefined);
  if (point) place(point);
};
goban.element.onpointermove = (event) =>
  hover(event.pointerType === "mouse" ? goban.pointAt(event) : undefined);
goban.element.onpointerleave = () => hover(undefined);

/** The record's labels, and a dot for each move of a branching. @returns {Mark[]} */
function recordMarks() {
  const { note, children } = here.node;
  const branches = children.length > 1 ? children.filter(({ move }) => move !== "pass") : [];
  return [
    ...branches.map(({ move }) => /** @type {Mark} */ ({ point: move, kind: "label", style: "branch" })),
    ...Object.entries(note?.labels ?? {}).map(
      ([point, label]) =>
        /** @type {Mark} */ ({ point, kind: "label", label: [...label].slice(0, 4).join("") }),
    ),
  ];
}

export function drawStage() {
  const line = shownLine();
  const { stones: extra = [], marks: own = [], hasLine } = tool().overlay?.() ?? {};
  const stones = stonesOf(line);
  if (hasLine || settings.numbers !== "on") for (const stone of stones.values()) stone.label = "";
  const last = line.moves.at(-1) ?? "";
  const isFive = facts()?.result?.reason === "five";
  const ringed = hasLine || !stones.has(last) ? [] : isFive ? (facts()?.five ?? []) : [last];
  for (const stone of extra) stones.set(stone.point, stone);

  const fouls = hasLine ? {} : (facts()?.forbidden ?? {});
  const valued = new Set(own.flatMap(({ point, kind }) => (kind === "value" ? [point] : [])));
  /** @type {Mark[]} */
  const marks = (tool().line?.() || hasLine ? [] : recordMarks()).filter(({ point }) => !valued.has(point));
  for (const point of ringed) marks.push({ point, kind: "ring", style: isFive ? "five" : "" });
  for (const [point, foul] of Object.entries(fouls)) {
    if (!valued.has(point)) marks.push({ point, kind: "forbidden", note: FOULS[foul] });
  }
  marks.push(...own);
  if (aimed) marks.push({ point: aimed, kind: "cursor" });

  const isFree = hovered && !stones.has(hovered) && !facts()?.result && !tool().line?.();
  const ghost = hovered && isFree ? [{ point: hovered, color: sideToMove(line), style: "ghost" }] : [];
  goban.draw(line.size, [...stones.values(), ...ghost], marks);
  goban.element.ariaLabel = t("board");
  byId("stage").title = hovered && fouls[hovered] ? t("forbidden", hovered, term(fouls[hovered])) : "";
}
