// The review of a game: its graph, its mistakes and their better lines.

import { button, byId, html } from "./dom.js";
import { Job } from "./engine.js";
import { download } from "./files.js";
import { Graph } from "./graph.js";
import { moveName, percent, t, term } from "./language.js";
import { other, startsWith } from "./line.js";
import { warn } from "./notice.js";
import { beginPractice } from "./practise.js";
import { actionText } from "./procedure.js";
import { limitOptions, settings } from "./settings.js";
import { currentLine, here, keepTrees, play } from "./study.js";
import { toolName } from "./tools.js";
import { endOf, pathTo, plainGame } from "./tree.js";
import { action, dot, fields, hint, limits, row, setting, verdict } from "./widgets.js";

/** @import { Color } from "./goban.js" */
/** @typedef {{kind: string, line: string[]}} Win */
/** @typedef {{fault: string | null, deciding: boolean, win_rate: number, best: string, best_win_rate: number}} Judged */
/** @typedef {Judged & {number: number, color: Color, move: string, pv: string[], judged: boolean, foul: string | null,
 *   missed_win: Win | null, allowed_win: Win | null, steps: (Judged & {action: string, final_color: Color})[]}} ReviewedMove */
/** @typedef {{start_win_rate: number, moves: ReviewedMove[], warnings: {message: string}[], sgf: string, html: string}} Review */

/** @type {Record<string, string>} From the mildest. */
export const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
/** The most moves of a better line that is no forced win. */
const LINE_MOVES = 10;

/** @type {Job<Review, {done: number, total: number}>} */
const job = new Job("review");
const graph = new Graph(byId("graph"), (ply) => goToPly(ply));

const movesOf = () => here.tree.extras.review?.moves.map(({ move }) => move) ?? [];
/** @param {number} ply */
const goToPly = (ply) => play(movesOf().slice(0, ply), here.tree.root);
/** @param {ReviewedMove} move */
const decides = (move) => move.deciding || move.steps.some((step) => step.deciding);
/** @param {ReviewedMove} move */
const label = ({ number, move, fault }) => `${number}. ${moveName(move)}${fault ? FAULT_SIGNS[fault] : ""}`;

/** The CSS class of a move that deserves a look. @param {ReviewedMove} move */
function level(move) {
  const faults = [move, ...move.steps].map(({ fault }) => fault);
  const isNotable = move.missed_win || move.allowed_win || move.foul || decides(move);
  return (
    Object.keys(FAULT_SIGNS).findLast((fault) => faults.includes(fault)) ?? (isNotable ? "notable" : null)
  );
}

/** The review's moves, as far as these follow the game that was reviewed. @param {string[]} moves */
export function reviewedMoves(moves) {
  const all = here.tree.extras.review?.moves ?? [];
  const parting = all.findIndex(({ move }, n) => move !== moves[n]);
  return parting < 0 ? all : all.slice(0, parting);
}

/** The review of the move on the board, if that is a move of the game. */
function current() {
  const { moves } = currentLine();
  return reviewedMoves(moves)[moves.length - 1];
}

async function run() {
  const { tree, node } = here;
  const end = endOf(node);
  const game = plainGame(tree.head, tree.lineTo(end).moves);
  for (const [n, { note }] of [tree.root, ...pathTo(end)].entries()) if (note) game.notes[n] = note;
  const review = await job.run({ game, options: limitOptions(settings.reviewLimit) });
  if (!review) return;
  tree.extras.review = review;
  keepTrees();
  if (review.warnings.length > 0)
    warn(
      t("doubts"),
      review.warnings.map(({ message }) => message),
    );
}

/** @param {ReviewedMove[]} missed */
function practiseMissed(missed) {
  const puzzles = missed.map((move) => ({
    line: { ...currentLine(), moves: movesOf().slice(0, move.number - 1) },
    title: t("insteadOf", label(move)),
  }));
  beginPractice(puzzles, missed.some(({ missed_win }) => missed_win?.kind === "search") ? "any" : "vct");
}

/** @param {ReviewedMove} move */
function remarks(move) {
  const { color, fault, foul, missed_win, allowed_win } = move;
  const steps = move.steps.map((step) => {
    const taken = t("stepTaken", t(step.final_color), actionText(step), percent(step.win_rate));
    const better = actionText({ action: step.best });
    return step.fault
      ? `${taken} ${t("stepBetter", term(step.fault), better, percent(step.best_win_rate))}`
      : taken;
  });
  return [
    !move.judged && t("notJudged"),
    fault && t("falls", term(fault), t(color), percent(move.best_win_rate), percent(move.win_rate)),
    foul && t("forbidden", move.move, term(foul)),
    missed_win && t("missed", t(color), term(missed_win.kind)),
    allowed_win && t("allowed", t(other(color)), term(allowed_win.kind)),
    ...steps,
    decides(move) && t("decides"),
  ].filter(Boolean);
}

