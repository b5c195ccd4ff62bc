// Games against the engine.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

/** @import { User } from "./user.js" */

/** Points of which no two are the same offer, and none is near the centre. */
const FAR = "a2 a3 a4 a5 a6 b3 b4 b5 b6 c4 c5 c6".split(" ");
/** @type {Record<string, RegExp>} Steps that come whatever the engine chooses. */
const STEPS = {
  "rif white": /Offer fifth moves on the board: 2/,
  "yamaguchi black": /Declare/,
  "yamaguchi white": /the fifth move that stays/,
  "sakata white": /^Place a stone for White\. Place a stone for Black/,
  "swap2 white": /or add 2 stones/,
};
const OWN_TURN = "#verdict:not(.busy)";

/** @param {User} user @param {string} rule @param {string} color */
async function begin(user, rule, color) {
  await user.press("#tab-play");
  await user.choose("playLimit", "5000");
  await user.choose("playOpening", rule);
  await user.choose("playColor", color);
  await user.press("#startGame");
}

/** Does something, and waits until the user is asked again. @param {User} user @param {() => Promise<unknown>} act */
async function turn(user, act) {
  const before = await user.text("#panel, #moves");
  await act();
  await eventually(async () => (await user.text("#panel, #moves")) === before, false);
  await user.counts(OWN_TURN, 1);
}

/** Takes whatever step is asked for, and names it. @param {User} user @param {boolean} swaps Whether to swap at three stones. */
async function step(user, swaps) {
  const asked = await user.text("#verdict");
  const taken = await user.points(".stone");
  const free = FAR.filter((point) => !taken.includes(point));
  const picks = Number(/\d+/.exec(asked)?.[0] ?? 0);
  if (asked.startsWith("Place")) {
    const [lit = free[0]] = await user.points(".zone");
    await turn(user, () => user.place(lit));
  } else if (asked.startsWith("Declare")) await turn(user, () => user.press("#declare-2"));
  else if (asked.includes("that stays")) {
    await user.looks("keep");
    const [offer] = await user.points(".offer");
    await turn(user, () => user.place(offer));
    assert((await user.points(".stone:not(.offer)")).includes(offer));
  } else if (picks > 0) {
    for (const point of free.slice(0, picks)) await turn(user, () => user.place(point));
    await user.looks("offer");
    await turn(user, () => user.press("#confirm"));
  } else await turn(user, () => user.press(swaps && taken.length === 3 ? "#swap" : "#stay"));
  return asked;
}

/** @param {User} user */
export async function freeGame(user) {
  await begin(user, "none", "white");
  await user.sees("#verdict", "Your move");
  await user.place("a1");
  await user.counts("#board .stone", 3);
  await user.reload();
  await user.press("#hint");
  await user.counts("#board .better", 1);
  await user.looks("play");
  await user.press("#takeBack");
  await user.counts("#board .stone", 1);
  await user.press("#resign");
  await user.sees("#verdict", "Black wins (resignation)");

  await user.press("#newGame");
  await user.paste("h8 g6 f6 g5 f7 g4 h7 g3");
  await user.counts("#board .stone", 8);
  await user.choose("playColor", "black");
  await user.press("#fromHere");
  await user.sees("#verdict", "Your move");
  await user.place("g7");
  await user.sees("#notice", /double-three/);
  await user.place("a1");
  await user.sees("#verdict", "White wins (five in a row)");
}

/** @param {User} user */
export async function everyOpeningRule(user) {
  await user.press("#tab-play");
  const rules = await user.page.$$eval("#playOpening option", (all) =>
    all.map((each) => each.getAttribute("value") ?? ""),
  );
  assert.equal(rules.length, 9);
  for (const rule of rules.filter((each) => each !== "none")) {
    // A phone plays each rule from one side, to spare the CPU.
    const side =
      ["swap2", "rif", "tarannikov"].includes(rule) === (user.screen.name === "upright") ? "white" : "black";
    for (const color of user.screen.touch ? [side] : ["black", "white"]) {
      await begin(user, rule, color);
      await user.counts(OWN_TURN, 1);
      const asked = [];
      while ((await user.text("#verdict")) !== "Your move")
        asked.push(await step(user, rule !== "yamaguchi"));
      assert.match(
        asked.join(" "),
        STEPS[`${rule} ${color}`] ?? (color === "black" ? /^Place/ : /^Choose your colour/),
      );
      await user.sees("#notice", "");
      await user.press("#save");
      assert.match(String(await user.saved("#saveSgf")), new RegExp(rule, "i"));
      await user.press("#newGame");
    }
  }
}
