// Puzzles. The solver judges each move, so any win counts, and it answers with the longest defence.

import { html } from "./dom.js";
import { Job } from "./engine.js";
import { facts } from "./facts.js";
import { chooseFile, read, show } from "./files.js";
import { moveName, t, term } from "./language.js";
import { at, isSetUp, sideToMove, stonesOf } from "./line.js";
import { tell } from "./notice.js";
import { redraw } from "./redraw.js";
import { keep } from "./store.js";
import { allGames, currentLine } from "./study.js";
import { kindChoices, kindName, kindOptions, statedKind } from "./task.js";
import { useTool } from "./tools.js";
import { endOf, plainGame, Tree } from "./tree.js";
import { action, dot, field, fields, hint, pager, row, select, verdict } from "./widgets.js";

/** `kind` is the win that its file asks for. @typedef {{line: import("./line.js").Line, title: string, kind?: string}} Puzzle */
/** `kind` and `moves` are those of the attempt under way, and `usual` is the kind for puzzles that state none.
 * @typedef {{index: number, kind: string, usual: string, moves: string[], solved: number[]}} Attempt */

const JUDGE_MS = 10_000;

/** @type {Puzzle[]} */
let puzzles = [];
/** @type {Attempt} */
let attempt = { index: 0, kind: "vct", usual: "vct", moves: [], solved: [] };
/** @type {Job<import("./solve.js").Judgement>} */
const judge = new Job("judge");
let showsHint = false;

/** @param {{puzzles?: Puzzle[], attempt?: Attempt}} kept */
export function restorePractice(kept) {
  puzzles = kept.puzzles ?? puzzles;
  attempt = kept.attempt ?? attempt;
}

const attacker = () => sideToMove(puzzles[attempt.index].line);
const isOwnTurn = () => attempt.moves.length % 2 === 0;

function line() {
  const start = puzzles[attempt.index]?.line;
  return start && { ...start, moves: [...start.moves, ...attempt.moves] };
}

/** @param {Partial<Attempt>} change */
function update(change) {
  attempt = { ...attempt, ...change };
  keep("attempt", () => attempt);
  redraw();
}

/** @param {number} index */
function choose(index) {
  update({ index, kind: puzzles[index]?.kind ?? attempt.usual, moves: [] });
}

/** @param {Puzzle[]} list @param {string} usual */
export function beginPractice(list, usual = attempt.usual) {
  puzzles = list;
  keep("puzzles", () => puzzles);
  update({ usual, solved: [] });
  choose(0);
  useTool("practise");
}

/** A set-up is the puzzle, and its moves are the answer. Of a list of moves, the end is. @param {import("./tree.js").Game} game */
function puzzleOf(game) {
  const tree = new Tree(game);
  const comment = tree.root.note?.comment;
  const title = [game.info.title, comment].filter(Boolean).join("\n");
  return {
    line: tree.lineTo(isSetUp(game.setup) ? tree.root : endOf(tree.root)),
    title,
    kind: statedKind(comment),
  };
}

/** @param {File | string} source */
export async function loadPuzzles(source) {
  const games = await read(source);
  if (games) beginPractice(games.map(puzzleOf));
}

async function assess() {
  const [position, result] = [line(), facts()?.result];
  if (!position) return;
  if (result) {
    const isSolved = result.winner === attacker() && attempt.moves.length > 0;
    if (isSolved) update({ solved: [...new Set([...attempt.solved, attempt.index])] });
    return;
  }
  const stones = Math.ceil(attempt.moves.length / 2);
  const options = { ...kindOptions(attempt.kind, stones), for: attacker(), time_ms: JUDGE_MS };
  const judgement = await judge.run({ ...at(position), options });
  if (!isOwnTurn() && judgement?.verdict === "win" && judgement.reply) {
    update({ moves: [...attempt.moves, judgement.reply] });
  }
}

function takeBack() {
  update({ moves: attempt.moves.slice(0, isOwnTurn() ? -2 : -1) });
  return puzzles.length > 0;
}

function said() {
  const [result, judged] = [facts()?.result, judge.result?.verdict];
  if (result)
    return result.winner === attacker() ? verdict("good", t("solved")) : verdict("bad", t("lostIt"));
  if (!isOwnTurn()) {
    if (judged === "none") return verdict("bad", t("wrong", moveName(attempt.moves.at(-1) ?? "")));
    return judged === "unknown" ? verdict("", t("unsure")) : verdict("busy", t("thinking"));
  }
  if (attempt.moves.length > 0) return verdict("good", t("right"));
  if (judged === "none") return verdict("bad", t("noWin", t(attacker()), kindName(attempt.kind)));
  return verdict("", dot(attacker()), t("toWin", t(attacker())));
}

function showHint() {
  showsHint = true;
  redraw();
}

/** @param {string} kind */
function changeKind(kind) {
  update(puzzles[attempt.index].kind ? { kind } : { kind, usual: kind });
  assess();
}

function analyseIt() {
  const position = line();
  if (position) show([plainGame(position, position.moves)]);
}

const openPuzzles = () => chooseFile(loadPuzzles);

function invitation() {
  const games = () => beginPractice(allGames().map(puzzleOf));
  const position = () => beginPractice([{ line: currentLine(), title: "" }]);
  return [
    row(
      action("openPuzzles", openPuzzles, { class: "primary" }),
      action("thisPosition", position),
      action("openGames", games),
    ),
    hint(t("practiseHint")),
  ];
}

/** @type {import("./tools.js").Tool} */
export const practise = {
  line,
  reset() {
    judge.clear();
    showsHint = false;
  },
  start: assess,
  undo: takeBack,
  click(move) {
    const position = line();
    if (!position) return false;
    const foul = attacker() === "black" && facts()?.forbidden[move];
    if (foul) tell(t("forbidden", move, term(foul)));
    else if (isOwnTurn() && !facts()?.result && !stonesOf(position).has(move))
      update({ moves: [...attempt.moves, move] });
    return true;
  },
  overlay() {
    const point = showsHint && judge.result?.reply;
    return { marks: point && point !== "pass" ? [{ point, kind: "better" }] : [] };
  },
  panel() {
    if (puzzles.length === 0) return invitation();
    const { index, kind, moves, solved } = attempt;
    const isDone = Boolean(facts()?.result) && solved.includes(index) && index + 1 < puzzles.length;
    return [
      said(),
      row(
        isDone
          ? action("nextPuzzle", () => choose(index + 1), { class: "primary" })
          : action("hint", showHint, { disabled: !isOwnTurn() || judge.result?.verdict !== "win" }),
        action("takeBack", takeBack, { disabled: moves.length === 0 }),
        action("analyse", analyseIt),
      ),
      row(
        pager("puzzle", index, puzzles.length, choose),
        html("span", { id: "score" }, t("score", solved.length)),
      ),
      html("p", { id: "puzzle-title" }, puzzles[index].title),
      fields(
        field(t("winBy"), select("practiceKind", kindChoices(kind), kind, changeKind)),
        action("openPuzzles", openPuzzles),
        action("close", () => beginPractice([]), { id: "endPractice" }),
      ),
    ];
  },
};
