// Runs every job of the page on every screen, natively served and, with SITE set, in WebAssembly.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as editing from "./editing.js";
import * as files from "./files.js";
import { launch, SITE, serveNatively, serveSite } from "./hosts.js";
import * as native from "./native.js";
import * as playing from "./playing.js";
import * as site from "./site.js";
import * as thinking from "./thinking.js";
import { SCREENS, User } from "./user.js";

assert(SITE || !process.env.CI, "CI needs the site's folder in SITE");
const browser = await launch();
const servers = { native: await serveNatively(), ...(SITE && { wasm: await serveSite() }) };
after(() => Promise.all([browser.close(), ...Object.values(servers).map((server) => server.stop())]));

/** @type {User | undefined} */
let last;

/** @param {import("./user.js").Screen} screen @param {string} url */
async function userAt(screen, url) {
  if (last?.screen === screen && last.url === url) await last.startOver();
  else {
    await last?.page.context().close();
    last = await User.arrive(browser, screen, url);
  }
  return last;
}

for (const [host, { url }] of Object.entries(servers)) {
  const jobs = { ...editing, ...files, ...thinking, ...playing, ...(host === "native" ? native : site) };
  for (const screen of SCREENS) {
    for (const [name, job] of Object.entries(jobs)) {
      test(`${host} ${screen.name} ${name}`, async () => {
        const user = await userAt(screen, url);
        try {
          await job(user);
        } finally {
          assert.deepEqual(user.troubles.splice(0), []);
        }
      });
    }
  }
}
