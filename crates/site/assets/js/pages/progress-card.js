import { confirmAction } from "../dialog.js";
import { announce, byId, element, find } from "../dom.js";
import { BadProgress } from "../progress/format.js";
import { hasProgress, progressIn } from "../progress/link.js";
import { eraseSharedProgress } from "../progress/shared.js";
import { addProgress, askToPersist, eraseProgress, isPersistent, isStoredReadable, storedText } from "../progress/store.js";
import { verifiedProgress } from "../progress/verify.js";
import { explain } from "../wording.js";
import { say } from "../words.js";
import { showCarrying } from "./carry.js";
import { drawStatistics } from "./statistics-card.js";

/** @import { Days } from "../days.js" */

/** No browser stores so much, so a larger file is something else. */
const MOST_FILE_BYTES = 32 * 2 ** 20;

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
    const consequence = say("erase-consequence");
    if (!(await confirmAction(say("erase-question"), consequence, say("erase-everything")))) return;
    eraseProgress();
    eraseSharedProgress(days);
    drawStatistics(days);
    announce("progress-message", say("erased"));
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
  const consequence = say("add-consequence");
  if (!(await confirmAction(say("add-question"), consequence, say("add-them")))) return;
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
    if (file.size > MOST_FILE_BYTES) throw new BadProgress("too-large");
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(new BadProgress("unreadable")));
    reader.readAsText(file);
  });
}

/** @type {(source: "file" | "link", text: Promise<string>, days: Days) => Promise<void>} */
async function importFrom(source, text, days) {
  announce("progress-message", say("checking"));
  try {
    const imported = await verifiedProgress(await text, days);
    if (!isStoredReadable()) return announce("progress-message", say("erase-first"), "bad");
    if (!addProgress(imported)) throw new BadProgress("unsaved");
    askToPersist();
    drawStatistics(days);
    return announce("progress-message", say("imported", { count: Object.keys(imported.puzzles).length }), "good");
  } catch (error) {
    const [problem, ...cause] = error instanceof BadProgress ? [error.message] : [say("problem-unchecked"), explain(error)];
    return announce("progress-message", [say(`${source}-refused`, { problem }), ...cause, say("nothing-changed")].join(" "), "bad");
  }
}
