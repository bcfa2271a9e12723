import { byId } from "../dom.js";
import { emptyProgress, parseProgress } from "./format.js";
import { mergeAttempts, mergeRecords } from "./merge.js";
import { prune } from "./prune.js";

/** @import { Attempt, Progress, PuzzleRecord } from "../types.js" */

const KEY = "hiptrix.progress";

/** @param {string} problem */
function warn(problem) {
  const text = `${problem} You can play, but new progress will not be saved.`;
  const warning = byId("storage-warning");
  if (warning.textContent !== text) warning.textContent = text;
}

/** The stored text as it is, so that even unreadable progress can be exported. */
export function storedText() {
  try {
    return localStorage.getItem(KEY) ?? JSON.stringify(emptyProgress());
  } catch {
    // Storage is blocked. The first save says so.
    return JSON.stringify(emptyProgress());
  }
}

function readStored() {
  try {
    return parseProgress(storedText());
  } catch (error) {
    warn(`Your saved progress ${/** @type {Error} */ (error).message}, and has been left untouched. You can export or erase it under More.`);
    return null;
  }
}

export const loadProgress = () => readStored() ?? emptyProgress();

export const isStoredReadable = () => readStored() !== null;

/**
 * Changes what is stored now, so that two tabs never erase each other's work.
 * @param {(progress: Progress) => void} change
 * @returns {boolean} Whether it was saved.
 */
function update(change) {
  const progress = readStored();
  if (!progress) return false;
  change(progress);
  prune(progress.puzzles);
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
    return true;
  } catch {
    warn("This browser’s storage is full or turned off.");
    return false;
  }
}

/** @type {(progress: Progress, lessons: string[]) => void} */
function addLessons(progress, lessons) {
  progress.lessons = [...new Set([...progress.lessons, ...lessons])];
}

/** @param {string[]} lessons */
export function noteLessons(lessons) {
  update((progress) => addLessons(progress, lessons));
}

/** @type {(id: string, record: PuzzleRecord, attempt: Attempt) => void} */
export function saveRecord(id, record, attempt) {
  update(({ puzzles }) => {
    // Always later than the attempt that this one replaces, even if that came from a fast clock.
    attempt.savedAt = Math.max(Date.now(), (puzzles[id]?.attempt?.savedAt ?? 0) + 1);
    puzzles[id] = { ...mergeRecords(puzzles[id], record), attempt };
  });
}

/**
 * @param {Progress} imported
 * @returns {boolean} Whether it was saved.
 */
export function addProgress({ lessons, puzzles: theirs }) {
  return update((progress) => {
    const { puzzles } = progress;
    addLessons(progress, lessons);
    for (const [id, record] of Object.entries(theirs)) {
      const ours = puzzles[id]?.attempt;
      const attempt = mergeAttempts(ours, record.attempt);
      // A tab that has the puzzle open must see the imported attempt as the newer one.
      if (attempt && ours && attempt !== ours) attempt.savedAt = Math.max(attempt.savedAt, ours.savedAt + 1);
      puzzles[id] = { ...mergeRecords(puzzles[id], record), attempt };
    }
  });
}

export function eraseProgress() {
  localStorage.removeItem(KEY);
  byId("storage-warning").textContent = "";
}
