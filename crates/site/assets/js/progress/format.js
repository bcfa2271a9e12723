// The format of stored and exported progress, which docs/playing.md describes.

import { GAME_KEYS } from "../games/index.js";
import { GRADES } from "../wording.js";
import { say } from "../words.js";
import { fromVersion1 } from "./version-1.js";

/** @import { Progress } from "../types.js" */
/** @typedef {(value: any) => boolean} Check */

export const VERSION = 3;

/** @returns {Progress} */
export const emptyProgress = () => ({ version: VERSION, lessons: [], puzzles: {} });

/** @type {(pattern: RegExp) => Check} */
const matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(check: Check) => Check} */
const nullOr = (check) => (value) => value === null || check(value);
/** @type {(check: Check) => Check} */
const absentOr = (check) => (value) => value === undefined || check(value);
/** @type {(fields: Record<string, Check>) => Check} */
const shaped = (fields) => (value) => isObject(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

/** @type {Check} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {Check} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Check} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Check} */
const isGame = (value) => GAME_KEYS.includes(value);
/** @type {Check} */
const isDate = (value) => matching(/^\d{4}-\d\d-\d\d$/)(value) && !Number.isNaN(Date.parse(value));
const isId = matching(/^[a-z]\d[a-z\d-]+$/);
const isText = matching(/\S/);
const isMarks = matching(/^[.hr]*$/);

const hasLineFields = shaped({ moves: listOf(isText), played: isCount, marks: isMarks });
/** @type {Check} */
const isLine = (line) => hasLineFields(line) && line.played <= line.moves.length;

const isAttempt = shaped({
  backward: isFlag,
  line: isLine,
  shelved: nullOr(isLine),
  elapsedMs: isCount,
  hints: isCount,
  hinted: listOf(isText),
  state: matching(/^(playing|won|revealed)$/),
  savedAt: isCount,
});

/** @type {Record<string, Check>} */
const RECORD_FIELDS = {
  game: isGame,
  date: nullOr(isDate),
  grade: nullOr((value) => GRADES.includes(value)),
  openedOn: isDate,
  solved: isFlag,
  onTime: isFlag,
  gaveUp: isFlag,
  bestMs: nullOr(isCount),
  fewest: nullOr(isCount),
  attempt: absentOr(isAttempt),
  result: absentOr(shaped({ elapsedMs: isCount, hints: isCount, marks: isMarks })),
};

const hasProgressFields = shaped({
  version: (version) => [1, 2, VERSION].includes(version),
  lessons: listOf(isText),
  puzzles: (puzzles) => isObject(puzzles) && Object.keys(puzzles).every(isId),
});

/** Its message completes "The file …". */
export class BadProgress extends Error {
  /**
   * @param {string} problem
   * @param {Record<string, string>} [values]
   */
  constructor(problem, values) {
    super(say(`problem-${problem}`, values));
  }
}

/**
 * Version 2 had no grades, and noted a solution that was shown after a win only in that attempt.
 * @param {any} record It is checked afterwards, so a fault only has to survive this.
 */
const fromVersion2 = (record) => ({ ...record, grade: null, gaveUp: record?.attempt?.state === "revealed" || record?.gaveUp });

/**
 * Reads progress whole or not at all.
 * @param {string} text
 * @returns {Progress}
 */
export function parseProgress(text) {
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    throw new BadProgress(text.trim() ? "not-json" : "empty");
  }
  if (data?.version > VERSION) throw new BadProgress("newer");
  if (!hasProgressFields(data)) throw new BadProgress("not-progress");
  const puzzles = data.version === 1 ? fromVersion1(data.puzzles) : data.puzzles;
  if (data.version < VERSION) for (const id of Object.keys(puzzles)) puzzles[id] = fromVersion2(puzzles[id]);
  for (const [id, record] of Object.entries(puzzles)) {
    const faulty = Object.keys(RECORD_FIELDS).find((name) => !RECORD_FIELDS[name](record?.[name]));
    if (faulty) throw new BadProgress("field", { id, field: faulty });
  }
  return { version: VERSION, lessons: data.lessons, puzzles };
}
