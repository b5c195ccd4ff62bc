// What the book knows of the position: its moves, its comment, the opening's table and the games.

import { valueMarks } from "./analyse.js";
import { button, html } from "./dom.js";
import { about, call, Job } from "./engine.js";
import { show } from "./files.js";
import { moveName, shortValue, t } from "./language.js";
import { at, stonesOf } from "./line.js";
import { report, tell } from "./notice.js";
import { caption } from "./record.js";
import { redraw } from "./redraw.js";
import { settings } from "./settings.js";
import { keep } from "./store.js";
import { currentLine, play } from "./study.js";
import { action, hint, row, setting, terms, valueIn } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{games: number, wins: number, draws: number, losses: number}} Tally */
/** @typedef {import("./analyse.js").Valued & Tally & {label: string | null, mark: string | null, comment: string | null}} BookMove */
/** @typedef {Tally & {comment: string | null, labels: Record<string, string>, moves: BookMove[]}} Entry */
/** @typedef {Tally & {move: string, holds: number, complete: boolean, fifths: BookMove[]}} FourthMove */
/** @typedef {import("./tree.js").Info & {ply: number, next: string | null, game: import("./tree.js").Game}} PlayedGame */

const MOST_GAMES = 30;
const OFFER_RULES = ["rif", "yamaguchi", "soosyrv-8", "taraguchi-10"];

/** @type {Job<Entry>} */
const entry = new Job("book");
/** @type {Job<PlayedGame[]>} */
const games = new Job("book_games");
/** @type {Job<FourthMove[]>} */
const table = new Job("book_table");
/** @type {Record<string, string>} The comments that are typed and not yet in the book, by position. */
let drafts = {};

/** @param {{drafts?: typeof drafts}} kept */
export function restoreDrafts(kept) {
  drafts = kept.drafts ?? drafts;
}

const draftKey = () => JSON.stringify(at(currentLine()));
const hasTable = () => currentLine().moves.length === 3 && stonesOf(currentLine()).size === 3;

function lookUp() {
  if (!about?.book) return;
  const position = at(currentLine());
  entry.run(position);
  games.run({ ...position, options: { limit: MOST_GAMES } });
  if (hasTable()) table.run({ ...position, options: { opening_rule: settings.tableRule } });
}

async function storeComment() {
  const key = draftKey();
  try {
    await call("book_comment", { ...at(currentLine()), comment: drafts[key] });
    delete drafts[key];
    keep("drafts", () => drafts);
    tell(t("stored"));
    lookUp();
  } catch (error) {
    report(error);
  }
}

/** @param {Entry} found */
function commentBox(found) {
  const key = draftKey();
  const box = html("textarea", {
    id: "book-comment",
    rows: 2,
    placeholder: t("bookComment"),
    "aria-label": t("bookComment"),
  });
  box.value = drafts[key] ?? found.comment ?? "";
  box.oninput = (event) => {
    drafts[key] = valueIn(event);
    keep("drafts", () => drafts);
    redraw();
  };
  return html("div", { class: "stack" }, box, key in drafts && row(action("store", storeComment)));
}

/** @param {Tally} tally */
function results({ wins, draws, losses }) {
  const parts = Object.entries({ wins, draws, losses }).filter(([, count]) => count > 0);
  const bars = parts.map(([name, count]) =>
    html("span", { class: name, style: `flex-grow: ${count}` }, String(count)),
  );
  return html("div", { class: "results" }, ...bars);
}

/** @param {string} id @param {string[]} headings @param {Child[][]} rows */
const grid = (id, headings, rows) =>
  html(
    "table",
    { id },
    html("tr", {}, ...headings.map((heading) => html("th", {}, heading))),
    ...rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)))),
  );

/** @param {string} move */
const moveButton = (move, mark = "") =>
  button(moveName(move) + mark, () => play([move]), { "data-move": move });

/** @param {BookMove[]} moves */
function movesTable(moves) {
  const rows = moves.map((each) => [
    moveButton(each.move, each.mark ? ` ${each.mark}` : ""),
    shortValue(each, "%"),
    each.games > 0 && String(each.games),
    html("div", {}, results(each), [each.label, each.comment].filter(Boolean).join(" · ")),
  ]);
  return grid("book-moves", [t("move"), t("value"), t("games"), t("results")], rows);
}

/** @param {FourthMove[]} fourths */
function openingTable(fourths) {
  const rows = fourths.map(({ move, holds, complete, fifths }) => [
    moveButton(move),
    complete ? String(holds) : `≥ ${holds}`,
    fifths.map((fifth) => `${fifth.move} ${shortValue(fifth, "%")}`).join(", "),
  ]);
  return [
    setting("tableRule", t("openingTable"), terms(OFFER_RULES), lookUp),
    rows.length > 0 ? grid("book-table", [t("fourth"), t("holds"), t("fifths")], rows) : hint(t("noTable")),
  ];
}

/** @param {PlayedGame} played */
function gameButton(played) {
  const next = played.next ? ` · ${played.ply + 1}. ${moveName(played.next)}` : "";
  return button((caption(played) || t("unnamed")) + next, () => show([played.game], played.ply));
}

/** @type {import("./tools.js").Tool} */
export const book = {
  reset() {
    for (const job of [entry, games, table]) job.clear();
  },
  start: lookUp,
  overlay() {
    const { moves = [], labels = {} } = entry.result ?? {};
    const marks = valueMarks(moves).map((mark) => ({
      ...mark,
      label: mark.label || labels[mark.point] || "·",
    }));
    const rest = Object.entries(labels).filter(([point]) => !marks.some((mark) => mark.point === point));
    for (const [point, label] of rest) marks.push({ point, kind: "label", label });
    return { marks };
  },
  panel() {
    if (about && !about.book) return [hint(t(about.native ? "noBookGiven" : "noBookHere"))];
    const found = entry.result;
    if (!found) return [];
    const played = games.result ?? [];
    return [
      found.moves.length > 0 ? movesTable(found.moves) : hint(t("notInBook")),
      commentBox(found),
      ...(table.result ? openingTable(table.result) : []),
      played.length > 0 && html("h3", {}, t("gamesHere", played.length, found.games)),
      html("div", { id: "book-games" }, ...played.map(gameButton)),
    ];
  },
};
