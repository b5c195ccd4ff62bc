// Someone at the page, with a mouse or a finger.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** @typedef {{name: string, width: number, height: number, touch: boolean}} Screen */

/** Only a page that has hung takes this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
/** @type {Screen[]} */
export const SCREENS = [
  { name: "desktop", width: 1280, height: 800, touch: false },
  { name: "upright", width: 390, height: 720, touch: true },
  { name: "sideways", width: 667, height: 331, touch: true },
];

/** Waits until a reading is as expected. @param {() => Promise<unknown>} read @param {unknown} expected */
export async function eventually(read, expected) {
  const isMet = (/** @type {unknown} */ value) =>
    expected instanceof RegExp ? expected.test(String(value)) : isDeepStrictEqual(value, expected);
  const end = Date.now() + PATIENCE_MS;
  for (let value = await read(); !isMet(value); value = await read()) {
    if (Date.now() > end) assert.fail(`expected ${expected}, and found ${value}`);
    await sleep(50);
  }
}

export class User {
  /** @type {string[]} Uncaught errors, and requests to other sites. */
  troubles = [];

  /** @param {import("playwright-core").Page} page @param {Screen} screen @param {string} url */
  constructor(page, screen, url) {
    this.page = page;
    this.screen = screen;
    this.url = url;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.troubles.push(String(error.stack)));
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url())) this.troubles.push(request.url());
    });
  }

  /** Comes to the page in a browser that has never seen it.
   * @param {import("playwright-core").Browser} browser @param {Screen} screen @param {string} url */
  static async arrive(browser, screen, url) {
    const { width, height, touch } = screen;
    const device = { viewport: { width, height }, hasTouch: touch, isMobile: touch, locale: "en-GB" };
    const context = await browser.newContext({
      ...device,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    // So the engine's choices of opening repeat.
    await context.addInitScript("Math.random = () => 0.5");
    const user = new User(await context.newPage(), screen, url);
    await user.visit(url);
    return user;
  }

  /** @param {string} url */
  async visit(url) {
    await this.page.goto(url);
    await this.page.waitForSelector("body[data-ready]");
  }

  /** Comes back with nothing stored, which costs far less than a new browser window. */
  async startOver() {
    await this.page.unrouteAll();
    await this.page.context().setOffline(false);
    const session = await this.page.context().newCDPSession(this.page);
    await this.page.goto("about:blank");
    const { origin } = new URL(this.url);
    await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb,local_storage" });
    await session.detach();
    await this.visit(this.url);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body[data-ready]");
  }

  /** Clicks or taps each in turn. @param {string[]} selectors */
  async press(...selectors) {
    for (const selector of selectors) {
      // Nothing on the page is animated, so there is no need to wait for it to come to rest.
      const target = this.page.locator(`${selector}:not(:disabled):visible`).first();
      await (this.screen.touch ? target.tap({ force: true }) : target.click({ force: true }));
    }
  }

  /** Where a point is on the screen, by the letters and numbers at the board's edge. @param {string} point */
  async locate(point) {
    const [x, y] = await this.page.$$eval(
      "#board .edge",
      (edges, names) =>
        names.map((name) =>
          edges
            .find((edge) => edge.textContent === name)
            ?.getBoundingClientRect()
            .toJSON(),
        ),
      [point[0], point.slice(1)],
    );
    return { x: x.x + x.width / 2, y: y.y + y.height / 2 };
  }

  /** Clicks or taps points of the board. @param {string} points */
  async place(points) {
    for (const point of points.split(" ")) {
      const { x, y } = await this.locate(point);
      await (this.screen.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
    if (!this.screen.touch) await this.page.mouse.move(0, 0);
  }

  /** @param {string} id @param {string} value */
  choose(id, value) {
    return this.page.selectOption(`#${id}`, value);
  }

  /** Pastes text onto the page. @param {string} text */
  async paste(text) {
    await this.page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await this.page.locator("#status").click();
    await this.page.keyboard.press("Control+V");
  }

  /** Answers the file chooser that a button opens. @param {string} button @param {string} name @param {string | Buffer} content */
  async pick(button, name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  /** The file that a button saves. @param {string} button */
  async saved(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path());
  }

  /** The points of the stones or marks that match. @param {string} selector */
  points(selector) {
    return this.page.$$eval(`#board ${selector}`, (all) =>
      all.map((each) => each.getAttribute("data-point") ?? ""),
    );
  }

  /** Waits for exactly these stones, in the order in which they were played. @param {string} points */
  seesStones(points) {
    return eventually(async () => (await this.points(".stone:not(.ghost, .line, .offer)")).join(" "), points);
  }

  /** @param {string} selector */
  text(selector) {
    return this.page.$$eval(selector, (all) => all.map((each) => each.textContent).join("\n"));
  }

  /** @param {string} selector @param {string | RegExp} text */
  sees(selector, text) {
    return eventually(() => this.text(selector), text);
  }

  /** @param {string} selector @param {number} count */
  counts(selector, count) {
    return eventually(() => this.page.locator(selector).count(), count);
  }

  /** Checks that the board and its buttons are on the screen, and nothing sticks out. With SHOTS set, saves pictures there.
   * @param {string} name */
  async looks(name) {
    const { width, height } = this.screen;
    for (const part of ["#board", "#steps", "#tabs", "#menu"]) {
      const box = await this.page.locator(part).boundingBox();
      assert(
        box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
        part,
      );
    }
    const wide = await this.page.$$eval(
      "html, main, section",
      (all) => all.filter((each) => each.scrollWidth > each.clientWidth).length,
    );
    assert.equal(wide, 0, "nothing scrolls sideways");
    if (!process.env.SHOTS) return;
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.screenshot({
        path: join(process.env.SHOTS, `${name}-${this.screen.name}-${colorScheme}.png`),
      });
    }
  }
}
