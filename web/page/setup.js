// Setting a position up, stone by stone.

import { button } from "./dom.js";
import { objection } from "./facts.js";
import { show } from "./files.js";
import { t } from "./language.js";
import { emptySetup, sideToMove, stonesOf } from "./line.js";
import { redraw } from "./redraw.js";
import { keep } from "./store.js";
import { currentLine } from "./study.js";
import { useTool } from "./tools.js";
import { plainGame } from "./tree.js";
import { action, dot, field, fields, hint, row, select, terms } from "./widgets.js";

/** @import { Color } from "./goban.js" */
/** @import { Line, Setup } from "./line.js" */

/** @type {Line} */
let draft = { rule: "renju", size: 15, setup: emptySetup(), moves: [] };
/** @type {Color} */
let brush = "black";

/** @param {{setup?: Line}} kept */
export function restoreSetup(kept) {
  draft = kept.setup ?? draft;
}

/** @param {Partial<Setup>} change */
function update(change) {
  draft = { ...draft, setup: { ...draft.setup, ...change } };
  keep("setup", () => draft);
  redraw();
}

export function beginSetup() {
  const line = currentLine();
  const stones = [...stonesOf(line).values()];
  const of = (/** @type {Color} */ color) =>
    stones.filter((stone) => stone.color === color).map(({ point }) => point);
  draft = { ...line, moves: [] };
  update({ black: of("black"), white: of("white"), to_move: sideToMove(line) });
  useTool("setup");
}

/** @param {Color} color */
function brushButton(color) {
  const choose = () => {
    brush = color;
    redraw();
  };
  const element = button(dot(color), choose, {
    id: `brush-${color}`,
    "aria-pressed": String(brush === color),
  });
  element.append(t(color));
  return element;
}

/** @type {import("./tools.js").Tool} */
export const setup = {
  line: () => draft,
  click(point) {
    const without = (/** @type {Color} */ color) => draft.setup[color].filter((each) => each !== point);
    const stones = { black: without("black"), white: without("white") };
    if (!draft.setup[brush].includes(point)) stones[brush].push(point);
    update(stones);
    return true;
  },
  panel: () => [
    row(
      brushButton("black"),
      brushButton("white"),
      action("clear", () => update({ black: [], white: [] })),
    ),
    fields(
      field(
        t("sideToMove"),
        select("toMove", terms(["black", "white"]), draft.setup.to_move, (color) =>
          update({ to_move: /** @type {Color} */ (color) }),
        ),
      ),
      action("done", () => show([plainGame(draft)]), { class: "primary", disabled: objection !== "" }),
      action("cancel", () => useTool("analyse")),
    ),
    hint(objection || t("setupHint")),
  ],
};
