/**
 * @typedef {{wins: number, draws: number, losses: number}} Results
 * A line of the standings. `against` has its results against each player, in the same order.
 * @typedef {{name: string, limits: string, elo: string, total: Results, forfeits: number,
 *   against: Results[]}} Player
 * The first `given` moves are the opening, and have no time or score. `opening` holds the steps of
 * an opening procedure, and `five` the points of the winning row. A pass is the move `--`.
 * @typedef {{number: number, round: number, black: string, white: string, winner: string | null,
 *   ending: string, opening: string, given: number, moves: string[], times: number[],
 *   scores: (number | null)[], five: string[]}} Game
 * @typedef {{title: string, facts: string[], notes: string[], size: number, players: Player[],
 *   games: Game[]}} Event
 */

/** The SVG units from one line of the board to the next. */
const SPACING = 40;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Event} */
const { title, facts, notes, size, players, games } = JSON.parse(byId("data").textContent);
const filters = /** @type {HTMLSelectElement[]} */ ([byId("one"), byId("other")]);
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
/** The games that the filters let through. */
let listed = games;
let game = games[0];
let ply = 0;
let numbered = true;

/** An HTML element. Strings among `children` stay text.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** An SVG element. @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, `${attributes[name]}`);
  element.append(text);
  return element;
}

/** @param {Results} results */
const count = ({ wins, draws, losses }) => wins + draws + losses;
/** @param {Results} results */
const points = ({ wins, draws }) => wins + draws / 2;
/** 2.5 as 2½. @param {number} value */
const halves = (value) => `${value}`.replace(/(^0)?\.5$/, "\u00bd");

/** @param {Player} player @param {number} index */
function standing({ name, limits, elo, total, forfeits }, index) {
  const share = count(total) && points(total) / count(total);
  const bar = make("span", "bar");
  bar.style.setProperty("--share", `${100 * share}%`);
  /** @param {Player} other */
  const isLevel = (other) => points(other.total) === points(total) && count(other.total) === count(total);
  const isEven = players.every((other) => count(other.total) === count(total));
  const figures = [total.wins, total.draws, total.losses, forfeits];
  return make(
    "tr",
    "",
    make("td", "rank", `${(isEven ? players.findIndex(isLevel) : index) + 1}`),
    make("th", "name", make("bdi", "", name), make("small", "", limits)),
    make("td", "points", halves(points(total))),
    make("td", "", `${count(total)}`),
    make(
      "td",
      "share",
      bar,
      make("span", "percent", count(total) ? `${(100 * share).toFixed(1)}%` : "\u2013"),
    ),
    ...figures.map((figure) => make("td", figure ? "" : "none", `${figure}`)),
    make("td", "", elo || "\u2013"),
  );
}

/** @param {Results} results @param {number} row @param {number} column */
function gridCell(results, row, column) {
  if (!count(results)) return make("td", row === column ? "self" : "none", row === column ? "" : "\u2013");
  const [won, lost] = [points(results), count(results) - points(results)];
  const detail = make("small", "", `+${results.wins} =${results.draws} \u2212${results.losses}`);
  const button = make("button", won > lost ? "won" : "lost", `${halves(won)} : ${halves(lost)}`, detail);
  button.style.setProperty("--lead", `${(32 * Math.abs(won - lost)) / count(results)}%`);
  button.title = `${players[row].name} against ${players[column].name}`;
  button.onclick = () => {
    [filters[0].selectedIndex, filters[1].selectedIndex] = [row + 1, column + 1];
    filter();
    byId("games").scrollIntoView();
  };
  return make("td", "", button);
}

function drawTables() {
  const [head, body] = byId("grid").children;
  const names = players.map(({ name }) => make("th", "", make("bdi", "", name)));
  byId("grid").style.setProperty("--players", `${players.length}`);
  head.append(make("tr", "", make("td", ""), ...names));
  players.forEach((player, row) => {
    const cells = player.against.map((results, column) => gridCell(results, row, column));
    body.append(make("tr", "", make("th", "name", make("bdi", "", player.name)), ...cells));
    byId("standings").children[1].append(standing(player, row));
  });
}

/** The lines, their labels and the star points. */
function emptyBoard() {
  const far = SPACING * size;
  const lines = Array.from({ length: size }, (_, index) => SPACING * (index + 1));
  const stars = size === 15 ? ["d4", "d12", "h8", "l4", "l12"] : [];
  return [
    shape("path", {
      class: "lines",
      d: lines.map((at) => `M${SPACING} ${at}H${far}M${at} ${SPACING}V${far}`).join(""),
    }),
    ...lines.map((x, index) => shape("text", { class: "label", x, y: far + 30 }, (index + 10).toString(36))),
    ...lines.map((y, index) => shape("text", { class: "label", x: 9, y }, `${size - index}`)),
    ...stars.map((point) => shape("circle", { class: "label", r: 4, ...centre(point) })),
  ];
}

/** @param {string} point */
function centre(point) {
  const [column, row] = [Number.parseInt(point[0], 36) - 9, Number(point.slice(1))];
  return { cx: SPACING * column, cy: SPACING * (size + 1 - row) };
}

