// Starts the page, and draws it after every change.

import { analyse } from "./analyse.js";
import { book, restoreDrafts } from "./book.js";
import { drawChrome } from "./chrome.js";
import { byId } from "./dom.js";
import { about, reach } from "./engine.js";
import { examine } from "./facts.js";
import { followLink, load, show } from "./files.js";
import { isForField, onKey } from "./keys.js";
import { t } from "./language.js";
import { at } from "./line.js";
import { report, warn } from "./notice.js";
import { patch } from "./patch.js";
import { playTool } from "./play.js";
import { loadPuzzles, practise, restorePractice } from "./practise.js";
import { drawRecord } from "./record.js";
import { drawWith, redraw } from "./redraw.js";
import { drawGraph, reviewTool } from "./review.js";
import { loadSettings } from "./settings.js";
import { restoreSetup, setup } from "./setup.js";
import { solve } from "./solve.js";
import { drawStage } from "./stage.js";
import { keep, restore } from "./store.js";
import { here, restoreStudy } from "./study.js";
import { installTools, shownLine, tool, toolName } from "./tools.js";

/** What the tool was last started on. */
let started = { key: "", tree: here.tree };

/** Tells the rules, and then the tool, of a new position. */
async function follow() {
  const line = shownLine();
  const now = { key: JSON.stringify([toolName, at(line)]), tree: here.tree };
  if (now.key === started.key && now.tree === started.tree) return;
  started = now;
  tool().reset?.();
  const facts = await examine(line);
  if (facts && started === now) tool().start?.(facts);
}

function draw() {
  follow();
  drawStage();
  drawChrome();
  patch(byId("panel"), ...tool().panel());
  drawGraph();
  drawRecord();
}

/** Opens what is dropped or pasted. @param {Event} event @param {DataTransfer | null} data */
function receive(event, data) {
  const source = data?.files[0] ?? data?.getData("text");
  if (!source || (typeof source === "string" && isForField(event))) return;
  event.preventDefault();
  /** @type {HTMLDialogElement} */ (byId("dialog")).close();
  if (toolName === "practise") loadPuzzles(source);
  else load(source);
}

/** The work from before a reload. Without the browser's storage, the page works and says what will be lost. */
async function earlierWork() {
  try {
    loadSettings();
    return await restore();
  } catch (error) {
    warn(t("notKept"), [String(error)]);
    return { kept: {}, isReload: false };
  }
}

const { kept, isReload } = await earlierWork();
for (const revive of [restoreStudy, restorePractice, restoreSetup, restoreDrafts]) revive(kept);
installTools(
  { analyse, solve, play: playTool, review: reviewTool, practise, book, setup },
  kept.tool ?? "analyse",
);
drawWith(draw);
redraw();

document.onkeydown = onKey;
document.onpaste = (event) => receive(event, event.clipboardData);
document.ondrop = (event) => receive(event, event.dataTransfer);
document.ondragover = (event) => event.preventDefault();
addEventListener("hashchange", followLink);
addEventListener("retry", () => {
  tool().leave?.();
  started.key = "";
  redraw();
  followLink();
});

try {
  await reach();
  // The command line's position is shown once, and not again over the work done on it.
  const start = JSON.stringify([about?.start, about?.start_move]);
  if (about?.start && !(isReload && kept.start === start)) show([about.start], about.start_move ?? Infinity);
  keep("start", () => start);
  await followLink();
} catch (error) {
  report(error);
}
document.body.dataset.ready = "";