/** @param {ReviewedMove} move */
const blackRate = ({ color, win_rate }) => (color === "black" ? win_rate : 1 - win_rate);

/** @param {ReviewedMove} move */
function card(move) {
  const better = move.missed_win?.line ?? move.pv.slice(0, LINE_MOVES);
  const punishment = move.allowed_win?.line;
  const showBetter = () => play(better, here.node.parent ?? undefined, 1);
  return html(
    "div",
    { id: "remark", class: level(move) },
    html(
      "h2",
      {},
      label(move),
      html("span", { class: "faint" }, `${t("black")} ${percent(blackRate(move))}`),
    ),
    html("p", {}, remarks(move).join(" ")),
    row(
      move.judged &&
        better[0] !== move.move &&
        button(t("better", moveName(better[0])), showBetter, { id: "better" }),
      punishment && action("showWin", () => play(punishment, undefined, 1)),
    ),
  );
}

/** @param {Review} review @param {Color} color */
function tally({ moves }, color) {
  const faults = moves.flatMap((move) => [
    move.color === color && move.fault,
    ...move.steps.map((step) => step.final_color === color && step.fault),
  ]);
  const counts = Object.keys(FAULT_SIGNS).map((fault) =>
    html("span", { class: fault }, `${term(fault)} ${faults.filter((each) => each === fault).length}`),
  );
  return html("p", { class: "tally" }, html("b", {}, dot(color), t(color)), ...counts);
}

/** @param {Review} review */
function findings(review) {
  const move = current();
  const { moves } = currentLine();
  const marked = review.moves.filter(level).map((each) =>
    button(decides(each) ? t("deciding", label(each)) : label(each), () => goToPly(each.number), {
      class: `${level(each)} ${decides(each) ? "deciding" : ""}`,
      "aria-pressed": String(each === move),
    }),
  );
  const missed = review.moves.filter(({ missed_win }) => missed_win);
  const back = () => goToPly(reviewedMoves(moves).length + 1);
  return [
    marked.length > 0 ? html("div", { id: "marked" }, ...marked) : hint(t("noMistakes")),
    move ? card(move) : !startsWith(movesOf(), moves) && row(action("resume", back)),
    tally(review, "black"),
    tally(review, "white"),
    row(
      missed.length > 0 && action("practiseMissed", () => practiseMissed(missed)),
      action("savePage", () => download("review.html", review.html)),
      action("saveNotes", () => download("review.sgf", review.sgf)),
    ),
  ];
}

export function drawGraph() {
  const review = toolName === "review" && !job.isRunning ? here.tree.extras.review : undefined;
  byId("graph").toggleAttribute("hidden", !review);
  byId("graph").ariaLabel = t("graph");
  if (!review) return;
  const spots = review.moves.map((move) => ({ rate: blackRate(move), level: level(move) }));
  graph.draw(
    [{ rate: review.start_win_rate, level: null }, ...spots],
    reviewedMoves(currentLine().moves).length,
  );
}

/** @type {import("./tools.js").Tool} */
export const reviewTool = {
  leave: () => job.clear(),
  overlay() {
    const move = current();
    if (!move || !level(move) || move.move === "pass") return {};
    const better = move.missed_win?.line[0] ?? move.best;
    /** @type {import("./goban.js").Mark[]} */
    const marks = [{ point: move.move, kind: "ring", style: level(move) ?? "" }];
    if (better !== move.move && better !== "pass") marks.push({ point: better, kind: "better" });
    return { marks };
  },
  panel() {
    if (job.isRunning) {
      const { done, total } = job.progress ?? {};
      return [
        verdict("busy", t("reviewing")),
        html("progress", { value: done, max: total }),
        row(action("stop", () => job.stop())),
      ];
    }
    const { review } = here.tree.extras;
    const isEmpty = here.tree.root.children.length === 0;
    return [
      ...(review ? findings(review) : [hint(t("reviewHint"))]),
      fields(
        action(review ? "reviewAgain" : "startReview", run, {
          class: !review && "primary",
          disabled: isEmpty,
        }),
        setting("reviewLimit", t("perMove"), limits("3000", "0.2s", "1s", "5s")),
      ),
    ];
  },
};
