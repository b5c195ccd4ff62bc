// A game with its variations. The engine gives and takes it flat, since a library is too deep to nest.

import { emptySetup } from "./line.js";

/** @import { Color } from "./goban.js" */
/** @typedef {{comment?: string, labels?: Record<string, string>}} Note */
/** @typedef {{black?: string | null, white?: string | null, title?: string | null, event?: string | null,
 *   date?: string | null, result?: {winner: Color | null, reason: string} | null}} Info */
/** @typedef {{rule: string, size: number, setup: import("./line.js").Setup, info: Info, opening?: object}} Head */
/** `moves[i]` makes node `i + 1`, whose parent is node `parents[i]`.
 * @typedef {Head & {moves: string[], parents: number[], notes: Record<number, Note>}} Game */
/** The first child is the main line.
 * @typedef {{move: string, parent: TreeNode | null, children: TreeNode[], note: Note | undefined}} TreeNode */
/** What the tools have made of a game.
 * @typedef {{play?: import("./play.js").Match, review?: import("./review.js").Review}} Extras */

/** A game without variations. @param {Partial<Head> & {rule: string, size: number}} head @param {string[]} moves @returns {Game} */
export const plainGame = (head, moves = []) => ({
  setup: emptySetup(),
  info: {},
  ...head,
  moves,
  parents: moves.map((_, n) => n),
  notes: {},
});

/** The nodes of the moves that lead to a node, itself the last. @param {TreeNode} node */
export function pathTo(node) {
  const path = [];
  for (let each = node; each.parent; each = each.parent) path.push(each);
  return path.reverse();
}

/** The end of the main line from a node. @param {TreeNode} node */
export function endOf(node) {
  let end = node;
  while (end.children.length > 0) end = end.children[0];
  return end;
}

export class Tree {
  /** @param {Game} game @param {Extras} extras */
  constructor({ moves, parents, notes, ...head }, extras = {}) {
    /** @type {TreeNode[]} */
    const nodes = [{ move: "", parent: null, children: [], note: notes[0] }];
    for (const [n, move] of moves.entries()) {
      const parent = nodes[parents[n]];
      nodes.push({ move, parent, children: [], note: notes[n + 1] });
      parent.children.push(nodes[n + 1]);
    }
    this.root = nodes[0];
    /** @type {Head} */
    this.head = head;
    this.extras = extras;
  }

  /** @returns {Game} */
  toGame() {
    const game = plainGame(this.head, []);
    if (this.root.note) game.notes[0] = this.root.note;
    const nodes = [this.root];
    for (const [index, { children }] of nodes.entries()) {
      for (const child of children) {
        if (child.note) game.notes[nodes.length] = child.note;
        nodes.push(child);
        game.moves.push(child.move);
        game.parents.push(index);
      }
    }
    return game;
  }

  /** The node after these moves, or after as many of them as the tree has. @param {string[]} moves */
  find(moves) {
    let node = this.root;
    for (const move of moves) {
      const child = node.children.find((each) => each.move === move);
      if (!child) break;
      node = child;
    }
    return node;
  }

  /** @param {TreeNode} node @returns {import("./line.js").Line} */
  lineTo(node) {
    const { rule, size, setup } = this.head;
    return { rule, size, setup, moves: pathTo(node).map(({ move }) => move) };
  }
}
