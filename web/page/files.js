// Games in and out: files, pasted text, links and pictures.

import { html } from "./dom.js";
import { call } from "./engine.js";
import { t } from "./language.js";
import { at } from "./line.js";
import { dismiss, report, warn } from "./notice.js";
import { allGames, go, here, open } from "./study.js";
import { shownLine, tool, useTool } from "./tools.js";
import { endOf, pathTo, plainGame } from "./tree.js";

/** @import { Game } from "./tree.js" */

const PICTURE_PIXELS = 1256;
/** What a picture needs of the style sheets. */
const PAINT =
  "fill stroke stroke-width stroke-dasharray stroke-linecap paint-order opacity r font-family font-size font-weight text-anchor dominant-baseline";
/** The engine takes no larger request, so such a file is not even read. */
const MOST_BYTES = 32 << 20;

/** The games of a file or a text, or nothing if it cannot be read. The user is told of every doubt.
 * @param {File | string} source @param {object} options @returns {Promise<Game[] | undefined>} */
export async function read(source, options = {}) {
  const failure = t("unreadable", typeof source === "string" ? t("theText") : source.name);
  try {
    if (typeof source !== "string" && source.size > MOST_BYTES)
      throw new Error(t("fileLimit", MOST_BYTES >> 20));
    const input =
      typeof source === "string"
        ? ownLink(source, options)
        : { bytes: new Uint8Array(await source.arrayBuffer()), name: source.name, options };
    /** @type {{games: Game[], warnings: {message: string}[]}} */
    const { games, warnings } = await call("read", input);
    if (games.length === 0) throw new Error(t("noGames"));
    if (warnings.length === 0) dismiss();
    else
      warn(
        t("doubts"),
        warnings.map(({ message }) => message),
      );
    return games;
  } catch (error) {
    report(error, failure);
    return undefined;
  }
}

/** A text as the engine takes it. Of a link to this page, wherever it is served, that is the position.
 * @param {string} text @param {object} options */
function ownLink(text, options) {
  const query = /^\S*#(position=\S*)$/.exec(text.trim())?.[1];
  if (!query) return { text, options };
  const { position, rule = "renju", size = "15" } = Object.fromEntries(new URLSearchParams(query));
  return { text: position || "//b", options: { rule, size: /^\d+$/.test(size) ? Number(size) : size } };
}

/** Puts games on the board. @param {Game[]} games @param {number} [ply] The move of the first to stand at. */
export function show(games, ply) {
  if (tool().line?.()) useTool("analyse");
  open(games);
  if (ply === undefined) return;
  const { root } = here.tree;
  const line = [root, ...pathTo(endOf(root))];
  go(line[ply] ?? line.at(-1));
}

/** Whether it could be opened. @param {File | string} source @param {object} [options] */
export async function load(source, options) {
  const games = await read(source, options);
  // Text other than SGF names a position, which is the one at its end.
  const isPosition = typeof source === "string" && !source.trimStart().startsWith("(");
  if (games) show(games, isPosition ? Infinity : undefined);
  return games !== undefined;
}

/** Opens the position in the page's address, and takes it out, so that a reload keeps the work done since. */
export async function followLink() {
  if (!location.hash.startsWith("#position=") || !(await load(location.hash))) return;
  history.replaceState(null, "", location.pathname + location.search);
}

export function link() {
  const { position, rule, size } = at(shownLine());
  const query = new URLSearchParams({ position, rule, size: String(size) });
  return new URL(`#${query}`, location.href).href;
}

/** Some browsers forget a chooser that nothing refers to, while it is open. */
const input = html("input", { type: "file" });

/** Asks for a file. @param {(file: File) => void} take */
export function chooseFile(take) {
  input.value = "";
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function saveSgf() {
  const own = tool().line?.();
  const games = own ? [plainGame(own, own.moves)] : allGames();
  /** @type {{text: string}} */
  const { text } = await call("write", { games, format: "sgf" });
  download("kagetsu.sgf", text);
}

/** Saves the board as it looks. @param {SVGSVGElement} board */
export async function savePicture(board) {
  const copy = /** @type {SVGSVGElement} */ (board.cloneNode(true));
  const originals = board.querySelectorAll("*");
  for (const [n, element] of /** @type {NodeListOf<SVGElement>} */ (copy.querySelectorAll("*")).entries()) {
    const style = getComputedStyle(originals[n]);
    for (const name of PAINT.split(" ")) {
      if (!element.hasAttribute(name) || name === "r")
        element.style.setProperty(name, style.getPropertyValue(name));
    }
  }
  for (const side of ["width", "height"]) copy.setAttribute(side, String(PICTURE_PIXELS));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PICTURE_PIXELS, PICTURE_PIXELS);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  download("kagetsu.png", await canvas.convertToBlob());
}
