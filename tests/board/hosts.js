// The two ways to serve the page, and the browser that visits them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {{url: string, stop: () => Promise<unknown>, pid?: number}} Server */

/** @param {string} path From the repository's root. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const PROGRAM = process.env.KAGETSU ?? inRepository("target/debug/kagetsu");
/** The folder of the static site. */
export const SITE = process.env.SITE;
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** What the program prints. @param {string[]} args */
export const kagetsu = (...args) => execFileSync(PROGRAM, args, { encoding: "utf8", stdio: "pipe" });

/** Runs `kagetsu board` on one thread. @param {string[]} args @returns {Promise<Server>} */
export async function serveNatively(args = [], port = "0") {
  const flags = ["--port", port, "--no-open", "--json", "--threads", "1", "--hash", "16"];
  const child = spawn(PROGRAM, ["board", ...flags, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = () => {
    child.kill();
    return ended;
  };
  for await (const line of createInterface(child.stdout))
    return { url: JSON.parse(line).url, stop, pid: child.pid };
  throw new Error("kagetsu board did not start");
}

/** Serves the site as GitHub Pages does: plain files under a path. @returns {Promise<Server>} */
export async function serveSite() {
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    const body = await readFile(join(SITE ?? "", name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}/kagetsu/`, stop };
}

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
