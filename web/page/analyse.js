// Live analysis: the best moves on the board, and their lines.

import { button, html } from "./dom.js";
import { Job } from "./engine.js";
import { facts } from "./facts.js";
import { compact, moveName, percent, shortValue, t } from "./language.js";
import { at, preview, sideToMove } from "./line.js";
import { redraw } from "./redraw.js";
import { limitOptions, settings } from "./settings.js";
import { currentLine, play } from "./study.js";
import { action, fields, hint, limits, row, setting, terms } from "./widgets.js";

/** @typedef {{move: string, same_as?: string[], win_rate: number | null, mate: number | null}} Valued */
/** @typedef {Valued & {win_rate: number, pv: string[], from_book: boolean}} Candidate */
/** @typedef {{depth: number, nodes: number, time_ms: number, proved: boolean | null, lines: Candidate[]}} Analysis */

/** A move within this of the best one's win rate is shown as nearly as good. */
const NEAR = 0.05;
const MOST_ROWS = 12;

/** @type {Job<Analysis, Analysis>} */
const job = new Job("analyse");
let isOn = false;
let valuesAll = false;
/** @type {string | undefined} The move whose line the mouse shows. */
let hovered;
/** @type {string | undefined} The move whose line a tap has pinned. */
let pinned;

const found = () => job.result ?? job.progress;
const shown = () => found()?.lines.find(({ move }) => move === (hovered ?? pinned));

function search() {
  if (!isOn || !facts() || facts()?.result) return job.stop();
  const scope = valuesAll ? { defend: true } : { lines: Number(settings.lines) };
  job.run({ ...at(currentLine()), options: { ...scope, ...limitOptions(settings.analysisLimit) } });
}

export function toggleAnalysis() {
  isOn = !isOn;
  search();
}

function toggleDefences() {
  valuesAll = !valuesAll;
  isOn ||= valuesAll;
  search();
}

/** The marks of moves, the best of which comes first. @param {Valued[]} moves @returns {import("./goban.js").Mark[]} */
export function valueMarks(moves) {
  const best = moves[0]?.win_rate ?? 1;
  return moves.flatMap((each, n) => {
    const isNear = each.win_rate !== null && best - each.win_rate <= NEAR;
    const style = (each.mate ?? 0) < 0 ? "lost" : n === 0 ? "best" : isNear ? "near" : "";
    const points = [each.move, ...(each.same_as ?? [])].filter((point) => point !== "pass");
    return points.map((point) => ({ point, kind: "value", label: shortValue(each), style }));
  });
}

/** @param {string | undefined} move */
function hover(move) {
  hovered = move;
  redraw();
}

/** @param {Candidate} candidate */
function lineRow(candidate) {
  const { move, pv, from_book } = candidate;
  const pin = () => {
    pinned = pinned === move ? undefined : move;
    redraw();
  };
  const line = button(html("b", { class: "score" }, shortValue(candidate, "%")), pin, {
    class: "line",
    "aria-pressed": String(pinned === move),
  });
  const rest = pv.slice(1).map(moveName).join(" ");
  line.append(html("b", {}, moveName(move)), html("span", {}, from_book ? `${t("fromBook")} ${rest}` : rest));
  line.onpointerenter = (event) => hover(event.pointerType === "mouse" ? move : undefined);
  line.onpointerleave = () => hover(undefined);
  const add = button("+", () => play(pv, undefined, 1), {
    class: "add",
    title: t("addLine"),
    "aria-label": t("addLine"),
  });
  return html("li", { "data-move": move }, line, add);
}

/** @param {Analysis} analysis */
function summary({ depth, nodes, time_ms, proved, lines: [best] }) {
  const isBlack = sideToMove(currentLine()) === "black";
  const black = isBlack ? best.win_rate : 1 - best.win_rate;
  const winner = t(black > 0.5 ? "black" : "white");
  const standing =
    best.mate === null
      ? `${t("black")} ${percent(black)}`
      : t(proved ? "winsProved" : "winsSeen", winner, Math.abs(best.mate));
  const speed = compact(Math.round((1000 * nodes) / Math.max(1, time_ms)));
  return [
    html(
      "p",
      { id: "standing" },
      html("strong", {}, standing),
      html("span", { class: "faint" }, t("effort", depth, compact(nodes), speed)),
    ),
    html("div", { class: "balance" }, html("div", { style: `width: ${percent(black)}` })),
  ];
}

/** @type {import("./tools.js").Tool} */
export const analyse = {
  reset() {
    job.clear();
    hovered = undefined;
    pinned = undefined;
  },
  start: search,
  // With every defence valued the mouse is always on some move, and its line would hide the values.
  hover(point) {
    hovered = valuesAll ? undefined : point;
  },
  overlay() {
    const candidate = shown();
    if (candidate) return { stones: preview(currentLine(), candidate.pv), hasLine: true };
    return { marks: valueMarks(found()?.lines ?? []) };
  },
  panel() {
    const analysis = found();
    const findings = analysis?.lines.length
      ? [
          ...summary(analysis),
          html("ol", { id: "candidates" }, ...analysis.lines.slice(0, MOST_ROWS).map(lineRow)),
        ]
      : [hint(t(job.isRunning ? "thinking" : "analyseHint"))];
    const rows = valuesAll ? MOST_ROWS : Number(settings.lines);
    return [
      row(
        button(t(isOn ? "stopAnalysis" : "startAnalysis"), toggleAnalysis, {
          id: "analysis",
          class: `${isOn ? "" : "primary"} ${job.isRunning ? "busy" : ""}`,
        }),
        action("everyDefence", toggleDefences, { "aria-pressed": String(valuesAll) }),
      ),
      // The room for the lines is kept while a new search has none, so that nothing below jumps.
      html("div", { id: "findings", style: isOn && `--rows: ${rows}` }, ...findings),
      fields(
        setting("lines", t("lines"), terms(["1", "2", "3", "5", "8"]), search),
        setting("analysisLimit", t("limit"), limits("20000", "5s", "60s", "none"), search),
      ),
    ];
  },
};
