import { announce, byId, find, showPage } from "../dom.js";
import { GAMES } from "../games/index.js";
import { idPath, partsOf } from "../paths.js";
import { originalPuzzle, readPuzzle, shuffledDeal } from "../rules/index.js";
import { explain } from "../wording.js";
import { say } from "../words.js";
import { showProgressCard } from "./progress-card.js";
import { drawStatistics } from "./statistics-card.js";

/** @import { Days } from "../days.js" */
/** @import { Game, Puzzle, Rules } from "../types.js" */

/** @param {Days} days */
export function showMore(days) {
  showPage("more-page", say("more"));
  byId("original-hip").addEventListener("click", () => openPuzzle(originalPuzzle("hip"), "original-message"));
  byId("original-mathrix").addEventListener("click", () => openPuzzle(originalPuzzle("mathrix"), "original-message"));
  byId("shuffle").addEventListener("click", () => openPuzzle(shuffledDeal(days.rules), "shuffle-message"));
  connectCustomForm(days);
  drawStatistics(days);
  addEventListener("storage", () => drawStatistics(days));
  // The script that applies the settings also stores any change to them.
  for (const choice of byId("settings").querySelectorAll("input")) choice.checked = document.documentElement.dataset[choice.name] === choice.value;
  showProgressCard(days);
}

/** @type {(pending: Promise<Puzzle>, messageId: string) => Promise<void>} */
async function openPuzzle(pending, messageId) {
  announce(messageId, say("setting-up"));
  try {
    location.assign(idPath((await pending).id));
  } catch (error) {
    announce(messageId, explain(error), "bad");
  }
}

/**
 * The link to a day holds no id, so only the site that it is from knows its puzzle.
 * @type {(text: string, days: Days) => string}
 */
function withDailyLinkAsId(text, days) {
  const link = text.match(/https?:\/\/\S*\/daily\/\w+\/\d{4}-\d\d-\d\d/)?.[0];
  if (!link) return text;
  const [, game, date] = partsOf(new URL(link)) ?? [];
  const listing = days.daily(game, date);
  if (!listing) throw new Error(say("foreign-link"));
  return listing.id;
}

/** @param {Days} days */
function connectCustomForm(days) {
  const form = byId("custom");
  const gameChoice = find("#custom-game", HTMLSelectElement);
  const rulesChoice = find("#custom-rules", HTMLSelectElement);
  const field = find("#custom-position", HTMLTextAreaElement);
  const controls = [gameChoice, rulesChoice, field];
  const chosenGame = () => /** @type {Game} */ (gameChoice.value);

  function describeFormat() {
    byId("custom-format").textContent = say(`${chosenGame()}-format`);
    byId("custom-rules-label").hidden = chosenGame() === "hip";
    field.placeholder = GAMES[chosenGame()].example;
  }

  async function readForm() {
    const rules = chosenGame() === "hip" ? null : /** @type {Rules} */ (rulesChoice.value);
    return readPuzzle(chosenGame(), rules, withDailyLinkAsId(field.value, days));
  }

  // What was typed is kept with this entry of the history, so Back finds it.
  const values = history.state?.custom ?? ["hip", days.rules, ""];
  controls.forEach((control, index) => (control.value = values[index]));
  describeFormat();
  gameChoice.addEventListener("change", describeFormat);
  form.addEventListener("change", () => history.replaceState({ custom: controls.map(({ value }) => value) }, ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    form.dispatchEvent(new Event("change"));
    openPuzzle(readForm(), "custom-message");
  });
}
