import { fetchCalendar, fetchOriginal, fetchShuffle, readPosition } from "../api.js";
import { announce, byId, find, showPage } from "../dom.js";
import { explain, puzzlePath } from "../wording.js";
import { showProgressCard } from "./progress-card.js";

/** @import { Game, Puzzle, Rules } from "../types.js" */

const FORMATS = {
  hip: { help: "One row to a line: x for a piece, a dot for an empty cell. Up to 8 by 8.", example: "x.x.\n....\nx..x" },
  mathrix: { help: "One row to a line: coins from 0 to 5, a dot for a gap. Up to 6 by 6.", example: "2541\n3302" },
};

export async function showMore() {
  const { today } = await fetchCalendar();
  showPage("more-page", "More to play");
  byId("original-hip").addEventListener("click", () => openPuzzle(fetchOriginal("hip"), "original-message"));
  byId("original-mathrix").addEventListener("click", () => openPuzzle(fetchOriginal("mathrix"), "original-message"));
  byId("shuffle").addEventListener("click", () => openPuzzle(fetchShuffle(), "shuffle-message"));
  connectCustomForm();
  showProgressCard(today);
}

/** @type {(pending: Promise<Puzzle>, messageId: string) => Promise<void>} */
async function openPuzzle(pending, messageId) {
  announce(messageId, "Setting up…");
  try {
    location.assign(puzzlePath(await pending));
  } catch (error) {
    announce(messageId, explain(error), "bad");
  }
}

function connectCustomForm() {
  const gameChoice = find("#custom-game", HTMLSelectElement);
  const field = find("#custom-position", HTMLTextAreaElement);
  const chosenGame = () => /** @type {Game} */ (gameChoice.value);

  function describeFormat() {
    const { help, example } = FORMATS[chosenGame()];
    byId("custom-format").textContent = help;
    byId("custom-rules-label").hidden = chosenGame() === "hip";
    field.placeholder = example;
  }

  async function readForm() {
    const game = chosenGame();
    const rules = game === "hip" ? null : /** @type {Rules} */ (find("#custom-rules", HTMLSelectElement).value);
    const verdict = await readPosition({ game, position: field.value, rules });
    if (!verdict.valid) throw new Error(verdict.reason);
    return verdict.puzzle;
  }

  describeFormat();
  gameChoice.addEventListener("change", describeFormat);
  byId("custom").addEventListener("submit", (event) => {
    event.preventDefault();
    openPuzzle(readForm(), "custom-message");
  });
}
