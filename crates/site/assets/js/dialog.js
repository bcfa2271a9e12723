import { button, element } from "./dom.js";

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
  dialog.addEventListener("click", () => dialog.open || ignoreSecondClick());
  (document.querySelector("main") ?? document.body).append(dialog);
  dialog.showModal();
  return dialog;
}

/** If a double click closed a dialog, its second half would land on whatever the dialog covered. */
function ignoreSecondClick() {
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("mousedown", ignore, { capture: true, once: true });
  addEventListener("click", ignore, { capture: true, once: true });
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
  const cancel = button("Cancel", () => dialog.close());
  const accept = button(action, () => dialog.close("yes"), { class: "primary", disabled: "" });
  setTimeout(() => (accept.disabled = false), DOUBLE_TAP_MS);
  const dialog = openDialog(question, element("p", {}, consequence), element("div", { class: "row" }, cancel, accept));
  return (await whenClosed(dialog)) === "yes";
}
