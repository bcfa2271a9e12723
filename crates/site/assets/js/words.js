// Every word that the player reads. Hiptrix makes each language's file from its catalogue in crates/words.

import { keepForOffline } from "./offline.js";

/** @typedef {{value: string} | {by: string, cases: Record<string, Phrase>, otherwise: Phrase}} Slot */
/** @typedef {string | Slot | (string | Slot)[]} Phrase */
/** @typedef {Record<string, string | number>} Values */

/** This names the file of the site's own language, whichever that is. */
const OWN = "site";

/** @type {Record<string, Phrase>} */
let phrases = {};

export const locale = () => document.documentElement.lang;

/** @param {string} name */
async function downloadWords(name) {
  const address = new URL(`../words/${name}.json`, import.meta.url);
  const response = await fetch(address);
  phrases = await response.clone().json();
  keepForOffline(address, response);
  return name;
}

/**
 * Loads the reader's language, or else the site's. Nothing can be said until this has succeeded.
 * @param {HTMLSelectElement} chooser
 */
export async function loadWords(chooser) {
  const chosen = [...chooser.options].find(({ value }) => value === document.documentElement.dataset.language)?.value ?? OWN;
  chooser.value = await downloadWords(chosen).catch(() => downloadWords(OWN));
  document.documentElement.lang = chooser.selectedOptions[0].lang;
  putInWords(document.body);
}

/** @param {Record<string, Phrase>} more */
export const addWords = (more) => Object.assign(phrases, more);

/** @type {(phrase: Phrase, values: Values) => string} */
function filled(phrase, values) {
  if (typeof phrase === "string") return phrase;
  if (Array.isArray(phrase)) return phrase.map((part) => filled(part, values)).join("");
  if ("value" in phrase) return values[phrase.value].toLocaleString(locale());
  const value = values[phrase.by];
  const key = [String(value), new Intl.PluralRules(locale()).select(Number(value))].find((each) => Object.hasOwn(phrase.cases, each));
  return filled(key === undefined ? phrase.otherwise : phrase.cases[key], values);
}

/** @type {(id: string, values?: Values) => string} */
export function say(id, values = {}) {
  if (!Object.hasOwn(phrases, id)) throw new Error(`There is no phrase ${id}.`);
  return filled(phrases[id], values);
}

/**
 * Words each element that names a phrase for its text, its label or its tooltip.
 * @param {ParentNode} root
 */
export function putInWords(root) {
  const site = document.getElementById("site-name")?.textContent ?? "";
  for (const node of root.querySelectorAll("[data-say], [data-label], [data-title]")) {
    const { say: text, label, title } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = say(text, { site });
    if (label) node.setAttribute("aria-label", say(label));
    if (title) node.setAttribute("title", say(title));
  }
}

/**
 * Writes an equation with the signs of this language's schools.
 * @param {string} equation
 */
export const inSigns = (equation) => equation.replaceAll("×", say("sign-times")).replaceAll("÷", say("sign-divide"));
