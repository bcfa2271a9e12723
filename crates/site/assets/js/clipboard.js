import { button, element } from "./dom.js";
import { say } from "./words.js";

/**
 * A button that copies an element's text, and the line that says whether it did.
 * @type {(label: string, source: HTMLElement) => [HTMLElement, HTMLElement]}
 */
export function copyButton(label, source) {
  const message = element("p", { class: "message copied", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      message.textContent = say("copied");
    } catch {
      // Browsers withhold the clipboard from plain HTTP sites.
      getSelection()?.selectAllChildren(source);
      message.textContent = say("selected");
    }
  }

  return [button(label, copy, { class: "primary" }), message];
}
