import { byId } from "../dom.js";
import { emptyProgress, parseProgress } from "./format.js";
import { mergeProgress } from "./merge.js";

/** @import { Progress } from "../types.js" */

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
    warn(`Your saved progress ${/** @type {Error} */ (error).message}, and has been left untouched.`);
    return null;
  }
}

export const loadProgress = () => readStored() ?? emptyProgress();

/**
 * Merges into what is stored now, so that two tabs never erase each other's work.
 * @param {Partial<Progress>} additions
 * @returns {boolean} Whether it was saved.
 */
export function saveProgress(additions) {
  const stored = readStored();
  if (!stored) return false;
  try {
    localStorage.setItem(KEY, JSON.stringify(mergeProgress(stored, additions)));
    return true;
  } catch {
    warn("This browser’s storage is full or turned off.");
    return false;
  }
}

export function eraseProgress() {
  localStorage.removeItem(KEY);
  byId("storage-warning").textContent = "";
}
