import { button, byId, fill, html, reveal } from "../../../web/page/dom.js";
import { Goban } from "../../../web/page/goban.js";
import { Graph } from "../../../web/page/graph.js";

/**
 * A move and the points forbidden after it. A pass has no point. `ending` names a foul that ends the game.
 * @typedef {{point: string | null, color: "black" | "white", forbidden: string[], ending: string | null}} Step
 * A line that branches off after `from` moves of the game.
 * @typedef {{title: string, verdict: string, from: number, steps: Step[]}} Line
 * The game after a move; the first is the start. `rate` is Black's, and `level` is a CSS class.
 * @typedef {Step & {name: string, rate: number | null, verdict: string, level: string | null,
 *   remark: string, comment: string, lines: Line[]}} Ply
 * @typedef {{black: string, white: string, result: string, about: string, summary: string, warnings: string[],
 *   deciding: number | null, size: number, setup: Step[], plies: Ply[]}} Game
 */

/** @type {Game[]} */
const games = JSON.parse(byId("data").textContent);
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
const goban = new Goban(byId("board"));
const graph = new Graph(byId("graph"), (to) => go(to));
let game = games[0];
let ply = 0;
/** @type {Line | undefined} The line on the board, of which `depth` moves are played. */
let line;
let depth = 0;
let numbered = true;

const shownStep = () => (line ? line.steps[depth - 1] : game.plies[ply]);

function drawBoard() {
  /** @type {Map<string | null | undefined, () => void>} What a click on each point does. */
  const clicks = new Map();
  /** @param {Step} step @param {string} label @param {string} style @param {() => void} action */
  const stone = ({ point, color }, label, style, action) => {
    clicks.set(point, action);
    return point ? [{ point, color, label, style }] : [];
  };
  const stones = [
    ...game.setup.flatMap((step) => stone(step, "", "", () => go(0))),
    ...game.plies
      .slice(0, (line?.from ?? ply) + 1)
      .flatMap((step, n) => stone(step, numbered && !line ? String(n) : "", "", () => go(n))),
    ...(line?.steps ?? []).flatMap((step, n) =>
      stone(step, String(n + 1), n < depth ? "line" : "line ahead", () => go(ply, line, n + 1)),
    ),
  ];
  const { point, forbidden } = shownStep();
  const level = line ? "" : (game.plies[ply].level ?? "");
  /** @type {import("../../../web/page/goban.js").Mark[]} */
  const marks = forbidden.map((foul) => ({ point: foul, kind: "forbidden" }));
  if (point) marks.push({ point, kind: "ring", style: level });
  const better = game.plies[ply].lines.find(({ from }) => from < ply);
  const instead = better?.steps[0].point;
  if (level && instead && instead !== point) {
    marks.push({ point: instead, kind: "better" });
    clicks.set(instead, () => go(ply, better));
  }
  goban.draw(game.size, stones, marks);
  goban.element.classList.toggle("in-line", Boolean(line));
  goban.element.onclick = (event) => clicks.get(goban.pointAt(event))?.();
}

/** @param {Line} each */
function lineButton(each) {
  const moves = each.steps.flatMap(({ point }, n) => [
    " ",
    html(each === line && n + 1 === depth ? "mark" : "span", {}, point ?? "pass"),
  ]);
  const label = html("span", {}, `${each.title}:`, ...moves);
  return button(label, () => go(ply, each === line ? undefined : each), {
    "aria-pressed": String(each === line),
  });
}

function drawPanel() {
  const { name, verdict, remark, comment, level, lines } = game.plies[ply];
  byId("card").className = level ?? "";
  const texts = { move: name, rate: line?.verdict ?? verdict, ending: shownStep().ending, remark, comment };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  fill(byId("lines"), ...lines.map(lineButton));
  const items = [...byId("moves").children];
  for (const [n, item] of items.entries()) item.ariaPressed = String(n + 1 === ply);
  reveal(byId("moves"), items[ply - 1]);
  byId("numbers").ariaPressed = String(numbered);
  byId("earlier").toggleAttribute("disabled", mistake(-1) === undefined);
  byId("later").toggleAttribute("disabled", mistake(1) === undefined);
}

/** Shows the game after move `to`, or `played` moves of a line from there. @param {number} to @param {Line} [branch] */
function go(to, branch, played = 1) {
  if (to !== ply) byId("card").scrollTop = 0;
  ply = Math.max(0, Math.min(to, game.plies.length - 1));
  line = played > 0 ? branch : undefined;
  depth = Math.min(played, line?.steps.length ?? 0);
  drawBoard();
  graph.draw(game.plies, ply);
  drawPanel();
}

/** The nearest marked move in a direction. @param {number} sign */
function mistake(sign) {
  const marked = game.plies.flatMap(({ level }, n) => (level && (n - ply) * sign > 0 ? [n] : []));
  return marked.at(sign > 0 ? 0 : -1);
}

/** @param {number} index */
function open(index) {
  game = games[index];
  document.title = `${game.black} \u2013 ${game.white}: Kagetsu review`;
  for (const id of /** @type {const} */ (["black", "white", "result", "about", "summary"])) {
    byId(id).textContent = game[id];
  }
  chooser.selectedIndex = index;
  // The browser hands this back when the reader returns to the page.
  history.replaceState(index, "");
  byId("warnings").textContent = game.warnings.join("\n");
  byId("deciding").hidden = game.deciding === null;
  byId("deciding").textContent = `Deciding: ${game.plies[game.deciding ?? 0].name}`;
  const items = game.plies.map(({ name, level }, n) =>
    button(name, () => go(n), { class: level, "data-deciding": n === game.deciding }),
  );
  fill(byId("moves"), ...items.slice(1));
  go(game.plies.length - 1);
}

/** @type {Record<string, () => void>} By the id of the button. */
const actions = {
  first: () => (line ? go(ply, line, 1) : go(0)),
  back: () => (line ? go(ply, line, depth - 1) : go(ply - 1)),
  forward: () => (line ? go(ply, line, depth + 1) : go(ply + 1)),
  last: () => (line ? go(ply, line, Infinity) : go(Infinity)),
  earlier: () => go(mistake(-1) ?? ply),
  later: () => go(mistake(1) ?? ply),
  deciding: () => go(game.deciding ?? ply),
  numbers: () => {
    numbered = !numbered;
    go(ply, line, depth);
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  home: actions.first,
  arrowleft: actions.back,
  arrowright: actions.forward,
  end: actions.last,
  p: actions.earlier,
  n: actions.later,
  d: actions.deciding,
  m: actions.numbers,
  l: () => go(ply, game.plies[ply].lines[line ? game.plies[ply].lines.indexOf(line) + 1 : 0]),
  escape: () => go(ply),
};
document.onkeydown = (event) => {
  const action = keys[event.key.toLowerCase()];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};

for (const [n, { black, white, result, about, plies }] of games.entries()) {
  const opening = plies.slice(1, 6).map(({ point }) => point ?? "pass");
  const length = `${plies.length - 1} ${plies.length === 2 ? "move" : "moves"}`;
  chooser.add(
    new Option(`${n + 1}. ${black} ${result} ${white}, ${length} (${opening.join(" ")}), ${about}`),
  );
}
chooser.hidden = games.length === 1;
chooser.onchange = () => open(chooser.selectedIndex);
open(games[history.state] ? history.state : 0);
