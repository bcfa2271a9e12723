import { byId, element, find, showPage } from "../dom.js";
import { GAME_KEYS } from "../games/index.js";
import { idPath, practicePath } from "../paths.js";
import { practicePuzzle } from "../rules/index.js";
import { GRADES, nameGame, nameGrade } from "../wording.js";
import { say } from "../words.js";
import { showPuzzleWithId } from "./puzzle.js";

/** @import { Days } from "../days.js" */
/** @import { Game } from "../types.js" */

/**
 * Makes and opens a puzzle if the address names a game and a grade, and otherwise offers them.
 * @type {(days: Days, wanted: string | null, grade: string | null) => Promise<void>}
 */
export async function showPractice(days, wanted, grade) {
  const game = GAME_KEYS.find((key) => key === wanted);
  if (!game || !grade || !GRADES.includes(grade)) {
    showPage("practice-page", say("practice"));
    byId("practice-cards").append(...GAME_KEYS.map(card));
    return;
  }
  find("main", HTMLElement).replaceChildren(element("p", { class: "loading", role: "status" }, say("making")));
  const { id } = await practicePuzzle(game, grade, days.rules);
  // A reload must give the same puzzle, and not another.
  history.replaceState(null, "", idPath(id, grade));
  await showPuzzleWithId(days, id, grade);
}

/** @param {Game} game */
function card(game) {
  const name = nameGame(game);
  const link = (/** @type {string} */ grade) =>
    element("a", { class: "button", href: practicePath(game, grade), "aria-label": `${nameGrade(grade)} ${name}` }, nameGrade(grade));
  return element(
    "section",
    { class: `card ${game}` },
    element("h2", {}, name),
    element("p", { class: "muted" }, say(`${game}-goal`)),
    element("p", { class: "grades" }, ...GRADES.map(link)),
  );
}
