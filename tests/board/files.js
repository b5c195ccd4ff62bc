// Opening and saving.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { inRepository } from "./hosts.js";
import { library } from "./library.js";

/** @import { User } from "./user.js" */

const NAME = "<b>bold</b><img src=x>";
const GAMES = `(;SZ[15]PB[${NAME}];B[hh]LB[aa:<i>](;W[hg]C[main])(;W[ig]C[side]))(;SZ[9];B[ee])`;

/** @param {User} user */
export async function openDropPasteAndSave(user) {
  await user.press("#open");
  await user.looks("open");
  await user.pick("#chooseFile", "games.sgf", GAMES);
  await user.seesStones("h8 h9");
  await user.sees("#caption", `${NAME} – White`);
  await user.press("#back");
  await user.sees("#board .label[data-point=a15]", "<i>");
  await user.counts("#record b, #record img, i", 0);
  await user.press("#game-next");
  await user.place("a1");
  await user.reload();
  await user.seesStones("e5 a1");
  await user.press("#save");
  const sgf = String(await user.saved("#saveSgf"));
  for (const part of [NAME, "C[main]", "C[side]", "LB[aa:<i>]", "W[ai]"])
    assert(sgf.includes(part), `${part} in ${sgf}`);

  await user.paste("1. h8 2. i9 3. j6");
  await user.seesStones("h8 i9 j6");
  const bytes = [...(await readFile(inRepository("fuzz/seeds/game-file/game.lib")))];
  const dataTransfer = await user.page.evaluateHandle((content) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(content)], "game.lib"));
    return data;
  }, bytes);
  await user.page.dispatchEvent("#board", "drop", { dataTransfer });
  await user.sees("#moves", /^(?!1h82i93j6$)1/);
  await user.press("#undo", "#undo");
  await user.seesStones("e5 a1");
}

/** @param {User} user */
export async function linkAndPicture(user) {
  await user.paste("h8i8/h9/w j10");
  await user.seesStones("h8 i8 h9 j10");
  await user.press("#save");
  const png = [...(await user.saved("#savePicture"))];
  const [black, white, wood] = await user.page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas?.drawImage(image, 0, 0);
    // The picture has 80 pixels to a cell; these are h8, h9, and between four points.
    return [
      [640, 616],
      [640, 536],
      [200, 176],
    ].map(([x, y]) => canvas?.getImageData(x, y, 1, 1).data[2] ?? -1);
  }, png);
  assert(black < 80 && white > 200 && wood === 0x87, `${[black, white, wood]}`);

  await user.press("#save", "#copyLink");
  await user.sees("#notice", "The link is copied.");
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  await user.press("#new", "#create");
  await user.page.goto("about:blank");
  await user.visit(link);
  await user.place("a1");
  await user.reload();
  await user.seesStones("h8 i8 h9 j10 a1");
  await user.visit(`${user.url}#position=&rule=standard&size=19`);
  await user.sees("#status", "Black to moveExactly five 19×19");
}

/** @param {User} user */
export async function badInputLosesNothing(user) {
  await user.place("h8 i9");
  await user.press("#open");
  await user.pick("#chooseFile", "damaged.lib", Buffer.from([255, 82, 101, 110, 0, 1, 2]));
  await user.sees("#notice", /Cannot read damaged\.lib\..{10}/);
  await user.looks("damaged");
  await user.press("#dismiss", "#open");
  await user.page.fill("#text", "h8 z99");
  await user.press("#openText");
  await user.sees("#notice", /Cannot read the text\..*z/);
  await user.press("#dismiss", "#open");
  assert.equal(await user.page.inputValue("#text"), "h8 z99");
  await user.press("#close");
  await user.visit(`${user.url}#position=h8&size=big`);
  await user.sees("#notice", /Cannot read|did not understand/);
  await user.seesStones("h8 i9");

  await user.paste("(;SZ[15];B[hh];W[hh])");
  await user.sees("#status .objection", /h8/);
}

/** @param {User} user */
export async function largeLibrary(user) {
  await user.press("#open");
  await user.pick("#chooseFile", "library.sgf", library());
  await user.counts("#board .branch", 10);
  await user.place("c1 j3");
  await user.press("#last");
  await user.place("o15");
  await user.reload();
  await user.seesStones("c1 j3 a5 a7 a9 o15");
  await user.counts("#moves button", 51);
}
