// Measures how the page responds. It needs Linux.

import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { kagetsu, launch, SITE, serveNatively, serveSite } from "./hosts.js";
import { library } from "./library.js";
import { SCREENS, User } from "./user.js";

const GAME = "h8 h9 j10 i11 h11 f10 j9 i9 i10 k8 k10 h10 i8 l11 f8 j8 l10 m10 e8 g8".split(" ");
/** How long a hand rests on a point before it presses, and then before it lets go. */
const HAND_MS = 80;
const SEARCHES = 1000;
const BENCH = { depth: 14, turns: 5 };

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, at most ${sorted.at(-1)} ms`;
}

/** Clicks a point, and gives the time from the click's event to the end of the first frame with its stone, and with `then`.
 * @param {User} user @param {string} point @param {string} then */
async function timeClick(user, point, then) {
  const watch = await user.page.evaluateHandle(
    (selectors) => {
      /** @type {Promise<number>} */
      const click = new Promise((resolve) =>
        addEventListener("click", (event) => resolve(event.timeStamp), { once: true }),
      );
      const times = selectors.map(async (selector) => {
        const start = await click;
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(selector));
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - start;
      });
      return { times };
    },
    [`#board .stone:not(.ghost, .line)[data-point=${point}]`, then],
  );
  const { x, y } = await user.locate(point);
  await user.page.mouse.move(x, y);
  await sleep(HAND_MS);
  await user.page.mouse.click(x, y, { delay: HAND_MS });
  return watch.evaluate(({ times }) => Promise.all(times));
}

/** The resident megabytes and the CPU seconds of those processes that are still there. @param {number[]} pids */
function usage(pids) {
  const total = { megabytes: 0, seconds: 0 };
  for (const file of pids.map((pid) => `/proc/${pid}/stat`).filter(existsSync)) {
    const stat = readFileSync(file, "utf8").split(") ")[1].split(" ").map(Number);
    total.megabytes += stat[21] / 256;
    total.seconds += (stat[11] + stat[12]) / 100;
  }
  return total;
}

/** @param {User} user */
async function clicks(user) {
  await user.choose("analysisLimit", "none");
  await user.press("#analysis");
  await user.counts("#board .value.best", 1);
  const times = [];
  for (const point of GAME) times.push(await timeClick(user, point, "#candidates"));
  await user.press("#analysis");
  console.log("click to stone:", spread(times.map(([stone]) => stone)));
  console.log("click to first value:", spread(times.map(([, value]) => value)));
}

/** @param {User} user @param {number[]} pids The engine is in one of these processes. */
async function memory(user, pids) {
  const session = await user.page.context().newCDPSession(user.page);
  await user.paste(GAME.slice(0, 10).join(""));
  await user.counts("#board .stone", 10);
  await user.choose("analysisLimit", "20000");
  await user.press("#analysis");
  for (let done = 0; done < SEARCHES; done += SEARCHES / 4) {
    await user.page.evaluate(async (count) => {
      for (let n = 0; n < count; n++) {
        document.getElementById(n % 10 < 5 ? "back" : "forward")?.click();
        do await new Promise((resolve) => setTimeout(resolve));
        while (!document.getElementById("candidates"));
      }
    }, SEARCHES / 4);
    await session.send("HeapProfiler.collectGarbage");
    const heap = (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
    const resident = usage(pids).megabytes.toFixed(0);
    console.log(
      `after ${done + SEARCHES / 4} searches: page's heap ${heap.toFixed(1)} MB, processes ${resident} MB`,
    );
  }
  await user.press("#analysis");
}

/** @param {User} user */
async function browse(user) {
  const text = library();
  await user.press("#open");
  const start = performance.now();
  await user.pick("#chooseFile", "library.sgf", text);
  await user.counts("#board .branch", 10);
  console.log(`111,110 moves open in ${Math.round(performance.now() - start)} ms`);
  const times = [];
  for (const point of ["c1", "j3", "a5", "b7", "c9", "o15", "o13"])
    times.push((await timeClick(user, point, "body"))[0]);
  console.log("click to stone in them:", spread(times));
}

/** @param {User} user @param {number[]} pids */
async function closing(user, pids) {
  const busy = async () => {
    const before = usage(pids).seconds;
    await sleep(1000);
    return (usage(pids).seconds - before).toFixed(2);
  };
  await user.paste(GAME.slice(0, 6).join(""));
  await user.counts("#board .stone", 6);
  await user.choose("analysisLimit", "none");
  await user.press("#analysis");
  await user.counts("#board .value.best", 1);
  const searching = await busy();
  await user.page.close();
  await sleep(1000);
  console.log(
    `CPU seconds a second: ${searching} while searching, ${await busy()} a second after the tab is closed`,
  );
}

/** Runs `bench` in the browser and natively, in turns. @param {User} user */
async function speed(user) {
  for (let turn = 0; turn < BENCH.turns; turn++) {
    const inBrowser = await user.page.evaluate(async (depth) => {
      const engine = await import(new URL("kagetsu_web.js", location.href).href);
      await engine.default();
      return engine.bench(depth);
    }, BENCH.depth);
    const natively = kagetsu("bench", "--depth", `${BENCH.depth}`, "--evaluation", "avx2", "--json");
    const [wasm, native] = [inBrowser, natively].map((text) => JSON.parse(text));
    const ratio = (wasm.nodes_per_second / native.nodes_per_second).toFixed(2);
    console.log(`bench: ${wasm.nodes} nodes at ${ratio} of the speed of AVX2, which has ${native.nodes}`);
  }
}

for (const serve of SITE ? [serveNatively, serveSite] : [serveNatively]) {
  const [server, browser] = [await serve(), await launch()];
  try {
    console.log(server.pid ? "Natively served" : "WebAssembly");
    const user = await User.arrive(browser, SCREENS[0], server.url);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    const pids = server.pid ? [server.pid] : renderers;
    await clicks(user);
    await memory(user, pids);
    await browse(user);
    await closing(user, pids);
    if (!server.pid) await speed(await User.arrive(browser, SCREENS[0], server.url));
  } finally {
    await browser.close();
    await server.stop();
  }
}
