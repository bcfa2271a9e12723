import { fetchCalendar } from "../api.js";
import { listenForGestures } from "../board/gestures.js";
import { nameDate } from "../dates.js";
import { byId, find, showPage } from "../dom.js";
import { Hints } from "../play/hints.js";
import { HipInput } from "../play/hip-input.js";
import { showLesson } from "../play/lesson.js";
import { MathrixInput } from "../play/mathrix-input.js";
import { Playthrough } from "../play/playthrough.js";
import { showResult } from "../play/result.js";
import { Table } from "../play/table.js";
import { loadProgress } from "../progress/store.js";
import { GAME_TEXT } from "../wording.js";

/** @import { Puzzle } from "../types.js" */

const TICK_MS = 250;

/** @type {Record<string, string | undefined>} The button that each key presses. */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", "?": "help" };

/** @param {Promise<Puzzle>} pending */
export async function showPuzzle(pending) {
  const [puzzle, { today }] = await Promise.all([pending, fetchCalendar()]);
  showHeading(puzzle);
  const table = new Table(new Playthrough(puzzle, today));
  listenForGestures(table.board, puzzle.game === "hip" ? new HipInput(table) : new MathrixInput(table));
  connectButtons(table);
  addEventListener("keydown", (event) => handleShortcut(event, table));
  addEventListener("storage", () => followOtherTabs(table));
  table.redraw();
  if (!loadProgress().lessons.includes(puzzle.game)) await showLesson(puzzle);
  runClock(table);
}

/** @param {Puzzle} puzzle */
function showHeading({ id, game, date, grade, rules }) {
  const { name, goal } = GAME_TEXT[game];
  const day = date ? nameDate(date, { day: "numeric", month: "short", year: "numeric" }) : "Free play";
  showPage("play-page", `${name}, ${day}`);
  // Dialogs open inside <main>, and take the game's colour from it.
  for (const selector of ["main", ".play"]) find(selector, HTMLElement).classList.add(game);
  byId("game-name").textContent = name;
  byId("puzzle-caption").textContent = grade ? `${day} · ${grade}` : day;
  byId("goal").textContent = rules ? `${goal} Rule set: ${rules}.` : goal;
  byId("permalink").setAttribute("href", `/p/${id}`);
}

/** @param {Table} table */
function connectButtons(table) {
  const { playthrough } = table;
  const hints = new Hints(table);
  const actions = {
    undo() {
      const undone = playthrough.lastStep?.move;
      playthrough.goTo(playthrough.attempt.played - 1);
      table.redraw(`Undid ${undone}.`);
    },
    redo() {
      playthrough.goTo(playthrough.attempt.played + 1);
      table.redraw();
    },
    restart() {
      playthrough.restart();
      table.redraw("Back at the start.");
    },
    hint: () => hints.next(),
    help: () => showLesson(playthrough.puzzle),
    "give-up": () => hints.giveUp(),
    "show-result": () => showResult(playthrough),
  };
  for (const [id, action] of Object.entries(actions)) {
    const control = byId(id);
    control.addEventListener("click", () => {
      if (control.getAttribute("aria-disabled") !== "true") action();
    });
  }
}

/** @type {(event: KeyboardEvent, table: Table) => void} */
function handleShortcut(event, table) {
  if (event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return table.redraw();
  if (event.target instanceof HTMLInputElement) return;
  const key = event.key.toLowerCase();
  const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
  const id = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
  if (!id) return;
  event.preventDefault();
  byId(id).click();
}

/** @param {Table} table */
function followOtherTabs(table) {
  if (table.playthrough.catchUp()) table.redraw();
}

/** @param {Table} table */
function runClock(table) {
  const followVisibility = () => {
    // A tab that the browser had put to sleep has heard nothing from the others.
    followOtherTabs(table);
    table.playthrough.keepTime(!document.hidden);
  };
  document.addEventListener("visibilitychange", followVisibility);
  addEventListener("pagehide", () => table.playthrough.keepTime(false));
  followVisibility();
  setInterval(() => table.showTime(), TICK_MS);
}
