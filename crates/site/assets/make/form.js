// What a teacher chooses, as a form and as the query of a link.

import { element } from "../js/dom.js";
import { GAME_KEYS } from "../js/games/index.js";
import { GRADES, nameGame, nameGrade } from "../js/wording.js";
import { locale, say } from "../js/words.js";
import { languagesOf } from "./maker.js";

/** @import { Setup } from "./maker.js" */

/**
 * @typedef {{game: string, rules: string, grades: string[], board: string, sheets: number, perSheet: string,
 *   paper: string, lang: string, title: string, seed: string}} Choices
 */

const MOST_SHEETS = 50;
const USUAL_SHEETS = 28;
const LONGEST_TITLE = 80;
const RULES = ["sums", "arithmetic", "powers", "classic", "open"];
/** The first of each list is the usual one. */
const HIP_BOARDS = ["6x6", "4x4", "5x5", "7x7", "8x8"];
const DEAL_BOARDS = ["3x4", "2x3", "3x3", "4x4", "4x5", "4x6"];
const REGIONS_WITH_LETTER = ["US", "CA", "MX", "PH", "CL", "CO"];

const newSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @type {(select: HTMLSelectElement, options: string[][], wanted: string | null) => HTMLSelectElement} */
function offer(select, options, wanted) {
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === wanted)));
  return select;
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const labelled = (label, control) => element("label", {}, element("span", {}, label), control);

export class Form {
  node = element("form", { class: "card mathrix", novalidate: "" });
  #query;
  #seed;
  #game;
  #rules;
  #grades;
  #board;
  #sheets;
  #perSheet;
  #paper;
  #language;
  #title;

  /**
   * @param {URLSearchParams} query
   * @param {Setup} setup
   */
  constructor(query, setup) {
    this.#query = query;
    this.#seed = query.get("seed")?.match(/^\d{1,19}$/)?.[0] ?? newSeed();
    this.#game = this.#select("game", [...GAME_KEYS.map((game) => [game, nameGame(game)]), ["both", say("maker-both")]], "mathrix");
    this.#rules = this.#select("rules", RULES.map((rules) => [rules, say(`operations-${rules}`)]));
    const grades = (query.get("grades") ?? "easy").split(",");
    this.#grades = GRADES.map((value) => element("input", { type: "checkbox", name: "grades", value, ...(grades.includes(value) && { checked: "" }) }));
    this.#board = this.#select("board", []);
    const sheets = query.get("sheets") ?? String(USUAL_SHEETS);
    this.#sheets = element("input", { type: "number", name: "sheets", min: "1", max: String(MOST_SHEETS), required: "", value: sheets });
    this.#perSheet = this.#select("perSheet", [["", say("maker-automatic")], ...["1", "2", "3", "4"].map((count) => [count, count])]);
    const usesLetter = REGIONS_WITH_LETTER.includes(navigator.language.split("-").at(-1) ?? "");
    this.#paper = this.#select("paper", [["a4", "A4"], ["letter", say("maker-letter")], ["a5", "A5"]], usesLetter ? "letter" : "a4");
    this.#language = this.#select("lang", languagesOf(setup).map(({ language, phrases }) => [language, String(phrases["language-name"])]), locale());
    const title = (query.get("title") ?? "").slice(0, LONGEST_TITLE);
    this.#title = element("input", { name: "title", maxlength: String(LONGEST_TITLE), autocomplete: "off", placeholder: setup.title ?? "", value: title });

    const boxes = this.#grades.map((box) => element("label", {}, box, nameGrade(box.value)));
    this.node.append(
      labelled(say("game"), this.#game),
      labelled(say("equations-may-use"), this.#rules),
      element("fieldset", { class: "wide" }, element("legend", {}, say("maker-grades")), ...boxes),
      labelled("", this.#board),
      labelled(say("maker-sheets", { most: MOST_SHEETS }), this.#sheets),
      labelled(say("maker-per-sheet"), this.#perSheet),
      labelled(say("maker-paper"), this.#paper),
      labelled(say("language"), this.#language),
      labelled(say("maker-title"), this.#title),
    );
    this.#suitGame(query.get("board"));
    this.#game.addEventListener("input", () => this.#suitGame(null));
  }

  /** @type {(name: string, options: string[][], usual?: string) => HTMLSelectElement} */
  #select(name, options, usual) {
    const wanted = [this.#query.get(name), usual].find((value) => options.some(([known]) => known === value));
    return offer(element("select", { name }), options, wanted ?? null);
  }

  /** @param {string | null} board */
  #suitGame(board) {
    const game = this.#game.value;
    const boards = game === "hip" ? HIP_BOARDS : DEAL_BOARDS;
    offer(this.#board, boards.toSorted().map((size) => [size, size.replace("x", " × ")]), boards.find((size) => size === board) ?? boards[0]);
    /** @type {HTMLElement} */ (this.#board.previousElementSibling).textContent = say(game === "both" ? "maker-deal-board" : "maker-board");
    this.#rules.disabled = game === "hip";
  }

  reseed() {
    this.#seed = newSeed();
  }

  /** @returns {Choices} */
  get choices() {
    return {
      game: this.#game.value,
      rules: this.#rules.value,
      grades: this.#grades.filter((box) => box.checked).map((box) => box.value),
      board: this.#board.value,
      sheets: this.#sheets.valueAsNumber,
      perSheet: this.#perSheet.value,
      paper: this.#paper.value,
      lang: this.#language.value,
      title: this.#title.value,
      seed: this.#seed,
    };
  }

  /** Says why these choices cannot be made, if that is plain at once. */
  get objection() {
    if (!this.#sheets.validity.valid) return say("maker-bad-number", { most: MOST_SHEETS });
    return this.choices.grades.length === 0 ? say("maker-no-grade") : null;
  }

  get path() {
    const given = Object.entries({ ...this.choices, sheets: this.#sheets.value }).filter(([, value]) => value !== "");
    return `make/?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
  }
}
