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
export async function statedTasks(user) {
  const problem = { blackStones: "H8I8", whiteStones: "A1O1", side: 1 };
  const book = {
    puzzles: [{ ...problem, blackStones: "H8I8J8", mode: 162 }, { ...problem, mode: 32 }, problem],
  };
  await user.press("#tab-practise");
  await user.pick("#openPuzzles", "puzzles.json", JSON.stringify(book));
  await user.sees("#practiceKind :checked", "five within 2 stones");
  await user.place("g8");
  await user.sees("#verdict", /Right/);
  await user.place("c3");
  await user.sees("#verdict", /c3 lets the win go/);
  await user.press("#puzzle-next");
  await user.sees("#verdict", "Black has no win of this kind: fours, VCF");
  await user.press("#puzzle-next");
  await user.sees("#practiceKind :checked", "threats, VCT");
}

/** @param {User} user */
export async function composedProblem(user) {
  await user.paste("e9f6j5j11j8/g7j7g8j10h11/w");
  await user.counts("#board .stone", 10);
  await user.press("#tab-solve");
  await user.choose("solveKind", "3");
  await user.press("#findWin");
  await user.sees("#verdict", "White has no win of this kind: five within 3 stones");
  await user.choose("solveKind", "4");
  await user.press("#findWin");
  await user.sees("#verdict", /White wins within 7 plies.*five within 4 stones/);
  await user.press("#walk");
  for (const stones of [13, 15, 17]) {
    await user.press("#longestDefence");
    await user.counts("#board .stone", stones);
  }
  await user.counts("#board .five", 5);
}

/** @param {User} user */
export async function withoutABook(user) {
  await user.press("#tab-book");
  await user.sees(
    "#panel",
    user.url.includes("/kagetsu/") ? /runs in your browser here, and has no book/ : /No book is open/,
  );
}
