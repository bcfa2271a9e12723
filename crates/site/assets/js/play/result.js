import { copyButton } from "../clipboard.js";
import { openDialog } from "../dialog.js";
import { button, element, figure } from "../dom.js";
import { showCarrying } from "../pages/carry.js";
import { practicePath } from "../paths.js";
import { streaksOf } from "../progress/statistics.js";
import { isPersistent, loadProgress } from "../progress/store.js";
import { duration } from "../wording.js";
import { say } from "../words.js";
import { legend, shareText } from "./share.js";

/** @import { Playthrough } from "./playthrough.js" */
/** @import { Table } from "./table.js" */
/** @import { OpenPuzzle } from "../types.js" */

/** A streak of so many days is worth the trouble of a copy. */
const STREAK_WORTH_KEEPING = 3;

/** @param {OpenPuzzle} puzzle */
export const anotherPath = ({ game, grade }) => practicePath(game, grade ?? "easy");

/**
 * Like the text that is shared, the figures are those of the first win.
 * @type {(playthrough: Playthrough, streak: number, par: number | null) => HTMLElement[]}
 */
function figuresOf({ attempt, record, puzzle, result }, streak, par) {
  const shown = record.solved ? record.result : (result ?? { ...attempt, marks: "" });
  return [
    figure(say("time"), shown ? duration(shown.elapsedMs) : "–"),
    figure(say("best"), record.bestMs === null ? "–" : duration(record.bestMs)),
    figure(say("hints"), shown?.hints ?? "–"),
    ...(par === null ? [] : [figure(say("moves"), shown?.marks.length || "–"), figure(say("par"), par)]),
    ...(puzzle.date ? [figure(say("streak"), streak)] : []),
  ];
}

/** @param {Playthrough} playthrough */
function laterWin({ record, result }) {
  if (!record.solved || !result || result.elapsedMs === record.result?.elapsedMs) return [];
  const figures = [duration(result.elapsedMs), say("moves-made", { count: result.marks.length }), say("hints-taken", { count: result.hints })];
  return [element("p", { class: "muted later-win" }, say("later-win", { figures: figures.join(", ") }))];
}

/** @param {Playthrough} playthrough */
function offerToKeep({ days }) {
  return element("p", { class: "offer" }, say("may-forget"), button(say("keep-copy"), () => showCarrying(days)));
}

/** @param {Table} table */
export async function showResult(table) {
  const { playthrough } = table;
  const [par, isKept] = await Promise.all([table.par, isPersistent()]);
  if (document.querySelector("dialog[open]")) return;
  const { puzzle, attempt, record } = playthrough;
  const streak = (record.onTime && streaksOf(loadProgress(), puzzle.game).get(record.date ?? "")) || 0;
  const preview = element("pre", { class: "share-text" }, shareText(playthrough, streak, par));
  const [copy, copied] = copyButton(say("copy-result"), preview);
  const dialog = openDialog(
    record.solved || attempt.state === "won" ? say("solved") : say("not-solved"),
    ...laterWin(playthrough),
    element("dl", { class: "figures" }, ...figuresOf(playthrough, streak, par)),
    element("div", { class: "aside share" }, preview, element("p", { class: "muted" }, record.result ? legend() : "")),
    copy,
    element(
      "div",
      { class: "row" },
      button(say("close"), () => dialog.close()),
      element("a", { class: "button", href: anotherPath(puzzle) }, say("another")),
      element("a", { class: "button", href: "./" }, say("today")),
    ),
    copied,
    ...(streak >= STREAK_WORTH_KEEPING && !isKept ? [offerToKeep(playthrough)] : []),
  );
  dialog.classList.add("result");
}
