// Analysis, solving, review and practice.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

/** @import { User } from "./user.js" */

/** A game in which White overlooks a win by fours at move 8. */
const CARELESS = "h8 g6 f6 g5 f7 g4 h7 m13 g3 l13 a1 k13 a15 j13 i13 n13";
/** Black's three can become a straight four at g8 or at k8. */
const PUZZLES =
  "(;SZ[15]AB[hh][ih][jh]AW[aa][oa][oo]PL[B]GN[Two ways])(;SZ[15]AB[aa][oa][oo]AW[cc][dd][ee]PL[W])";

/** @param {User} user */
export async function liveAnalysis(user) {
  await user.choose("analysisLimit", "20000");
  await user.place("h8 h9 h6 i10 i6 i9");
  await user.press("#analysis");
  await user.counts("#analysis:not(.busy)", 1);
  await user.counts("#candidates li", 3);
  await user.sees("#board .value.best", /^\d+$/);
  await user.looks("analysis");
  const [best] = await user.points(".value.best");
  await (user.screen.touch ? user.press("#candidates .line") : user.page.hover("#candidates .line"));
  await eventually(async () => (await user.points(".line"))[0], best);
  await user.looks("line");
  await user.press("#candidates .add");
  await user.seesStones(`h8 h9 h6 i10 i6 i9 ${best}`);
  await user.counts("#candidates li", 3);

  await user.paste("h8 h9 i8 a1 j8");
  await user.seesStones("h8 h9 i8 a1 j8");
  await user.press("#everyDefence");
  await user.counts("#board .value", 220);
  await user.counts("#analysis:not(.busy)", 1);
  assert.deepEqual(
    (await user.points(".value:not(.lost)")).filter((point) => !["g8", "k8"].includes(point)),
    [],
  );
  await user.looks("defences");
}

/** @param {User} user */
export async function solveAndWalkTheProof(user) {
  await user.place("h8");
  await user.press("#tab-solve");
  await user.choose("solveKind", "vcf");
  await user.press("#findWin");
  await user.sees("#verdict", /White has no win/);
  await user.choose("solveKind", "vct");
  await user.paste("h8 h9 i9 a1 j8 a15");
  await user.counts("#board .stone", 6);
  await user.press("#findWin");
  await user.sees("#verdict", /Black wins within \d+ plies/);
  await user.looks("solved");
  await user.press("#walk");
  await user.counts("#longestDefence", 1);
  await user.looks("walk");
  await user.place("o1");
  await user.counts("#board .stone", 9);
  await user.press("#back", "#back");
  for (let stones = 9; ; stones += 2) {
    await user.press("#longestDefence");
    await user.counts("#board .stone", stones);
    await user.sees("#verdict", /Black wins/);
    if ((await user.text("#verdict")).includes("five in a row")) break;
  }
  await user.counts("#board .five", 5);
}

/** @param {User} user */
export async function reviewAndPractiseMissedWins(user) {
  await user.paste(CARELESS);
  await user.seesStones(CARELESS);
  await user.press("#tab-review");
  await user.choose("reviewLimit", "3000");
  await user.press("#startReview", "#marked .deciding");
  await user.sees("#remark", /This decides the game/);
  await user.reload();
  await user.press("#first", "#graph");
  await user.sees("#remark", /8\. m13.*White misses a win: fours/);
  await user.looks("review");
  assert.match(String(await user.saved("#savePage")), /White misses a win by fours/);
  assert.match(String(await user.saved("#saveNotes")), /White misses a win by fours/);
  const [better] = await user.points(".better");
  await user.press("#better");
  await user.seesStones(`h8 g6 f6 g5 f7 g4 h7 ${better}`);
  await user.press("#practiseMissed");
  await user.sees("#verdict", /to play and win/);
  while (!(await user.text("#puzzle-title")).endsWith("8. m13")) await user.press("#puzzle-next");
  await user.seesStones("h8 g6 f6 g5 f7 g4 h7");
  await user.place("g3");
  await user.sees("#verdict", /Right|Solved/);
}

/** @param {User} user */
export async function puzzles(user) {
  await user.press("#tab-practise");
  await user.pick("#openPuzzles", "puzzles.sgf", PUZZLES);
  await user.sees("#puzzle-title", "Two ways");
  await user.place("a1");
  await user.sees("#verdict", /a1 lets the win go/);
  await user.press("#takeBack", "#hint");
  const [hinted] = await user.points(".better");
  assert(["g8", "k8"].includes(hinted));
  await user.looks("puzzle");
  const ends = hinted === "g8" ? ["k8", "g8", "l8"] : ["g8", "k8", "f8"];
  await user.place(ends.shift() ?? "");
  await user.sees("#verdict", /Right/);
  await user.reload();
  const taken = await user.points(".stone");
  await user.place(ends.find((point) => !taken.includes(point)) ?? "");
  await user.sees("#verdict", "Solved!");
  await user.press("#nextPuzzle");
  await user.sees("#verdict, #score", "White to play and win\nSolved: 1");
}

/** @param {User} user */
export async function withoutABook(user) {
  await user.press("#tab-book");
  await user.sees(
    "#panel",
    user.url.includes("/kagetsu/") ? /runs in your browser here, and has no book/ : /No book is open/,
  );
}
