// A game against the engine, which also referees it. Its moves go into the open game.

import { html } from "./dom.js";
import { about, Job } from "./engine.js";
import { facts, outcomeText } from "./facts.js";
import { t } from "./language.js";
import { at, other } from "./line.js";
import { report } from "./notice.js";
import { actionText, picksAction, procedureOverlay, procedurePanel } from "./procedure.js";
import { limitOptions, set, settings } from "./settings.js";
import { currentLine, here, keepTrees, open, play, promote } from "./study.js";
import { useTool } from "./tools.js";
import { plainGame } from "./tree.js";
import {
  action,
  dot,
  field,
  fields,
  hint,
  limits,
  row,
  setting,
  terms,
  valueIn,
  verdict,
} from "./widgets.js";

/** @import { Color } from "./goban.js" */
/** @typedef {{move?: string, action?: string}} Turn */
/** `picks` are the points chosen so far for a step that takes several.
 * @typedef {{start: ReturnType<typeof at>, options: object, turns: {turn: Turn, isOwn: boolean}[], picks: string[],
 *   hasResigned?: boolean}} Match */
/** @typedef {import("./facts.js").Facts & {color: Color, to_move: Color, engines_turn: boolean, offers: string[],
 *   game: import("./tree.js").Game, step: import("./procedure.js").Step | null}} State */

/** @type {Job<State>} */
const referee = new Job("game", (error) => report(error, t("notAllowed")));
/** @type {Job<Turn>} */
const opponent = new Job("reply");
/** @type {Job<Turn>} */
const adviser = new Job("reply");
/** @type {{match: Match, state: State} | undefined} What the referee said last. */
let known;

const state = () => (known?.match === here.tree.extras.play ? known?.state : undefined);
const isOver = () => Boolean(state()?.result || here.tree.extras.play?.hasResigned);
const isAtGame = () => state()?.game.moves.join() === currentLine().moves.join();

/** @param {Match} match */
const request = ({ start, options, turns }) => ({ ...start, options, turns: turns.map(({ turn }) => turn) });

/** Changes the match if the referee agrees, and lets the engine take its turns. @param {Partial<Match>} change */
async function advance(change = {}) {
  const { tree } = here;
  const match = tree.extras.play;
  if (!match) return;
  opponent.clear();
  adviser.clear();
  const next = { ...match, ...change };
  const isOffer = state()?.step?.task.endsWith("offer");
  const now = await referee.run({ ...request(next), offered: isOffer ? next.picks : [] });
  if (!now || here.tree !== tree) return;
  Object.assign(match, next);
  known = { match, state: now };
  const result = match.hasResigned
    ? { winner: other(now.color), reason: "resignation" }
    : now.game.info.result;
  // A game that goes on from a position keeps the names and the opening that it came with.
  if (!match.start.position) {
    tree.head.info = { [other(now.color)]: "Kagetsu", result };
    tree.head.opening = now.game.opening;
  }
  play(now.game.moves, tree.root);
  if (!match.start.position) promote();
  keepTrees();
  if (!now.engines_turn || isOver()) return;
  const choice = await opponent.run(request(match));
  if (choice && here.tree === tree)
    take(choice.move ? { move: choice.move } : { action: choice.action }, false);
}

/** @param {Turn} turn */
function take(turn, isOwn = true) {
  advance({ turns: [...(here.tree.extras.play?.turns ?? []), { turn, isOwn }], picks: [] });
}

/** @param {boolean} isFromHere */
function begin(isFromHere) {
  const { rule, size } = here.tree.head;
  if (!isFromHere) open([plainGame({ rule, size })]);
  const options = {
    color: settings.playColor,
    opening_rule: isFromHere ? "none" : settings.playOpening,
    strength: Number(settings.playStrength),
    seed: Math.floor(Math.random() * 2 ** 32),
    ...limitOptions(settings.playLimit),
  };
  here.tree.extras.play = { start: at(currentLine()), options, turns: [], picks: [] };
  advance();
}

function takeBack() {
  const turns = here.tree.extras.play?.turns ?? [];
  const last = turns.findLastIndex(({ isOwn }) => isOwn);
  if (last >= 0) advance({ turns: turns.slice(0, last), picks: [], hasResigned: false });
  return last >= 0;
}

