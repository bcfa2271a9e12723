// Runs the site's own worker in Node, with one question on each line of the input.

import { readFileSync } from "node:fs";

const assets = new URL("../../site/assets/", import.meta.url);
let send;
globalThis.addEventListener = (_, listener) => (send = (data) => listener({ data }));
globalThis.postMessage = (reply) => console.log(JSON.stringify(reply));
await import(new URL("js/rules/worker.js", assets));

send(new WebAssembly.Module(readFileSync(new URL("rules.wasm", assets))));
for (const question of readFileSync(0, "utf8").trim().split("\n")) send(JSON.parse(question));
