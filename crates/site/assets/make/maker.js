// Talks to make.wasm, which has the command's own generator and printing. crates/browser is the other half.

import { download } from "../js/download.js";
import { keepForOffline } from "../js/offline.js";
import { Adviser } from "../js/rules/index.js";

/** @import { Phrase } from "../js/words.js" */
/** @import { Choices } from "./form.js" */

/** @typedef {{language: string, phrases: Record<string, Phrase>}} Words */
/** @typedef {{title: string | null, brand: {words: Words}, otherLanguages: Words[]}} Setup */

const PLAIN_FILES = ["page.js", "form.js", "maker.js", "make.css"];

/**
 * No other page needs this folder, so the offline copy has only those of its files that pass through here.
 * @type {<Content>(name: string, read: (response: Response) => Promise<Content>) => Promise<Content>}
 */
function downloadAndKeep(name, read) {
  const address = new URL(name, import.meta.url);
  return download(address, async (response) => {
    const content = await read(response.clone());
    await keepForOffline(address, response);
    return content;
  });
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

function loadModule() {
  compiling ??= downloadAndKeep("make.wasm", async (response) => WebAssembly.compile(await response.arrayBuffer())).catch((error) => {
    compiling = undefined;
    throw error;
  });
  return compiling;
}

const adviser = new Adviser(loadModule);

/** @returns {Promise<Setup>} */
export async function loadSetup() {
  const plain = PLAIN_FILES.map((name) => downloadAndKeep(name, (response) => response.text()));
  const [setup] = await Promise.all([downloadAndKeep("setup.json", (response) => response.json()), ...plain]);
  return setup;
}

/** @param {Setup} setup */
export const languagesOf = (setup) => [setup.brand.words, ...setup.otherLanguages];

/**
 * The worker holds one set at a time, so whoever begins another must first abort this one's signal.
 * @type {(choices: Choices, signal: AbortSignal, onProgress?: (progress: {found: number, count: number}) => void) => Promise<void>}
 */
async function gather({ game, grades, seed, board, rules, sheets, perSheet }, signal, onProgress) {
  const puzzles = { game: game === "both" ? null : game, grades, seed, board, rules: game === "hip" ? null : rules, perSheet: Number(perSheet) || null };
  for (;;) {
    const progress = await adviser.ask({ gather: { puzzles, sheets } });
    signal.throwIfAborted();
    onProgress?.(progress);
    if (progress.found === progress.count) return;
  }
}

/** @type {(choices: Choices, setup: Setup) => object} */
function pagesOf({ title, paper, lang }, setup) {
  const words = languagesOf(setup).find(({ language }) => language === lang);
  return { title: title.trim().split(/\s+/).join(" ") || setup.title, paper, brand: { ...setup.brand, words } };
}

/**
 * A larger set begins with the smaller one, so one sheet is enough to make.
 * @type {(choices: Choices, setup: Setup, signal: AbortSignal) => Promise<Blob>}
 */
export async function firstSheet(choices, setup, signal) {
  await gather({ ...choices, sheets: 1 }, signal);
  const svg = await adviser.ask({ preview: pagesOf(choices, setup) });
  signal.throwIfAborted();
  return new Blob([svg], { type: "image/svg+xml" });
}

/** @type {(choices: Choices, setup: Setup, signal: AbortSignal, onProgress: Parameters<typeof gather>[2]) => Promise<Blob[]>} */
export async function sheetsAndKey(choices, setup, signal, onProgress) {
  await gather(choices, signal, onProgress);
  /** @type {string[]} */
  const files = await adviser.ask({ print: pagesOf(choices, setup) });
  signal.throwIfAborted();
  return files.map((file) => new Blob([Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))], { type: "application/pdf" }));
}
