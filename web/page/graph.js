// Draws Black's win rate by move, and says which move a click means.

import { fill, svg } from "./dom.js";

/** A rate of null is not known. `level` is the CSS class of a dot. @typedef {{rate: number | null, level: string | null}} Spot */

const MARGIN = 9;
/** A click within this many pixels of a dot's move means that move. */
const REACH = 10;

export class Graph {
  /** @type {Spot[]} */
  #spots = [];
  #current = 0;
  #element;

  /** @param {Element} element An empty `svg`. @param {(ply: number) => void} choose */
  constructor(element, choose) {
    this.#element = /** @type {SVGSVGElement} */ (element);
    element.classList.add("graph");
    // A finger chooses only by a tap, so that a swipe which starts here scrolls the page.
    this.#element.onclick = (event) => choose(this.#plyAt(event, REACH));
    this.#element.onpointermove = (event) => {
      if (event.pointerType === "mouse" && event.buttons & 1) choose(this.#plyAt(event, 0));
    };
    new ResizeObserver(() => this.draw(this.#spots, this.#current)).observe(element);
  }

  /** @param {number} ply */
  #x(ply) {
    return MARGIN + (ply * (this.#element.clientWidth - 2 * MARGIN)) / Math.max(1, this.#spots.length - 1);
  }

  /** @param {MouseEvent} event @param {number} reach */
  #plyAt(event, reach) {
    const x = event.clientX - this.#element.getBoundingClientRect().left;
    const distance = (/** @type {number} */ ply) => Math.abs(this.#x(ply) - x);
    const nearest = [...this.#spots.keys()].sort((a, b) => distance(a) - distance(b));
    return nearest.find((ply) => this.#spots[ply].level && distance(ply) <= reach) ?? nearest[0];
  }

  /** @param {Spot[]} spots The start, then one for each move. @param {number} current */
  draw(spots, current) {
    [this.#spots, this.#current] = [spots, current];
    const { clientWidth: width, clientHeight: height } = this.#element;
    const known = spots.flatMap(({ rate, level }, ply) =>
      rate === null
        ? []
        : [{ ply, level, cx: this.#x(ply), cy: MARGIN + (1 - rate) * (height - 2 * MARGIN) }],
    );
    if (known.length === 0) return fill(this.#element);
    const curve = known.map(({ cx, cy }) => `L${cx} ${cy}`).join("");
    const left = known[0].ply === 0 ? 0 : known[0].cx;
    fill(
      this.#element,
      svg("rect", { class: "unknown", width: left, height }),
      svg("path", { class: "area", d: `M${left} ${height}V${known[0].cy}${curve}H${width}V${height}` }),
      svg("path", { class: "half", d: `M0 ${height / 2}H${width}` }),
      svg("path", { class: "cursor", d: `M${this.#x(current)} 0V${height}` }),
      ...known.map(
        ({ ply, level, cx, cy }) => level && svg("circle", { class: level, "data-ply": ply, r: 5, cx, cy }),
      ),
    );
  }
}
