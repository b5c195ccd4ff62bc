// `kagetsu bench --json` in WebAssembly, under Node: node web/site/bench.mjs SITE [DEPTH]

import { readFileSync } from "node:fs";

const [site, depth] = process.argv.slice(2);
const script = readFileSync(`${site}/kagetsu_web.js`, "base64");
const { initSync, bench } = await import(`data:text/javascript;base64,${script}`);
initSync({ module: readFileSync(`${site}/kagetsu_web_bg.wasm`) });
console.log(bench(depth === undefined ? undefined : Number(depth)));
