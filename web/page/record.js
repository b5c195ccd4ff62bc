// The game beside the board: who played it, its moves with their variations, and the comment.

import { button, byId, html, reveal } from "./dom.js";
import { outcomeText } from "./facts.js";
import { moveName, t } from "./language.js";
import { patch } from "./patch.js";
import { FAULT_SIGNS, reviewedMoves } from "./review.js";
import { beginSetup } from "./setup.js";
import { place } from "./stage.js";
import { go, goToGame, here, isOnMainLine, promote, remove, setComment } from "./study.js";
import { tool } from "./tools.js";
import { endOf, pathTo } from "./tree.js";
import { action, pager, row, valueIn } from "./widgets.js";

/** @import { Info, TreeNode } from "./tree.js" */

/** No more moves are listed on either side of the current one. The largest board has fewer points. */
const REACH = 500;
/** @type {TreeNode | undefined} */
let revealed;

/** @param {Info} info */
export function caption({ black, white, title, event, date, result }) {
  const players = (black || white) && `${black || t("black")} – ${white || t("white")}`;
  return [players, title, event, date, result && outcomeText(result)].filter(Boolean).join(" · ");
}

/** @param {TreeNode} node @param {string} number @param {string | null} [fault] */
function moveButton(node, number, fault) {
  const text = moveName(node.move) + (fault ? FAULT_SIGNS[fault] : "");
  const element = button(html("small", {}, number), () => go(node), {
    class: `${fault ?? ""} ${node.note?.comment ? "commented" : ""}`,
    "data-move": node.move,
    "aria-current": node === here.node && "step",
  });
  element.append(text);
  return element;
}

/** The line through the current move, with the other moves of each branching. So a library of any size is a short list. */
function moveList() {
  const line = pathTo(endOf(here.node));
  const reviewed = reviewedMoves(line.map(({ move }) => move));
  const from = Math.max(0, line.indexOf(here.node) - REACH);
  return line.slice(from, from + 2 * REACH).flatMap((node, n) => {
    const others = node.parent?.children.filter((child) => child !== node) ?? [];
    const own = moveButton(node, String(from + n + 1), reviewed[from + n]?.fault);
    if (others.length === 0) return [own];
    return [
      own,
      html("span", { class: "others" }, ...others.slice(0, REACH).map((each) => moveButton(each, ""))),
    ];
  });
}

export function drawRecord() {
  byId("record").hidden = Boolean(tool().line?.());
  const { collection, index, tree, node } = here;
  const comment = html("textarea", {
    id: "comment",
    rows: 2,
    placeholder: t("comment"),
    "aria-label": t("comment"),
  });
  comment.value = node.note?.comment ?? "";
  comment.oninput = (event) => setComment(valueIn(event));
  patch(
    byId("record"),
    html(
      "div",
      { id: "heading" },
      collection.games.length > 1 && pager("game", index, collection.games.length, goToGame),
      html("p", { id: "caption" }, caption(tree.head.info)),
    ),
    html("div", { id: "moves", "data-empty": t("noMoves") }, ...moveList()),
    comment,
    row(
      action("pass", () => place("pass")),
      action("promote", promote, { disabled: isOnMainLine() }),
      action("delete", remove, { disabled: !node.parent }),
      action("setup", beginSetup),
    ),
  );
  if (revealed !== node) reveal(byId("moves"), document.querySelector("#moves [aria-current]"));
  revealed = node;
}
