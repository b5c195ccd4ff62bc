// A position, as a set-up and the moves after it.

/** @import { Color, Stone } from "./goban.js" */
/** @typedef {{black: string[], white: string[], to_move: Color}} Setup */
/** @typedef {{rule: string, size: number, setup: Setup, moves: string[]}} Line */

/** @param {Color} color @returns {Color} */
export const other = (color) => (color === "black" ? "white" : "black");

/** @returns {Setup} */
export const emptySetup = () => ({ black: [], white: [], to_move: "black" });

/** @param {Setup} setup */
export const isSetUp = ({ black, white, to_move }) => black.length + white.length > 0 || to_move === "white";

/** The side to move after so many of the moves. @param {Line} line */
export const sideToMove = ({ setup, moves }, played = moves.length) =>
  played % 2 ? other(setup.to_move) : setup.to_move;

/** The position as the engine takes it. @param {Line} line */
export function at({ rule, size, setup, moves }) {
  const stones = isSetUp(setup)
    ? [`${setup.black.join("")}/${setup.white.join("")}/${setup.to_move[0]}`]
    : [];
  return { position: [...stones, ...moves].join(" "), rule, size };
}

/** The stones on the board by point, each move's with its number. @param {Line} line */
export function stonesOf(line) {
  /** @type {Map<string, Stone>} */
  const stones = new Map();
  for (const color of /** @type {Color[]} */ (["black", "white"])) {
    for (const point of line.setup[color]) stones.set(point, { point, color });
  }
  for (const [n, point] of line.moves.entries()) {
    if (point === "pass" || stones.has(point)) continue;
    stones.set(point, { point, color: sideToMove(line, n), label: String(n + 1) });
  }
  return stones;
}

/** The numbered stones of moves that might follow. @param {Line} line @param {string[]} moves @returns {Stone[]} */
export const preview = (line, moves) =>
  moves.flatMap((point, n) =>
    point === "pass"
      ? []
      : [{ point, color: sideToMove(line, line.moves.length + n), label: String(n + 1), style: "line" }],
  );

/** @param {string[]} moves @param {string[]} start */
export const startsWith = (moves, start) => start.every((move, n) => moves[n] === move);
