import { byId, setText } from "../dom.js";
import { explain } from "../wording.js";
import { say } from "../words.js";
import { emptyProgress, parseProgress } from "./format.js";
import { mergeInto } from "./merge.js";
import { prune } from "./prune.js";

/** @import { Progress, PuzzleRecord } from "../types.js" */

/** Sites on one host share its storage, so each has its own path in its keys. */
export const SITE = new URL(document.baseURI).pathname;
const KEY = `hiptrix.progress ${SITE}`;

/** @param {string} problem */
const warn = (problem) => setText(byId("storage-warning"), `${problem} ${say("not-saving")}`);

/** @param {string} key */
export function readItem(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    // Storage is blocked. The first save says so.
    return null;
  }
}

/**
 * Returns whether it was saved.
 * @type {(key: string, text: string) => boolean}
 */
export function writeItem(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    warn(say("storage-full"));
    return false;
  }
}

/** The stored text as it is, so that even unreadable progress can be exported. */
export const storedText = () => readItem(KEY) ?? JSON.stringify(emptyProgress());

/** @param {string} text It is kept as it is, for the player to export or erase, if there is no other progress. */
export const keepUnreadable = (text) => readItem(KEY) !== null || writeItem(KEY, text);

function readStored() {
  try {
    return parseProgress(storedText());
  } catch (error) {
    warn(say("stored-refused", { problem: explain(error) }));
    return null;
  }
}

export const loadProgress = () => readStored() ?? emptyProgress();

export const isStoredReadable = () => readStored() !== null;

/**
 * Changes what is stored now, so that two tabs never erase each other's work.
 * @param {(progress: Progress) => boolean | void} change It returns false to leave all as it was.
 * @returns {boolean} Whether it was saved.
 */
function update(change) {
  const progress = readStored();
  if (!progress || change(progress) === false) return false;
  prune(progress.puzzles);
  return writeItem(KEY, JSON.stringify(progress));
}

/** @param {Progress} theirs */
export const addProgress = (theirs) => update((ours) => mergeInto(ours, theirs));

/** @param {string[]} lessons */
export const noteLessons = (lessons) => addProgress({ ...emptyProgress(), lessons });

/** @param {string} id */
export const recordText = (id) => JSON.stringify(loadProgress().puzzles[id] ?? null);

/**
 * Saves a record, unless the stored one has changed since its text was `expected`. Returns whether it did.
 * @type {(id: string, expected: string, record: PuzzleRecord) => boolean}
 */
export function replaceRecord(id, expected, record) {
  return update(({ puzzles }) => {
    const isUnchanged = JSON.stringify(puzzles[id] ?? null) === expected;
    puzzles[id] = record;
    return isUnchanged;
  });
}

export function eraseProgress() {
  localStorage.removeItem(KEY);
  byId("storage-warning").textContent = "";
}

/** Some browsers ask the player, so this waits until there is a win to keep. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => false);
}

export const isPersistent = async () => (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
