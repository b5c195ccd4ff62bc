// What only the program's own server has: a book, a command line, and an end.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { kagetsu, serveNatively } from "./hosts.js";

/** @import { User } from "./user.js" */

const GAMES = `(;SZ[15]PB[<b>Ann</b>]PW[Ben]RE[B+R];B[hh];W[hg];B[hj];W[if];B[ij])
  (;SZ[15]PB[Ben]PW[Ann]RE[W+R];B[hh];W[hg];B[hj];W[if];B[gi])`;

/** @param {User} user */
export async function book(user) {
  const folder = await mkdtemp(join(tmpdir(), "kagetsu-"));
  const [file, games] = [join(folder, "my.book"), join(folder, "games.sgf")];
  await writeFile(games, GAMES);
  kagetsu("book", "import", file, "--games", games);
  kagetsu("analyse", "h8h9h6i10", "--nodes", "20000", "--lines", "3", "--book", file);
  const server = await serveNatively(["h8h9h6", "--book", file]);
  try {
    await user.visit(server.url);
    await user.seesStones("h8 h9 h6");
    await user.press("#tab-book");
    await user.sees("#book-moves .wins, #book-moves .losses", "1\n1");
    await user.sees("#book-table", /[gi]10.*\d+%/);
    await user.page.fill("#book-comment", "<i>level</i>");
    await user.reload();
    await user.press("#store");
    await user.sees("#notice", "The comment is in the book.");
    assert.equal(JSON.parse(kagetsu("book", "show", file, "h8h9h6", "--json")).comment, "<i>level</i>");
    await user.looks("book");
    await user.press("#book-moves button");
    await user.sees("#board .value.best", /^\d+$/);
    await user.press("#book-games button:has-text('<b>Ann</b>')", "#last");
    await user.reload();
    await user.seesStones("h8 h9 h6 i10 i6");
  } finally {
    await server.stop();
    await rm(folder, { recursive: true });
  }
}

/** @param {User} user */
export async function stoppedServerAndLostConnection(user) {
  let server = await serveNatively();
  try {
    await user.visit(server.url);
    await user.choose("analysisLimit", "20000");
    await user.place("h8");
    await server.stop();
    await user.place("i9");
    await user.sees("#notice", /The engine cannot be reached\. Your work is kept\./);
    await user.looks("offline");
    server = await serveNatively([], new URL(server.url).port);
    await user.press("#retry", "#analysis");
    await user.counts("#candidates li", 3);

    await user.page.context().setOffline(true);
    await user.place("j10");
    await user.sees("#notice", /cannot be reached/);
    await user.page.context().setOffline(false);
    await user.press("#retry");
    await user.counts("#candidates li", 3);
    await user.reload();
    await user.seesStones("h8 i9 j10");
  } finally {
    await server.stop();
  }
}

/** @param {User} user */
export async function malformedRequest(user) {
  await user.page.route("**/api", (route) => route.continue({ postData: "{" }));
  await user.place("h8");
  await user.sees("#notice", /The engine did not understand the request\. Your work is kept\../);
  await user.seesStones("h8");
}
