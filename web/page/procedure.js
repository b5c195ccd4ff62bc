// The steps of an opening rule, as the user takes them on the board.

import { button } from "./dom.js";
import { moveName, t } from "./language.js";
import { other } from "./line.js";
import { action, hint, row, verdict } from "./widgets.js";

/** @import { Color, Mark, Stone } from "./goban.js" */
/** @import { State, Turn } from "./play.js" */
/** `points` are those where the next stone may go.
 * @typedef {{holds: Color, task: "place" | "declare" | "swap" | "swap-or-place" | "swap-or-offer" | "offer" | "keep",
 *   count: number, allows_swap: boolean, points: string[]}} Step */

/** Where more points than this are allowed, they are not lit. */
const MOST_LIT = 81;

/** @param {Step} step */
const takesSeveral = ({ task }) => ["swap-or-place", "swap-or-offer", "offer"].includes(task);

/** A turn in words. @param {Turn} turn */
export function actionText({ move, action: word = "" }) {
  if (move) return moveName(move);
  const [verb, rest = ""] = word.split(":");
  const points = (word.match(/[a-v]\d+/g) ?? []).join(" ");
  if (verb === "swap" || verb === "stay") return t(verb === "swap" ? "didSwap" : "didStay");
  if (verb === "declare") return t("didDeclare", rest);
  return t(verb === "offer" ? "didOffer" : verb === "keep" ? "didKeep" : "didPlace", points);
}

/** What a click means: a whole action, or another choice of points. @param {Step} step @param {string[]} picks @param {string} point
 * @returns {{word?: string, picks?: string[]}} */
export function picksAction(step, picks, point) {
  if (point === "pass") return {};
  if (step.task === "place") return { word: point };
  if (step.task === "keep") return { word: `keep:${point}` };
  if (!takesSeveral(step)) return {};
  if (picks.includes(point)) return { picks: picks.filter((each) => each !== point) };
  // An offer goes to the referee even so, to be refused with its reason.
  const mayGo = step.task !== "swap-or-place" || step.points.includes(point);
  return picks.length < step.count && mayGo ? { picks: [...picks, point] } : {};
}

/** @param {State} state @param {Step} step @param {string[]} picks @param {(word: string) => void} take */
export function procedurePanel(state, step, picks, take) {
  const { task, count, holds } = step;
  const numbers = task === "declare" ? Array.from({ length: count }, (_, n) => String(n + 1)) : [];
  const word = task === "swap-or-place" ? picks.join("") : `offer:${picks.join(",")}`;
  return [
    verdict("", t(`task-${task}`, task === "place" ? t(state.to_move) : count)),
    task !== "place" &&
      task !== "keep" &&
      row(
        step.allows_swap && button(t("swapTo", t(other(holds))), () => take("swap"), { id: "swap" }),
        step.allows_swap && button(t("stayAs", t(holds)), () => take("stay"), { id: "stay" }),
        ...numbers.map((number) =>
          button(number, () => take(`declare:${number}`), { id: `declare-${number}` }),
        ),
        takesSeveral(step) &&
          action("confirm", () => take(word), { class: "primary", disabled: picks.length < count }),
      ),
    takesSeveral(step) && hint(t("picked", picks.length, count)),
  ];
}

/** The offers, the points picked, and where a stone may go. @param {State} state @param {string[]} picks
 * @returns {{stones: Stone[], marks: Mark[]}} */
export function procedureOverlay({ step, offers, to_move, engines_turn }, picks) {
  if (!step) return { stones: [], marks: [] };
  const lit = !engines_turn && step.task === "place" && step.points.length <= MOST_LIT ? step.points : [];
  return {
    stones: (step.task === "keep" ? offers : picks).map((point, n) => ({
      point,
      color: step.task === "swap-or-place" && n === 1 ? other(to_move) : to_move,
      label: step.task === "swap-or-place" ? "" : String.fromCharCode(65 + (n % 26)),
      style: "offer",
    })),
    marks: lit.map((point) => ({ point, kind: "zone" })),
  };
}
