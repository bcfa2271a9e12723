import { listenForGestures } from "../board/gestures.js";
import { nameDate } from "../dates.js";
import { byId, element, find, showPage } from "../dom.js";
import { ignoreSecondTap } from "../double-tap.js";
import { GAMES } from "../games/index.js";
import { idPath, listingPath } from "../paths.js";
import { runClock } from "../play/clock.js";
import { Hints } from "../play/hints.js";
import { showLesson, showLessonOnce } from "../play/lesson.js";
import { Playthrough } from "../play/playthrough.js";
import { anotherPath, showResult } from "../play/result.js";
import { Table } from "../play/table.js";
import { unfinishedDaily } from "../progress/statistics.js";
import { loadProgress } from "../progress/store.js";
import { puzzleWithId } from "../rules/index.js";
import { GRADES, nameGame, nameGrade } from "../wording.js";
import { inSigns, say } from "../words.js";

/** @import { Days } from "../days.js" */
/** @import { Listing, OpenPuzzle, PlacedPuzzle, Puzzle } from "../types.js" */

/** @type {Record<string, string | undefined>} The button that each key presses. */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", "?": "help" };

/**
 * With no date, it shows the game's latest puzzle, unless midnight has come in the middle of the one before.
 * @type {(days: Days, game: string | undefined, date: string | undefined) => Promise<void>}
 */
export async function showDaily(days, game, date) {
  // Only the site's own list can say that a puzzle has not been released.
  if (!days.daily(game, date)) days = await days.fresh;
  const wanted = days.daily(game, date);
  if (!wanted) throw new Error(say("not-released"));
  const progress = loadProgress();
  const listing = date || progress.puzzles[wanted.id] ? wanted : (unfinishedDaily(progress, game, days) ?? wanted);
  await showPuzzle(days, asListed(await puzzleWithId(listing.id), listing));
}

/**
 * The address of a practice puzzle carries its grade.
 * @type {(days: Days, typed: string, claimed: string | null) => Promise<void>}
 */
export async function showPuzzleWithId(days, typed, claimed) {
  const puzzle = await puzzleWithId(typed);
  const listing = days.open.findLast(({ id }) => id === puzzle.id);
  const grade = GRADES.find((each) => each === claimed) ?? null;
  await showPuzzle(days, listing ? asListed(puzzle, listing) : { ...puzzle, date: null, grade, path: idPath(puzzle.id, grade) });
}

/** @type {(puzzle: Puzzle, listing: Listing) => PlacedPuzzle} */
const asListed = (puzzle, listing) => ({ ...puzzle, ...listing, path: listingPath(listing) });

/** @type {(days: Days, placed: PlacedPuzzle) => Promise<void>} */
async function showPuzzle(days, placed) {
  const puzzle = { ...placed, keys: await GAMES[placed.game].keys(placed.rules) };
  const playthrough = new Playthrough(puzzle, days);
  await playthrough.open();
  showHeading(puzzle);
  offerOtherDay(puzzle, days);
  const table = new Table(playthrough);
  listenForGestures(table.board, table.game.input(table), () => table.isOver);
  connectButtons(table);
  addEventListener("keydown", (event) => handleShortcut(event, table));
  addEventListener("storage", () => playthrough.catchUp());
  // A tab that the browser had put to sleep has heard nothing from the others.
  document.addEventListener("visibilitychange", () => playthrough.catchUp());
  table.redraw();
  if (await showLessonOnce(puzzle, false)) find("#board [tabindex='0']", HTMLElement).focus({ preventScroll: true });
  runClock(table);
}

/** @param {OpenPuzzle} puzzle */
function showHeading(puzzle) {
  const { id, game, date, grade, path } = puzzle;
  const name = nameGame(game);
  const occasion = date ? nameDate(date, { day: "numeric", month: "short", year: "numeric" }) : grade ? say("practice") : say("free-play");
  showPage("play-page", `${name}, ${occasion}`);
  // Dialogs open inside <main>, and take the game's colour from it.
  for (const selector of ["main", ".play"]) find(selector, HTMLElement).classList.add(game);
  byId("game-name").textContent = name;
  byId("puzzle-caption").textContent = grade ? `${occasion} · ${nameGrade(grade)}` : occasion;
  byId("permalink").setAttribute("href", idPath(id));
  byId("another").setAttribute("href", anotherPath(puzzle));
  byId("site-link").setAttribute("href", path);
}

/**
 * Links yesterday's unfinished game and today's puzzle to each other, as a frame has no calendar.
 * @type {(puzzle: OpenPuzzle, days: Days) => void}
 */
function offerOtherDay({ id, game }, days) {
  const unfinished = unfinishedDaily(loadProgress(), game, days);
  const latest = days.daily(game);
  if (!unfinished || !latest || ![unfinished.id, latest.id].includes(id)) return;
  const [other, words] = id === latest.id ? [unfinished, say("finish-yesterday")] : [latest, say("go-to-today")];
  find(".play", HTMLElement).before(element("p", { class: "offer" }, element("a", { href: listingPath(other), target: "_self" }, words)));
}

/** @param {Table} table */
function connectButtons(table) {
  const { playthrough } = table;
  const hints = new Hints(table);
  const actions = {
    undo() {
      const move = inSigns(playthrough.lastStep?.move ?? "");
      playthrough.goTo(playthrough.line.played - 1);
      table.redraw(say("undid", { move }));
    },
    redo() {
      playthrough.goTo(playthrough.line.played + 1);
      table.redraw();
    },
    restart() {
      playthrough.restart();
      table.redraw(say("restarted"));
    },
    hint: () => hints.next(),
    rescue: () => hints.rescue(),
    solution: () => hints.showSolution(),
    async turn() {
      ignoreSecondTap();
      await playthrough.turnRound();
      table.redraw(playthrough.backward ? say("now-backward") : say("now-forward"));
      await showLessonOnce(playthrough.puzzle, playthrough.backward);
    },
    help: () => showLesson(playthrough.puzzle, playthrough.backward),
    "show-result": () => showResult(table),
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
  if (event.target instanceof HTMLTextAreaElement) return;
  const key = event.key.toLowerCase();
  const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
  const id = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
  if (!id) return;
  event.preventDefault();
  byId(id).click();
}
