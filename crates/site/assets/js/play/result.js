import { openDialog } from "../dialog.js";
import { announce, button, element } from "../dom.js";
import { statisticsOf } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { counted, duration, GAME_TEXT, puzzlePath } from "../wording.js";

/** @import { Playthrough } from "./playthrough.js" */

/**
 * Says how it went, and names no cell, coin or move.
 * @type {(playthrough: Playthrough, streak: number) => string}
 */
function shareText({ puzzle, attempt, record, setsRecords }, streak) {
  const hints = attempt.hints === 0 ? "no hints" : counted(attempt.hints, "hint");
  const won = setsRecords ? `✅ Solved in ${duration(attempt.elapsedMs)}, ${hints}` : "👀 Solved after seeing the solution";
  return [
    ["Hiptrix", GAME_TEXT[puzzle.game].name, puzzle.date, puzzle.grade].filter(Boolean).join(" · "),
    attempt.state === "won" ? won : "🏳️ This one beat me",
    record.onTime && streak > 1 ? `🔥 ${streak}-day streak` : "",
    location.origin + puzzlePath(puzzle),
  ].filter(Boolean).join("\n");
}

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

/** @param {Playthrough} playthrough */
export function showResult(playthrough) {
  const { puzzle, attempt, record, today } = playthrough;
  const { streak } = statisticsOf(loadProgress(), puzzle.game, today);
  const preview = element("pre", { class: "share-text" }, shareText(playthrough, streak));
  const dialog = openDialog(
    attempt.state === "won" ? "Solved!" : "Not this time",
    element(
      "dl",
      { class: "figures" },
      figure("Time", duration(attempt.elapsedMs)),
      figure("Best", record.bestMs === null ? "–" : duration(record.bestMs)),
      figure("Hints", String(attempt.hints)),
      figure("Streak", String(streak)),
    ),
    preview,
    button("Copy result", () => copy(preview), { class: "primary" }),
    element(
      "div",
      { class: "row" },
      button("Close", () => dialog.close()),
      element("a", { class: "button", href: "/" }, "Today’s puzzles"),
    ),
    element("p", { id: "copy-message", class: "message", role: "status" }),
  );
}
