// Measures how the page responds. It needs Linux.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, SITE, serveNatively, serveSite } from "./hosts.js";
import { library } from "./library.js";
import { SCREENS, User } from "./user.js";

const GAME = "h8 h9 j10 i11 h11 f10 j9 i9 i10 k8 k10 h10 i8 l11 f8 j8 l10 m10 e8 g8".split(" ");
const SEARCHES = 1000;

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
  await user.place(point);
  return watch.evaluate(({ times }) => Promise.all(times));
}

/** The resident megabytes and the CPU seconds of a process, if it is there. @param {number} pid */
function usage(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
    return { megabytes: stat[21] / 256, seconds: (stat[11] + stat[12]) / 100 };
  } catch {
    return undefined;
  }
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

/** @param {User} user @param {number} pid The process that holds the engine. */
async function memory(user, pid) {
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
    const resident = usage(pid)?.megabytes.toFixed(0);
    console.log(
      `after ${done + SEARCHES / 4} searches: page's heap ${heap.toFixed(1)} MB, engine's process ${resident} MB`,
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

/** @param {User} user @param {number} pid */
async function closing(user, pid) {
  const busy = async () => {
    const before = usage(pid)?.seconds ?? 0;
    await sleep(1000);
    return ((usage(pid)?.seconds ?? before) - before).toFixed(2);
  };
  await user.choose("analysisLimit", "none");
  await user.press("#analysis");
  const searching = await busy();
  await user.page.close();
  await sleep(1000);
  console.log(
    `CPU seconds a second: ${searching} while searching, ${await busy()} a second after the tab is closed`,
  );
}

for (const serve of SITE ? [serveNatively, serveSite] : [serveNatively]) {
  const [server, browser] = [await serve(), await launch()];
  try {
    console.log(server.pid ? "Natively served" : "WebAssembly");
    const user = await User.arrive(browser, SCREENS[0], server.url);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const [renderer] = processInfo
      .filter(({ type }) => type === "renderer")
      .sort((a, b) => b.cpuTime - a.cpuTime);
    await clicks(user);
    await memory(user, server.pid ?? renderer.id);
    await browse(user);
    await closing(user, server.pid ?? renderer.id);
  } finally {
    await browser.close();
    await server.stop();
  }
}
