import { openDialog } from "../dialog.js";
import { announce, button, element } from "../dom.js";
import { GAMES } from "../games/index.js";
import { practicePath } from "../paths.js";
import { statisticsOf } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { findPar } from "../rules/index.js";
import { duration } from "../wording.js";
import { LEGEND, shareText } from "./share.js";

/** @import { Playthrough } from "./playthrough.js" */

/** @param {HTMLElement} preview */
async function copy(preview) {
  try {
    await navigator.clipboard.writeText(preview.textContent ?? "");
    announce("copy-message", "Copied.", "good");
  } catch {
    // Browsers withhold the clipboard from plain HTTP sites.
    getSelection()?.selectAllChildren(preview);
    announce("copy-message", "The text is selected, ready for you to copy.");
  }
}

/** @type {(name: string, value: string) => HTMLElement} */
const figure = (name, value) => element("div", {}, element("dt", {}, name), element("dd", {}, value));

/**
 * The figures are those of the win on the board, or else of the first one.
 * @type {(playthrough: Playthrough, streak: number, par: number | null) => HTMLElement[]}
 */
function figuresOf({ attempt, record, steps, puzzle }, streak, par) {
  const { elapsedMs, hints } = attempt.state === "won" ? attempt : (record.result ?? attempt);
  const moves = attempt.state === "won" && steps.at(-1)?.solved ? steps.length : record.result?.marks.length;
  return [
    figure("Time", duration(elapsedMs)),
    figure("Best", record.bestMs === null ? "–" : duration(record.bestMs)),
    figure("Hints", String(hints)),
    ...(par === null ? [] : [figure("Moves", String(moves || "–")), figure("Par", String(par))]),
    ...(puzzle.date ? [figure("Streak", String(streak))] : []),
  ];
}

/** @param {Playthrough} playthrough */
export async function showResult(playthrough) {
  const { puzzle, attempt, record, days } = playthrough;
  // A result is worth showing even if par cannot be found.
  const par = GAMES[puzzle.game].hasPar ? await findPar(puzzle.id).catch(() => null) : null;
  if (document.querySelector("dialog[open]")) return;
  const { streak } = statisticsOf(loadProgress(), puzzle.game, days.today);
  const preview = element("pre", { class: "share-text" }, shareText(playthrough, streak, par));
  const dialog = openDialog(
    record.solved || attempt.state === "won" ? "Solved!" : "Not this time",
    element("dl", { class: "figures" }, ...figuresOf(playthrough, streak, par)),
    element("div", { class: "share" }, preview, element("p", { class: "muted" }, record.result ? LEGEND : "")),
    button("Copy result", () => copy(preview), { class: "primary" }),
    element(
      "div",
      { class: "row" },
      button("Close", () => dialog.close()),
      element("a", { class: "button", href: practicePath(puzzle.game, puzzle.grade ?? "easy") }, "Another"),
      element("a", { class: "button", href: "./" }, "Today"),
    ),
    element("p", { id: "copy-message", class: "message", role: "status" }),
  );
  dialog.classList.add("result");
}
