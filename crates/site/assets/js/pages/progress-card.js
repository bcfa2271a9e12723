import { confirmAction } from "../dialog.js";
import { announce, byId, element, find } from "../dom.js";
import { GAME_KEYS, GAMES } from "../games/index.js";
import { statisticsOf } from "../progress/statistics.js";
import { addProgress, eraseProgress, isStoredReadable, loadProgress, storedText } from "../progress/store.js";
import { verifiedProgress } from "../progress/verify.js";
import { counted, duration } from "../wording.js";

/** No browser stores so much, so a larger file is something else. */
const MOST_FILE_BYTES = 32 * 2 ** 20;
const ERASE_FIRST = "What this browser has stored cannot be read, so nothing can be added to it. Press Erase, then import the file again.";

/** @param {string} today */
export function showProgressCard(today) {
  const picker = find("#import-file", HTMLInputElement);
  drawStatistics(today);
  byId("export").addEventListener("click", () => saveAs(`hiptrix-progress-${today}.json`, storedText()));
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await importFile(file);
    // Lets the same file be picked again.
    picker.value = "";
    drawStatistics(today);
  });
  byId("erase").addEventListener("click", async () => {
    const consequence = "Your streaks, times and games in this browser will be gone, unless you have exported them.";
    if (!(await confirmAction("Erase all progress?", consequence, "Erase everything"))) return;
    eraseProgress();
    drawStatistics(today);
    announce("progress-message", "Your progress has been erased.");
  });
}

/** @param {string} today */
function drawStatistics(today) {
  const progress = loadProgress();
  const rows = GAME_KEYS.map((game) => {
    const { solved, streak, longest, bestMs } = statisticsOf(progress, game, today);
    const figures = [solved, streak, longest, bestMs === null ? "–" : duration(bestMs)];
    const heading = element("th", { scope: "row" }, GAMES[game].name);
    return element("tr", {}, heading, ...figures.map((figure) => element("td", {}, String(figure))));
  });
  byId("statistics").replaceChildren(...rows);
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
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(new Error("could not be read")));
    reader.readAsText(file);
  });
}

/** @param {File} file */
async function importFile(file) {
  try {
    if (file.size > MOST_FILE_BYTES) throw new Error("is too large to be Hiptrix progress");
    const imported = await verifiedProgress(await textOf(file));
    if (!isStoredReadable()) return announce("progress-message", ERASE_FIRST, "bad");
    if (!addProgress(imported)) throw new Error("could not be saved in this browser");
    return announce("progress-message", `Imported ${counted(Object.keys(imported.puzzles).length, "puzzle")}.`, "good");
  } catch (error) {
    const problem = error instanceof Error ? error.message : "could not be read";
    return announce("progress-message", `The file ${problem}. Nothing was changed.`, "bad");
  }
}
