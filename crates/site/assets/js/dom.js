import { locale, putInWords } from "./words.js";

/** @import { Tone } from "./types.js" */

/**
 * Builds an element. Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @type {<Kind extends Element>(node: Kind, attributes: Record<string, string>, children: (Node | string)[]) => Kind} */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Record<string, string>} attributes
 */
export function button(label, onClick, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(selector, kind) {
  const node = document.querySelector(selector);
  if (!(node instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {SVGElement[]} children
 */
export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(name: string, value: string | number) => HTMLElement} */
export const figure = (name, value) => element("div", {}, element("dt", {}, name), element("dd", {}, value.toLocaleString(locale())));

export const siteName = () => byId("site-name").textContent;

/**
 * @param {string} templateId
 * @param {string} title
 */
export function showPage(templateId, title) {
  document.title = `${title} · ${siteName()}`;
  const page = document.importNode(find(`#${templateId}`, HTMLTemplateElement).content, true);
  putInWords(page);
  find("main", HTMLElement).replaceChildren(page);
}

/**
 * Writing the same text again would cost a layout.
 * @type {(node: HTMLElement, text: string) => void}
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Writes to a live region.
 * @param {string} id
 * @param {string} text
 * @param {Tone} tone
 */
export function announce(id, text, tone = "plain") {
  const region = byId(id);
  region.textContent = text;
  region.dataset.tone = tone;
}

/** Resolves once the changes made so far have been painted. */
export const afterNextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
