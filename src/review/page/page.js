/**
 * A move and the points forbidden after it. A pass has no point.
 * @typedef {{point: string | null, color: string, forbidden: string[]}} Step
 * A line that branches off after `from` moves of the game.
 * @typedef {{title: string, from: number, steps: Step[]}} Line
 * The game after a move; the first is the start. `rate` is Black's, and `level` is a CSS class.
 * @typedef {Step & {name: string, rate: number, verdict: string, level: string | null,
 *   remark: string, comment: string, lines: Line[]}} Ply
 * @typedef {{black: string, white: string, result: string, about: string, summary: string,
 *   size: number, setup: Step[], plies: Ply[]}} Game
 */

const CELL = 40;
const GRAPH_MARGIN = 8;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game[]} */
const games = JSON.parse(byId("data").textContent);
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
let game = games[0];
let ply = 0;
/** @type {Line | undefined} The line on the board, of which `depth` moves are played. */
let line;
let depth = 0;
let numbered = true;

/**
 * Adds an SVG element to the board or the graph.
 * @param {string} parent @param {string} tag @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return byId(parent).appendChild(element);
}

/** @param {string} text @param {boolean} pressed @param {() => void} action */
function button(text, pressed, action) {
  const element = document.createElement("button");
  element.textContent = text;
  element.ariaPressed = String(pressed);
  element.onclick = action;
  return element;
}

/** @param {string} point */
function locate(point) {
  return { cx: CELL * (point.charCodeAt(0) - 96), cy: CELL * (game.size + 1 - Number(point.slice(1))) };
}

function drawGrid() {
  const end = CELL * game.size;
  byId("board").replaceChildren();
  byId("board").setAttribute("viewBox", `-4 12 ${end + CELL - 8} ${end + CELL - 8}`);
  for (let n = 1; n <= game.size; n++) {
    const at = CELL * n;
    draw("board", "path", { class: "grid", d: `M${CELL} ${at}H${end}M${at} ${CELL}V${end}` });
    draw("board", "text", { class: "edge", x: at, y: end + 30 }, String.fromCharCode(96 + n));
    draw("board", "text", { class: "edge", x: 9, y: at }, String(game.size + 1 - n));
  }
  for (const star of game.size === 15 ? ["d4", "d12", "h8", "l4", "l12"] : []) {
    draw("board", "circle", { class: "star", r: 4, ...locate(star) });
  }
}

/** @param {Step} step @param {string} label @param {string} style @param {() => void} action */
function drawStone({ point, color }, label, style, action) {
  if (!point) return;
  const { cx, cy } = locate(point);
  const attributes = { class: `stone ${color} ${style}`, "data-point": point, r: 18.5, cx, cy };
  draw("board", "circle", attributes).onclick = action;
  draw("board", "text", { class: color, x: cx, y: cy }, label);
}

function drawBoard() {
  drawGrid();
  byId("board").classList.toggle("in-line", Boolean(line));
  for (const stone of game.setup) drawStone(stone, "", "", () => go(0));
  game.plies.slice(0, (line?.from ?? ply) + 1).forEach((step, n) => {
    drawStone(step, numbered && !line ? String(n) : "", "", () => go(n));
  });
  line?.steps.forEach((step, n) => {
    drawStone(step, String(n + 1), n < depth ? "line" : "line ahead", () => go(ply, line, n + 1));
  });
  const { point, forbidden } = line ? line.steps[depth - 1] : game.plies[ply];
  const level = line ? "" : (game.plies[ply].level ?? "");
  if (point) draw("board", "circle", { class: `ring ${level}`, r: 19, ...locate(point) });
  for (const foul of forbidden) {
    const { cx, cy } = locate(foul);
    const d = `M${cx - 8} ${cy - 8}l16 16m0 -16l-16 16`;
    draw("board", "path", { class: "forbidden", "data-point": foul, d });
  }
  const better = game.plies[ply].lines.find(({ from }) => from < ply);
  const instead = better?.steps[0].point;
  if (level && instead && instead !== point)
    draw("board", "circle", { class: "better", r: 16, ...locate(instead) }).onclick = () => go(ply, better);
}

