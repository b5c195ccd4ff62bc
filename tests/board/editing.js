// The board, the tree, the set-up and the languages.

import assert from "node:assert/strict";
import { eventually, User } from "./user.js";

const MARKUP = "<img src=x onerror=alert(1)> &amp; ] 花月";

/** @param {User} user */
export async function variationsCommentsUndoAndReload(user) {
  await user.place("h8 i9 j10 h8");
  await user.seesStones("h8 i9 j10");
  await user.sees("#status", /White to move.*I1 Chosei/);
  await user.press("#back");
  await user.place("g7");
  await user.sees("#moves .others", "j10");
  await user.page.locator("#comment").pressSequentially("ab");
  await user.press("#undo");
  assert.equal(await user.page.inputValue("#comment"), "");
  await user.page.fill("#comment", MARKUP);
  await user.press("#promote", "#first", "#last");
  await user.seesStones("h8 i9 g7");
  await user.press("#back", "#delete");
  await user.counts("#moves button", 1);
  await user.press("#undo");
  await user.counts("#moves button", 4);
  await user.press("#redo");
  await user.counts("#moves button", 1);
  await user.press("#undo", "#forward", "#pass", "#back");

  await user.reload();
  await user.seesStones("h8 i9 g7");
  assert.equal(await user.page.inputValue("#comment"), MARKUP);
  await user.sees("#moves > button", "1h8\n2i9\n3g7\n4Pass");
  await user.looks("tree");
  await user.press("#moves .others button");
  await user.seesStones("h8 i9 j10");
}

/** @param {User} user */
export async function eachTabKeepsItsOwnWork(user) {
  await user.place("h8");
  await user.reload();
  const second = new User(await user.page.context().newPage(), user.screen, user.url);
  await second.visit(user.url);
  await second.place("a1");
  await second.reload();
  await second.seesStones("h8 a1");
  await second.page.close();
  await user.reload();
  await user.seesStones("h8");
}

/** @param {User} user */
export async function keys(user) {
  const steps = [
    ["h 8 Enter j 1 0 Enter", "h8 j10"],
    ["ArrowLeft Shift+ArrowUp Shift+ArrowUp Enter", "h8 h9"],
    ["ArrowUp", "h8 j10"],
    ["Delete End", "h8 h9"],
    ["Control+z", "h8 j10"],
    ["Home z 9 p 1 6 Escape ArrowRight", "h8"],
  ];
  for (const [presses, stones] of steps) {
    for (const key of presses.split(" ")) await user.page.keyboard.press(key);
    await user.seesStones(stones);
  }
}

/** @param {User} user */
export async function forbiddenPointsAndEndings(user) {
  await user.place("h8 g6 f6 g5 f7 g4 h7 a1");
  await user.sees("#board .forbidden[data-point=g7]", "3·3");
  await user.looks("forbidden");
  await user.place("g7");
  await user.sees("#status strong", "White wins (double-three)");
  await user.place("b2");
  await user.sees("#notice", "White wins (double-three)");
  await user.counts("#board .stone", 9);
}

/** @param {User} user */
export async function otherRulesAndSetUp(user) {
  await user.press("#new");
  await user.choose("rule", "freestyle");
  await user.choose("size", "9");
  await user.press("#create", "#setup");
  await user.place("a1 b1 c1 e1 f1 i9 i9");
  await user.press("#brush-white");
  await user.place("e5");
  await user.choose("toMove", "white");
  await user.reload();
  await user.seesStones("a1 b1 c1 e1 f1 e5");
  await user.looks("setup");
  await user.press("#done");
  await user.place("i9 d1");
  await user.sees("#status", /Black wins \(five in a row\)Freestyle 9×9/);
  await eventually(async () => (await user.points(".five")).sort().join(" "), "a1 b1 c1 d1 e1 f1");
}

/** @param {User} user */
export async function languagesAndThemes(user) {
  await user.place("h8 h9 i9");
  for (const [language, status] of [
    ["zh", "轮到白方"],
    ["ja", "白の手番"],
  ]) {
    await user.press("#settings");
    await user.choose("language", language);
    await user.looks(`settings-${language}`);
    await user.press("#close", "#tab-play");
    await user.sees("#status strong", status);
    await user.looks(language);
  }
  await user.press("#settings");
  await user.choose("theme", "dark");
  await user.choose("numbers", "off");
  await user.reload();
  await user.sees("html[lang=ja] #tab-play", "対局");
  await user.counts("#board .stone text", 0);
  assert.equal(
    await user.page.$eval("body", (body) => getComputedStyle(body).backgroundColor),
    "rgb(20, 22, 28)",
  );
}
