// What only the static site does.

import { serveSite } from "./hosts.js";

/** @param {import("./user.js").User} user */
export async function worksOfflineAfterTheFirstVisit(user) {
  const server = await serveSite();
  try {
    await user.visit(server.url);
    await user.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await user.place("h8 i9");
  } finally {
    await server.stop();
  }
  await user.reload();
  await user.seesStones("h8 i9");
  await user.choose("analysisLimit", "20000");
  await user.press("#analysis");
  await user.counts("#candidates li", 3);
}