function halt() {
  for (const job of [referee, opponent, adviser]) job.clear();
  known = undefined;
}

function end() {
  halt();
  here.tree.extras.play = undefined;
  keepTrees();
}

function form() {
  const strength = html("input", {
    id: "playStrength",
    type: "range",
    min: 0,
    max: 100,
    value: settings.playStrength,
  });
  strength.oninput = (event) => set("playStrength", valueIn(event));
  const canGoOn = at(currentLine()).position !== "" && facts()?.result === null;
  return [
    row(
      action("startGame", () => begin(false), { class: "primary" }),
      action("fromHere", () => begin(true), { disabled: !canGoOn }),
    ),
    fields(
      setting("playColor", t("youStartAs"), terms(["black", "white"])),
      setting("playOpening", t("openingRule"), terms(about?.opening_rules ?? [settings.playOpening])),
      setting("playLimit", t("thinkingTime"), limits("5000", "1s", "3s", "10s")),
    ),
    field(t("strength", settings.playStrength), strength),
  ];
}

/** What is asked of the user, or how the game ended. @param {Match} match @param {State} now */
function prompt(match, now) {
  if (isOver()) {
    const outcome = now.result ?? { winner: other(now.color), reason: "resignation" };
    return [verdict(outcome.winner === now.color ? "good" : "bad", outcomeText(outcome))];
  }
  if (!isAtGame() || (now.engines_turn && !opponent.isRunning && !referee.isRunning)) {
    return [row(action("resume", () => advance(), { class: "primary" }))];
  }
  if (now.engines_turn) return [verdict("busy", t("thinking"))];
  if (!now.step) return [verdict("", dot(now.color), t("yourMove"))];
  return procedurePanel(now, now.step, match.picks, (word) => take({ action: word }));
}

/** @param {Match} match @param {State} now */
function gamePanel(match, now) {
  const since = match.turns.slice(match.turns.findLastIndex(({ isOwn }) => isOwn) + 1);
  const told = since.flatMap(({ turn }) => (turn.action || turn.move === "pass" ? [actionText(turn)] : []));
  const isOwnTurn = !isOver() && !now.engines_turn && isAtGame();
  return [
    ...prompt(match, now),
    html(
      "p",
      { id: "told", class: "faint" },
      [
        t("youHold", t(now.color)),
        told.length > 0 && t("engineDid", told.join(", ")),
        adviser.result && t("advice", actionText(adviser.result)),
      ]
        .filter(Boolean)
        .join(" "),
    ),
    row(
      action("hint", () => adviser.run(request(match)), {
        disabled: !isOwnTurn,
        class: adviser.isRunning && "busy",
      }),
      action("takeBack", takeBack, { disabled: !match.turns.some(({ isOwn }) => isOwn) }),
      isOver()
        ? action("review", () => useTool("review"))
        : action("resign", () => advance({ hasResigned: true })),
      action("newGame", end),
    ),
  ];
}

/** @type {import("./tools.js").Tool} */
export const playTool = {
  start() {
    if (!state() && !referee.isRunning) advance();
  },
  leave: halt,
  undo: takeBack,
  click(move) {
    const [match, now] = [here.tree.extras.play, state()];
    if (!match || isOver()) return false;
    if (!now || now.engines_turn || referee.isRunning) return true;
    if (!isAtGame()) advance();
    else if (!now.step) take({ move });
    else {
      const { word, picks } = picksAction(now.step, match.picks, move);
      if (word) take({ action: word });
      else if (picks) advance({ picks });
    }
    return true;
  },
  overlay() {
    const [match, now] = [here.tree.extras.play, state()];
    if (!match || !now || !isAtGame() || isOver()) return {};
    const { stones, marks } = procedureOverlay(now, match.picks);
    const advised = (adviser.result?.move ?? adviser.result?.action)?.match(/[a-v]\d+/g) ?? [];
    for (const point of advised) marks.push({ point, kind: "better" });
    return { stones, marks };
  },
  panel() {
    const [match, now] = [here.tree.extras.play, state()];
    if (!match) return form();
    return now ? gamePanel(match, now) : [hint(t("thinking")), row(action("newGame", end))];
  },
};
