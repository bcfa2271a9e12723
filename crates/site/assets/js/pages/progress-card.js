import { confirmAction } from "../dialog.js";
import { announce, byId, element, find } from "../dom.js";
import { BadProgress } from "../progress/format.js";
import { hasProgress, progressIn } from "../progress/link.js";
import { eraseSharedProgress } from "../progress/shared.js";
import { addProgress, askToPersist, eraseProgress, isPersistent, isStoredReadable, storedText } from "../progress/store.js";
import { verifiedProgress } from "../progress/verify.js";
import { counted, explain } from "../wording.js";
import { showCarrying } from "./carry.js";
import { drawStatistics } from "./statistics-card.js";

/** @import { Days } from "../days.js" */

/** No browser stores so much, so a larger file is something else. */
const MOST_FILE_BYTES = 32 * 2 ** 20;
const ERASE_FIRST = "What this browser has stored cannot be read, so nothing can be added to it. Press Erase, then import it again.";

/** @param {Days} days */
export function showProgressCard(days) {
  const picker = find("#import-file", HTMLInputElement);
  const pasted = find("#pasted-link", HTMLInputElement);
  isPersistent().then((isKept) => (byId("not-persistent").hidden = isKept));
  byId("carry").addEventListener("click", () => showCarrying(days));
  byId("export").addEventListener("click", () => saveAs(`hiptrix-progress-${days.today}.json`, storedText()));
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await importFrom("file", textOf(file), days);
    // Lets the same file be picked again.
    picker.value = "";
  });
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    importLink(pasted.value, days);
  });
  byId("erase").addEventListener("click", async () => {
    const consequence = "Your streaks, times and games on this site will be gone from this browser, unless you have exported them.";
    if (!(await confirmAction("Erase all progress?", consequence, "Erase everything"))) return;
    eraseProgress();
    eraseSharedProgress(days);
    drawStatistics(days);
    announce("progress-message", "Your progress has been erased.");
  });
  addEventListener("hashchange", () => offerRecordsInAddress(days));
  offerRecordsInAddress(days);
}

/**
 * Anyone can send a link, so it adds nothing without a word.
 * @param {Days} days
 */
async function offerRecordsInAddress(days) {
  const link = location.href;
  if (!hasProgress(link)) return;
  history.replaceState(history.state, "", "more/");
  const consequence = "This link has wins and streaks from another browser. They will be added to yours.";
  if (!(await confirmAction("Add these records?", consequence, "Add them"))) return;
  await importLink(link, days);
  byId("progress-message").scrollIntoView({ block: "center" });
}

/** @type {(link: string, days: Days) => Promise<void>} */
async function importLink(link, days) {
  // A link names daily puzzles by their dates, so it needs the newest list that can be had.
  const newest = await days.fresh.catch(() => days);
  await importFrom("link", progressIn(link, newest), newest);
}

/** @type {(name: string, json: string) => void} */
function saveAs(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  element("a", { href, download: name }).click();
}

/**
 * Unlike `file.text()`, a reader follows the byte order mark that Windows programs write.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_FILE_BYTES) throw new BadProgress("is too large to be Hiptrix progress");
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(new BadProgress("could not be read")));
    reader.readAsText(file);
  });
}

/** @type {(source: "file" | "link", text: Promise<string>, days: Days) => Promise<void>} */
async function importFrom(source, text, days) {
  announce("progress-message", "Checking…");
  try {
    const imported = await verifiedProgress(await text, days);
    if (!isStoredReadable()) return announce("progress-message", ERASE_FIRST, "bad");
    if (!addProgress(imported)) throw new BadProgress("could not be saved in this browser");
    askToPersist();
    drawStatistics(days);
    return announce("progress-message", `Imported ${counted(Object.keys(imported.puzzles).length, "puzzle")}.`, "good");
  } catch (error) {
    const problem = error instanceof BadProgress ? `The ${source} ${error.message}.` : `The ${source} could not be checked. ${explain(error)}`;
    return announce("progress-message", `${problem} Nothing was changed.`, "bad");
  }
}