/** The graph's pixels from one move to the next. */
const graphStep = () => (byId("graph").clientWidth - 2 * GRAPH_MARGIN) / Math.max(1, game.plies.length - 1);

function drawGraph() {
  const { clientWidth: width, clientHeight: height } = byId("graph");
  const step = graphStep();
  const spots = game.plies.map(({ rate }, n) => ({
    cx: GRAPH_MARGIN + n * step,
    cy: GRAPH_MARGIN + (1 - rate) * (height - 2 * GRAPH_MARGIN),
  }));
  const curve = spots.map(({ cx, cy }) => `L${cx} ${cy}`).join("");
  byId("graph").replaceChildren();
  draw("graph", "path", { class: "area", d: `M0 ${height}V${spots[0].cy}${curve}H${width}V${height}` });
  draw("graph", "path", { class: "half", d: `M0 ${height / 2}H${width}` });
  draw("graph", "path", { class: "cursor", d: `M${spots[ply].cx} 0V${height}` });
  game.plies.forEach(({ level }, n) => {
    if (level) draw("graph", "circle", { class: level, r: 5, ...spots[n] });
  });
}

function drawPanel() {
  const { name, verdict, remark, comment, level, lines } = game.plies[ply];
  byId("card").className = level ?? "";
  for (const [id, text] of Object.entries({ move: name, rate: verdict, remark, comment })) {
    byId(id).textContent = text;
  }
  byId("lines").replaceChildren(
    ...lines.map((each) =>
      button(each.title, each === line, () => go(ply, each === line ? undefined : each)),
    ),
  );
  const list = byId("moves");
  list.querySelectorAll("button").forEach((item, n) => {
    item.ariaPressed = String(n + 1 === ply);
    // scrollIntoView would scroll the page too, and take the board off a phone's screen.
    if (n + 1 === ply) {
      list.scrollTop = Math.min(
        item.offsetTop,
        Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - list.clientHeight),
      );
    }
  });
  byId("numbers").ariaPressed = String(numbered);
  byId("earlier").toggleAttribute("disabled", mistake(-1) === undefined);
  byId("later").toggleAttribute("disabled", mistake(1) === undefined);
}

/** Shows the game after move `to`, or `played` moves of a line from there. @param {number} to @param {Line} [branch] */
function go(to, branch, played = 1) {
  ply = Math.max(0, Math.min(to, game.plies.length - 1));
  line = played > 0 ? branch : undefined;
  depth = Math.min(played, line?.steps.length ?? 0);
  drawBoard();
  drawGraph();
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
  const items = game.plies.map(({ name, level }, n) => {
    const item = button(name, false, () => go(n));
    if (level) item.className = level;
    return item;
  });
  byId("moves").replaceChildren(...items.slice(1));
  go(game.plies.length - 1);
}

/** @type {Record<string, () => void>} By the id of the button. */
const actions = {
  first: () => go(0),
  back: () => (line ? go(ply, line, depth - 1) : go(ply - 1)),
  forward: () => (line ? go(ply, line, depth + 1) : go(ply + 1)),
  last: () => (line ? go(ply, line, Infinity) : go(Infinity)),
  earlier: () => go(mistake(-1) ?? ply),
  later: () => go(mistake(1) ?? ply),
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

byId("graph").onpointerdown = byId("graph").onpointermove = (event) => {
  const x = event.clientX - byId("graph").getBoundingClientRect().left;
  if (event.buttons & 1) go(Math.round((x - GRAPH_MARGIN) / graphStep()));
};
window.onresize = drawGraph;

chooser.append(
  ...games.map(({ black, white, result }, n) => new Option(`${n + 1}. ${black} \u2013 ${white} ${result}`)),
);
chooser.hidden = games.length === 1;
chooser.onchange = () => open(chooser.selectedIndex);
open(0);
