// The open games, the place in them, and every edit with its undoing.

import { redraw } from "./redraw.js";
import { keep } from "./store.js";
import { endOf, pathTo, plainGame, Tree } from "./tree.js";

/** @import { Extras, Game, TreeNode } from "./tree.js" */
/** The games as they were opened, and the trees of those that have been looked at.
 * @typedef {{games: Game[], trees: Map<number, Tree>}} Collection */
/** @typedef {{collection: Collection, index: number, tree: Tree, node: TreeNode}} Place */
/** A node's children and note as they were, or are to be. @typedef {[TreeNode, Pick<TreeNode, "children" | "note">]} Change */
/** @typedef {{place: Place, changes: Change[], isComment?: boolean}} Edit */

const MOST_UNDOS = 1000;

/** @param {Collection} collection @param {number} index @returns {Place} */
function placeIn(collection, index) {
  const tree = collection.trees.get(index) ?? new Tree(collection.games[index]);
  collection.trees.set(index, tree);
  // A game opens at its end; a library or a problem, at its start.
  const { parents, setup } = collection.games[index];
  const isGame = setup.black.length + setup.white.length === 0 && parents.length < 1000;
  return { collection, index, tree, node: isGame ? endOf(tree.root) : tree.root };
}

/** Where the user is. Only this module changes it. */
export let here = placeIn({ games: [plainGame({ rule: "renju", size: 15 })], trees: new Map() }, 0);
/** @type {Edit[]} */
const undos = [];
/** @type {Edit[]} */
const redos = [];

export const currentLine = () => here.tree.lineTo(here.node);
export const allGames = () =>
  here.collection.games.map((game, n) => here.collection.trees.get(n)?.toGame() ?? game);
export const canUndo = () => undos.length > 0;
export const canRedo = () => redos.length > 0;

/** @param {{games?: Game[], trees?: [number, Game, Extras][], place?: {index: number, moves: string[]}}} kept */
export function restoreStudy({ games = here.collection.games, trees = [], place }) {
  const revived = new Map(trees.map(([index, game, extras]) => [index, new Tree(game, extras)]));
  here = placeIn({ games, trees: revived }, place?.index ?? 0);
  if (place) here.node = here.tree.find(place.moves);
}

/** Has the trees kept after a change. */
export function keepTrees() {
  keep("trees", () => [...here.collection.trees].map(([index, tree]) => [index, tree.toGame(), tree.extras]));
  redraw();
}

/** @param {Place} place */
function moveTo(place) {
  if (place.collection !== here.collection) {
    keep("games", () => here.collection.games);
    keepTrees();
  }
  here = place;
  keep("place", () => ({ index: here.index, moves: currentLine().moves }));
  redraw();
}

/** @param {TreeNode | null | undefined} node */
export function go(node) {
  if (node) moveTo({ ...here, node });
}

/** @param {number} index */
export function goToGame(index) {
  if (here.collection.games[index]) moveTo(placeIn(here.collection, index));
}

/** Goes to the next or the previous variation at this move. @param {number} step */
export function goAside(step) {
  const siblings = here.node.parent?.children ?? [];
  go(siblings[siblings.indexOf(here.node) + step]);
}

/** Carries an edit out, and gives the one that takes it back. @param {Edit} edit @returns {Edit} */
function apply({ place, changes, isComment }) {
  /** @type {Change[]} */
  const before = changes.map(([node]) => [node, { children: node.children, note: node.note }]);
  const inverse = { place: here, changes: before, isComment };
  for (const [node, fields] of changes) Object.assign(node, fields);
  moveTo(place);
  keepTrees();
  return inverse;
}

/** @param {Edit} edit */
function perform(edit) {
  const last = undos.at(-1);
  const inverse = apply(edit);
  // The letters of one comment are undone together.
  if (!(edit.isComment && last?.isComment && last.place.node === here.node)) undos.push(inverse);
  if (undos.length > MOST_UNDOS) undos.shift();
  redos.length = 0;
}

/** @param {Edit[]} from @param {Edit[]} to */
function replay(from, to) {
  const edit = from.pop();
  if (edit) to.push(apply(edit));
}

export const undo = () => replay(undos, redos);
export const redo = () => replay(redos, undos);

/** Puts other games in the place of those that are open. @param {Game[]} games */
export function open(games) {
  perform({ place: placeIn({ games, trees: new Map() }, 0), changes: [] });
}

/** @param {TreeNode} node @param {TreeNode[]} children @returns {Change} */
const withChildren = (node, children) => [node, { children, note: node.note }];

/** Plays moves, along the tree as far as it has them. The board then stands after `shown` of them.
 * @param {string[]} moves */
export function play(moves, from = here.node, shown = moves.length) {
  /** @type {Change[]} */
  const changes = [];
  const nodes = [from];
  for (const [n, move] of moves.entries()) {
    const parent = nodes[n];
    const known = parent.children.find((child) => child.move === move);
    nodes.push(known ?? { move, parent, children: [], note: undefined });
    if (!known) changes.push(withChildren(parent, [...parent.children, nodes[n + 1]]));
  }
  if (changes.length > 0) perform({ place: { ...here, node: nodes[shown] }, changes });
  else go(nodes[shown]);
}

/** Deletes the current move and all that follows it. */
export function remove() {
  const { parent } = here.node;
  if (!parent) return;
  const others = parent.children.filter((child) => child !== here.node);
  perform({ place: { ...here, node: parent }, changes: [withChildren(parent, others)] });
}

export const isOnMainLine = () => pathTo(here.node).every((node) => node.parent?.children[0] === node);

/** Makes the way to the current move the main line. */
export function promote() {
  const changes = pathTo(here.node).flatMap((node) => {
    const { parent } = node;
    if (!parent || parent.children[0] === node) return [];
    return [withChildren(parent, [node, ...parent.children.filter((child) => child !== node)])];
  });
  if (changes.length > 0) perform({ place: here, changes });
}

/** @param {string} comment */
export function setComment(comment) {
  const { node } = here;
  const fields = { children: node.children, note: { ...node.note, comment } };
  perform({ place: here, changes: [[node, fields]], isComment: true });
}