/** The stone of a move, with its number and its ring. @param {string} point @param {number} index */
function stone(point, index) {
  if (point === "--") return [];
  const { cx, cy } = centre(point);
  const color = index % 2 ? "white" : "black";
  const disc = shape("circle", { class: `stone ${color}`, "data-point": point, r: 18.5, cx, cy });
  disc.onclick = () => go(index + 1);
  const isOfFive = ply === game.moves.length && game.five.includes(point);
  const ring = isOfFive ? "five" : index + 1 === ply && "latest";
  return [
    disc,
    ...(numbered ? [shape("text", { class: `on-${color}`, x: cx, y: cy }, `${index + 1}`)] : []),
    ...(ring ? [shape("circle", { class: `ring ${ring}`, r: 19, cx, cy })] : []),
  ];
}

/** The latest move in words, with its time and the mover's score. */
function moveText() {
  if (ply === 0) return "The empty board";
  const name = `${ply}. ${game.moves[ply - 1].replace("--", "pass")}`;
  if (ply <= game.given) return `${name} \u00b7 opening`;
  const [time, score] = [game.times[ply - game.given - 1], game.scores[ply - game.given - 1] ?? null];
  const opinion = score === null ? [] : [`its score ${score > 0 ? "+" : ""}${score}`];
  return [name, `${(time / 1000).toFixed(2)} s`, ...opinion].join(" \u00b7 ");
}

/** Shows the game after move `to`. @param {number} to */
function go(to) {
  ply = Math.min(Math.max(to, 0), game.moves.length);
  byId("board").replaceChildren(...emptyBoard(), ...game.moves.slice(0, ply).flatMap(stone));
  byId("move").textContent = moveText();
  byId("numbers").ariaPressed = `${numbered}`;
  slider.value = `${ply}`;
}

/** @param {Game | undefined} chosen */
function open(chosen) {
  if (!chosen) return;
  game = chosen;
  byId("caption").textContent =
    `Game ${game.number} \u00b7 round ${game.round} \u00b7 ${game.moves.length} moves`;
  for (const id of /** @type {const} */ (["black", "white", "ending", "opening"])) {
    byId(id).textContent = game[id];
  }
  const list = byId("list");
  list.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  const row = list.children[listed.indexOf(game)];
  if (row instanceof HTMLElement) {
    row.ariaPressed = "true";
    // Only the list scrolls, so that the board stays where it is.
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
  }
  slider.max = `${game.moves.length}`;
  go(game.moves.length);
}

/** Opens a game and puts it in the address, so that it can be linked to. @param {Game | undefined} chosen */
function choose(chosen) {
  open(chosen);
  history.replaceState(null, "", `#game-${game.number}`);
}

/** @param {Game} each */
function listRow(each) {
  const result = each.winner ? (each.winner === "black" ? "1 : 0" : "0 : 1") : "\u00bd : \u00bd";
  const row = make(
    "button",
    "",
    make("span", "number", `${each.number}`),
    make("bdi", each.winner === "black" ? "player winner" : "player", each.black),
    make("span", "result", result),
    make("bdi", each.winner === "white" ? "player winner" : "player", each.white),
  );
  row.onclick = () => choose(each);
  return row;
}

function filter() {
  const names = filters.flatMap(({ selectedIndex }) =>
    selectedIndex ? [players[selectedIndex - 1].name] : [],
  );
  listed = games.filter(({ black, white }) => names.every((name) => name === black || name === white));
  byId("list").replaceChildren(...listed.map(listRow));
  open(listed.includes(game) ? game : listed[0]);
}

function openLinkedGame() {
  const linked = games.find(({ number }) => location.hash === `#game-${number}`);
  open(linked);
  if (linked) byId("games").scrollIntoView();
}

function toggleNumbers() {
  numbered = !numbered;
  go(ply);
}

/** @type {{key: string, button?: string, action: () => void}[]} */
const controls = [
  { key: "home", button: "first", action: () => go(0) },
  { key: "arrowleft", button: "back", action: () => go(ply - 1) },
  { key: "arrowright", button: "forward", action: () => go(ply + 1) },
  { key: "end", button: "last", action: () => go(Infinity) },
  { key: "m", button: "numbers", action: toggleNumbers },
  { key: "p", action: () => choose(listed[listed.indexOf(game) - 1]) },
  { key: "n", action: () => choose(listed[listed.indexOf(game) + 1]) },
];

function startViewer() {
  const side = SPACING * (size + 1) - 8;
  byId("board").setAttribute("viewBox", `-4 12 ${side} ${side}`);
  filters.forEach((select, index) => {
    const anyone = new Option(index ? "Any opponent" : "Any engine");
    select.append(anyone, ...players.map(({ name }) => new Option(name)));
    select.onchange = filter;
  });
  for (const { button, action } of controls) if (button) byId(button).onclick = action;
  slider.oninput = () => go(slider.valueAsNumber);
  document.onkeydown = (press) => {
    const isTaken =
      press.altKey || press.ctrlKey || press.metaKey || press.target instanceof HTMLSelectElement;
    const control = controls.find(({ key }) => key === press.key.toLowerCase());
    if (isTaken || !control) return;
    press.preventDefault();
    control.action();
  };
  window.onhashchange = openLinkedGame;
  filter();
  openLinkedGame();
}

document.title = byId("title").textContent = title;
byId("facts").append(...facts.map((fact) => make("li", "", fact)));
byId("notes").append(...notes.map((note) => make("li", "", note)));
drawTables();
if (games.length) startViewer();
else byId("games").remove();
