// Records as the end of a link, which no browser sends to a server. docs/playing.md describes the format.

import { BadProgress, VERSION } from "./format.js";

/** @import { Days } from "../days.js" */
/** @import { Progress, PuzzleRecord } from "../types.js" */
/** @typedef {[id: string, record: PuzzleRecord]} Entry */

const LINK_VERSION = 1;
const MARKER = "#progress=";
/** A longer link makes a QR code that is hard to scan from a phone's screen. */
const LONGEST_FOR_A_CODE = 1200;
/** No browser stores so much. */
const MOST_BYTES = 8 * 2 ** 20;

/** @type {(ms: number | null | undefined) => number | null} */
const seconds = (ms) => (typeof ms === "number" ? Math.floor(ms / 1000) : null);

/** @type {(rows: any[][]) => any[][]} */
const transposed = (rows) => rows[0]?.map((_, column) => rows.map((row) => row[column])) ?? [];

/**
 * What the site's list can supply is left out. An id's check digit stays, to show that the site is the same.
 * @type {(entry: Entry, days: Days) => unknown[]}
 */
function rowOf([id, { game, date, grade, openedOn, solved, onTime, gaveUp, fewest, bestMs, result }], days) {
  const isListed = days.idOn(game, date) === id;
  const puzzle = [isListed ? id.at(-1) : id, game, date, isListed ? null : grade, openedOn === date ? null : openedOn];
  return [...puzzle, solved, onTime, gaveUp, fewest, seconds(bestMs), seconds(result?.elapsedMs), result?.hints, result?.marks];
}

/** @type {(row: any[], days: Days) => Entry} */
function entryOf([given, game, date, grade, openedOn, solved, onTime, gaveUp, fewest, best, first, hints, marks], days) {
  const id = given.length > 1 ? given : days.idOn(game, date);
  if (!id?.endsWith(given)) throw new BadProgress("unlisted", { date });
  const result = first === null ? undefined : { elapsedMs: 1000 * first, hints, marks };
  return [id, { game, date, grade, openedOn: openedOn ?? date, solved, onTime, gaveUp, fewest, bestMs: best && 1000 * best, result }];
}

/** @type {(entries: Entry[], lessons: string[], days: Days) => Promise<string>} */
async function linkOf(entries, lessons, days) {
  // A column's values are much alike, so columns compress better than rows.
  const json = JSON.stringify([lessons, transposed(entries.map((entry) => rowOf(entry, days)))]);
  const packed = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${document.baseURI}more/${MARKER}${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * One link with every record, and the same records in links that each fit a QR code.
 * @type {(progress: Progress, days: Days) => Promise<{whole: string, parts: string[]}>}
 */
export async function linksOf({ lessons, puzzles }, days) {
  const entries = Object.entries(puzzles).filter(([, { solved, gaveUp, fewest }]) => solved || gaveUp || fewest !== null);
  entries.sort(([, one], [, other]) => (other.date ?? "").localeCompare(one.date ?? ""));
  const whole = await linkOf(entries, lessons, days);
  let parts = [whole];
  for (let size = entries.length; size > 1 && parts.some(({ length }) => length > LONGEST_FOR_A_CODE); ) {
    size = Math.floor(size * Math.min(0.9, LONGEST_FOR_A_CODE / Math.max(...parts.map(({ length }) => length))));
    const starts = Array.from({ length: Math.ceil(entries.length / size) }, (_, index) => index * size);
    parts = await Promise.all(starts.map((start) => linkOf(entries.slice(start, start + size), lessons, days)));
  }
  return { whole, parts };
}

/** @param {string} link */
export const hasProgress = (link) => link.includes(MARKER);

/** @param {string} base64 */
async function unpacked(base64) {
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let bytes = 0;
  const limit = new TransformStream({
    transform: (chunk, stream) => ((bytes += chunk.length) > MOST_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  const [lessons, columns] = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  return { lessons, rows: transposed(columns) };
}

/**
 * Gives the text of a file with the same records, which has yet to be verified.
 * @type {(link: string, days: Days) => Promise<string>}
 */
export async function progressIn(link, days) {
  // A mail program may have broken the link over several lines.
  const [, version, base64] = link.replace(/\s/g, "").match(`${MARKER}(\\d+)\\.([\\w-]*)`) ?? [];
  if (!version) throw new BadProgress("no-progress");
  if (Number(version) > LINK_VERSION) throw new BadProgress("newer");
  const { lessons, rows } = await unpacked(base64).catch(() => {
    throw new BadProgress("cut-short");
  });
  return JSON.stringify({ version: VERSION, lessons, puzzles: Object.fromEntries(rows.map((row) => entryOf(row, days))) });
}
