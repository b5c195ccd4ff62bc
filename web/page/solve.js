// Solving, and walking through a proof: the user defends, and the solver answers.

import { html } from "./dom.js";
import { Job } from "./engine.js";
import { facts, outcomeText } from "./facts.js";
import { compact, moveName, t, term } from "./language.js";
import { at, preview, sideToMove } from "./line.js";
import { limitOptions, settings } from "./settings.js";
import { currentLine, here, play } from "./study.js";
import { kindChoices, kindName, kindOptions } from "./task.js";
import { action, fields, hint, limits, row, setting, terms, verdict } from "./widgets.js";

/** @import { Color } from "./goban.js" */
/** @typedef {{refuted: number, total: number, standing: {move: string}[]}} Defences */
/** @typedef {{nodes: number, time_ms: number, defences?: Defences | null}} Effort */
/** @typedef {Effort & {verdict: string, kind: string, within?: number, attacker: Color, line: string[], plies: number, ending: string}} Solution */
/** `reply` is the longest defence or the quickest win.
 * @typedef {{verdict: string, reply: string | null, plies: number, result: import("./facts.js").Outcome | null}} Judgement */

/** @type {Job<Solution, Effort>} */
const solver = new Job("solve");
/** @type {Job<Judgement, Effort>} */
const judge = new Job("judge");
/** The proof being walked, and the number of moves before the attacker's first.
 * @type {{tree: import("./tree.js").Tree, attacker: Color, kind: string, start: number} | undefined} */
let walk;
/** @type {string | undefined} The position after the defence just tried, which the solver is to answer. */
let tried;

function run() {
  const options = { ...kindOptions(settings.solveKind), for: settings.solveFor || undefined };
  solver.run({ ...at(currentLine()), options: { ...options, ...limitOptions(settings.solveLimit) } });
}

async function assess() {
  if (walk?.tree !== here.tree) walk = undefined;
  if (!walk || facts()?.result) return;
  const position = at(currentLine());
  const isToAnswer = tried === position.position;
  tried = undefined;
  const stones = Math.ceil((currentLine().moves.length - walk.start) / 2);
  const options = {
    ...kindOptions(walk.kind, stones),
    for: walk.attacker,
    ...limitOptions(settings.solveLimit),
  };
  const judgement = await judge.run({ ...position, options });
  if (isToAnswer && judgement?.verdict === "win" && judgement.reply) play([judgement.reply]);
}

/** @param {Solution} solution */
const kindOf = ({ kind, within }) => String(within ?? kind);

/** @param {Solution} solution */
function beginWalk(solution) {
  const { attacker, line } = solution;
  const isAttack = sideToMove(currentLine()) === attacker;
  const start = currentLine().moves.length + (isAttack ? 0 : 1);
  walk = { tree: here.tree, attacker, kind: kindOf(solution), start };
  solver.clear();
  if (isAttack) play([line[0]]);
  else assess();
}

function endWalk() {
  walk = undefined;
  judge.clear();
}

/** Notes a move of the defender's, so that it is answered. @param {string} move */
function expect(move) {
  const line = currentLine();
  if (walk && sideToMove(line) !== walk.attacker)
    tried = at({ ...line, moves: [...line.moves, move] }).position;
}

/** @param {{attacker: Color, kind: string}} proof */
function walkPanel({ attacker, kind }) {
  const [judgement, result] = [judge.result, facts()?.result];
  const isDefence = sideToMove(currentLine()) !== attacker;
  const reply = judgement?.verdict === "win" && judgement.reply;
  const follow = (/** @type {string} */ move) => () => {
    expect(move);
    play([move]);
  };
  const said = () => {
    if (result) return verdict("good", outcomeText(result));
    if (!judgement)
      return verdict(judge.isRunning ? "busy" : "", t(judge.isRunning ? "thinking" : "unknown"));
    if (judgement.verdict === "win") return verdict("good", t("winsWithin", t(attacker), judgement.plies));
    return verdict(
      "bad",
      judgement.verdict === "none" ? t("noWin", t(attacker), kindName(kind)) : t("unknown"),
    );
  };
  return [
    said(),
    row(
      reply && action(isDefence ? "longestDefence" : "winningMove", follow(reply), { class: "primary" }),
      action("endWalk", endWalk),
    ),
    hint(t("walkHint")),
  ];
}

/** @param {Solution} solution */
function solutionPanel(solution) {
  const { attacker, line, plies, ending } = solution;
  const kind = kindName(kindOf(solution));
  if (solution.verdict === "none") return [verdict("bad", t("noWin", t(attacker), kind))];
  if (solution.verdict !== "win") return [verdict("", t("unknown"))];
  return [
    verdict("good", t("because", t("winsWithin", t(attacker), plies), kind)),
    row(
      action("walk", () => beginWalk(solution), { class: "primary" }),
      action("addLine", () => play(line, undefined, 0)),
    ),
    html("p", { id: "solution" }, t("because", line.map(moveName).join(" "), term(ending))),
  ];
}

/** @param {Effort} effort */
function effortText({ nodes, time_ms, defences }) {
  const spent = t("spent", compact(nodes), (time_ms / 1000).toFixed(1));
  return defences ? `${spent} · ${t("refuted", defences.refuted, defences.total)}` : spent;
}

/** @type {import("./tools.js").Tool} */
export const solve = {
  reset() {
    solver.clear();
    judge.clear();
  },
  start: assess,
  leave: endWalk,
  click(move) {
    expect(move);
    return false;
  },
  overlay() {
    if (solver.result?.verdict === "win")
      return { stones: preview(currentLine(), solver.result.line), hasLine: true };
    const standing = (solver.result ?? solver.progress)?.defences?.standing.map(({ move }) => move) ?? [];
    const reply = judge.result?.verdict === "win" && judge.result.reply;
    const points = (reply ? [reply] : standing).filter((point) => point !== "pass");
    return { marks: points.map((point) => ({ point, kind: "better" })) };
  },
  panel() {
    if (walk) return walkPanel(walk);
    const effort = solver.result ?? solver.progress;
    const isWon = solver.result?.verdict === "win";
    return [
      ...(solver.result ? solutionPanel(solver.result) : []),
      !isWon &&
        row(
          solver.isRunning
            ? action("stop", () => solver.stop(), { class: "busy" })
            : action("findWin", run, { class: "primary", disabled: !facts() || Boolean(facts()?.result) }),
        ),
      hint(effort ? effortText(effort) : t("solveHint")),
      fields(
        setting("solveKind", t("winBy"), kindChoices(settings.solveKind), () => solver.clear()),
        setting("solveFor", t("attacker"), [["", t("sideToMove")], ...terms(["black", "white"])], () =>
          solver.clear(),
        ),
        setting("solveLimit", t("limit"), limits("5s", "60s", "600s")),
      ),
    ];
  },
};
