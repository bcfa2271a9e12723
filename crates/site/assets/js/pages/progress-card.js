import { confirmAction } from "../dialog.js";
import { announce, byId, element, find } from "../dom.js";
import { decodeText, parseProgress } from "../progress/format.js";
import { statisticsOf } from "../progress/statistics.js";
import { eraseProgress, loadProgress, saveProgress, storedText } from "../progress/store.js";
import { counted, duration, GAME_TEXT, GAMES } from "../wording.js";

/** @param {string} today */
export function showProgressCard(today) {
  const picker = find("#import-file", HTMLInputElement);
  drawStatistics(today);
  byId("export").addEventListener("click", () => download(`hiptrix-progress-${today}.json`, storedText()));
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
  const rows = GAMES.map((game) => {
    const { solved, streak, longest, bestMs } = statisticsOf(progress, game, today);
    const figures = [solved, streak, longest, bestMs === null ? "–" : duration(bestMs)];
    const heading = element("th", { scope: "row" }, GAME_TEXT[game].name);
    return element("tr", {}, heading, ...figures.map((figure) => element("td", {}, String(figure))));
  });
  byId("statistics").replaceChildren(...rows);
}

/** @type {(name: string, json: string) => void} */
function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  element("a", { href, download: name }).click();
}

/** @param {File} file */
async function importFile(file) {
  try {
    const imported = parseProgress(decodeText(new Uint8Array(await file.arrayBuffer())));
    if (!saveProgress(imported)) throw new Error("could not be saved in this browser");
    announce("progress-message", `Imported ${counted(Object.keys(imported.puzzles).length, "puzzle")}.`, "good");
  } catch (error) {
    const problem = error instanceof Error ? error.message : "could not be read";
    announce("progress-message", `The file ${problem}. Nothing was changed.`, "bad");
  }
}
