// Draws a board with its stones and marks. It knows no rules.

import { fill, svg } from "./dom.js";

/** @typedef {"black" | "white"} Color */
/** `style` is a list of CSS classes. @typedef {{point: string, color: Color, label?: string, style?: string}} Stone */
/**
 * Something drawn on a point. `kind` is its shape and its CSS class.
 * @typedef {{point: string, kind: "ring" | "forbidden" | "value" | "label" | "better" | "zone" | "cursor",
 *   label?: string, note?: string, style?: string}} Mark
 */

const CELL = 40;
const RADIUS = 18.8;

/** Columns and rows count from 0 at a1, the bottom left. @param {string} point */
export const coordinates = (point) => [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];

/** @param {number} column @param {number} row */
export const pointName = (column, row) => `${String.fromCharCode(97 + column)}${row + 1}`;

/** @param {string} id @param {string[]} colors */
function shine(id, colors) {
  const stops = colors.map((color, n) => svg("stop", { offset: [0, 0.45, 1][n], "stop-color": color }));
  return svg("radialGradient", { id, cx: 0.36, cy: 0.3, r: 0.78 }, ...stops);
}

export class Goban {
  #size = 0;
  /** @type {string[]} */
  #drawn = [];
  #grid = svg("g");
  #stones = svg("g");
  #marks = svg("g");

  /** @param {Element} element An empty `svg`. */
  constructor(element) {
    this.element = /** @type {SVGSVGElement} */ (element);
    const shades = [
      shine("black-stone", ["#62656c", "#222428", "#08090b"]),
      shine("white-stone", ["#ffffff", "#f6f4ee", "#cdc9be"]),
    ];
    element.classList.add("goban");
    fill(element, svg("defs", {}, ...shades), this.#grid, this.#stones, this.#marks);
  }

  /** @param {number} size @param {Stone[]} stones @param {Mark[]} marks */
  draw(size, stones, marks) {
    if (size !== this.#size) this.#drawGrid(size);
    // The stones that are there already stay, and need no new layout.
    const keys = stones.map((stone) => JSON.stringify([size, stone]));
    const parting = this.#drawn.findIndex((key, n) => key !== keys[n]);
    const kept = parting < 0 ? this.#drawn.length : parting;
    for (const gone of [...this.#stones.children].slice(kept)) gone.remove();
    this.#stones.append(...stones.slice(kept).map((stone) => this.#stone(stone)));
    this.#drawn = keys;
    fill(this.#marks, ...marks.map((mark) => this.#mark(mark)));
  }

  /** The point under a pointer, if it is on the board. @param {MouseEvent} event */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const [column, row] = [Math.round(x / CELL) - 1, this.#size - Math.round(y / CELL)];
    return [column, row].every((n) => n >= 0 && n < this.#size) ? pointName(column, row) : undefined;
  }

  /** @param {string} point */
  #place(point) {
    const [column, row] = coordinates(point);
    return `translate(${CELL * (column + 1)} ${CELL * (this.#size - row)})`;
  }

  /** @param {number} size */
  #drawGrid(size) {
    this.#size = size;
    const end = CELL * size;
    const side = end + 28;
    this.element.setAttribute("viewBox", `0 12 ${side} ${side}`);
    const lines = Array.from({ length: size }, (_, n) => {
      const at = CELL * (n + 1);
      return [
        svg("path", { class: "grid", d: `M${CELL} ${at}H${end}M${at} ${CELL}V${end}` }),
        svg("text", { class: "edge", x: at, y: end + 29 }, String.fromCharCode(97 + n)),
        svg("text", { class: "edge", x: 11.5, y: at }, String(size - n)),
      ];
    });
    const [near, far, middle] = [3, size - 4, (size - 1) / 2];
    const corners = size < 12 ? [] : [near, far].flatMap((x) => [near, far].map((y) => pointName(x, y)));
    const stars = size % 2 ? [...corners, pointName(middle, middle)] : corners;
    fill(
      this.#grid,
      svg("rect", { class: "wood", x: 0, y: 12, width: side, height: side }),
      ...lines.flat(),
      svg("path", { class: "frame", d: `M${CELL} ${CELL}H${end}V${end}H${CELL}Z` }),
      ...stars.map((star) => svg("circle", { class: "star", r: 3.6, transform: this.#place(star) })),
    );
  }

  /** @param {Stone} stone */
  #stone({ point, color, label = "", style = "" }) {
    return svg(
      "g",
      { class: `stone ${color} ${style}`, "data-point": point, transform: this.#place(point) },
      svg("circle", { class: "shadow", r: RADIUS, cx: 1, cy: 1.8 }),
      svg("circle", { class: "body", r: RADIUS, fill: `url(#${color}-stone)` }),
      label && svg("text", { class: label.length > 2 && "long" }, label),
    );
  }

  /** @param {Mark} mark */
  #mark({ point, kind, label = "", note, style = "" }) {
    const shape = {
      forbidden: () => svg("path", { d: note ? "M-7 -12l14 14m0 -14l-14 14" : "M-8 -8l16 16m0 -16l-16 16" }),
      cursor: () => svg("rect", { x: -20, y: -20, width: 40, height: 40, rx: 7 }),
      zone: () => svg("rect", { x: -20, y: -20, width: 40, height: 40 }),
      label: () => svg("circle", { r: 13 }),
      better: () => svg("circle", { r: 16 }),
      ring: () => svg("circle", { r: RADIUS }),
      value: () => svg("circle", { r: RADIUS - 1 }),
    }[kind]();
    return svg(
      "g",
      { class: `mark ${kind} ${style}`, "data-point": point, transform: this.#place(point) },
      shape,
      label && svg("text", { class: label.length > 2 && "long" }, label),
      note && svg("text", { class: "note", y: 11 }, note),
    );
  }
}
