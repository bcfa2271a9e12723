import { button, element } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { say } from "./words.js";

/** The second half of a double tap comes sooner than this, and a reader's answer later. */
const DOUBLE_TAP_MS = 600;

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {Node[]} content
 */
export function openDialog(title, ...content) {
  const dialog = element("dialog", { "aria-label": title }, element("h2", {}, title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", () => dialog.open || ignoreSecondTap());
  (document.querySelector("main") ?? document.body).append(dialog);
  dialog.showModal();
  // With large text, the button that takes the focus may be far below the title.
  dialog.scrollTop = 0;
  return dialog;
}

/**
 * Resolves to the dialog's return value.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function whenClosed(dialog) {
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} action
 */
export async function confirmAction(question, consequence, action) {
  const cancel = button(say("cancel"), () => dialog.close());
  const accept = button(action, () => dialog.close("yes"), { class: "primary", disabled: "" });
  setTimeout(() => (accept.disabled = false), DOUBLE_TAP_MS);
  const dialog = openDialog(question, element("p", {}, consequence), element("div", { class: "row" }, cancel, accept));
  return (await whenClosed(dialog)) === "yes";
}
