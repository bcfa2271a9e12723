import { button, element } from "./dom.js";

/**
 * A button that copies an element's text, and the line that says whether it did.
 * @type {(label: string, source: HTMLElement) => [HTMLElement, HTMLElement]}
 */
export function copyButton(label, source) {
  const message = element("p", { class: "message copied", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      message.textContent = "Copied.";
    } catch {
      // Browsers withhold the clipboard from plain HTTP sites.
      getSelection()?.selectAllChildren(source);
      message.textContent = "Selected, for you to copy.";
    }
  }

  return [button(label, copy, { class: "primary" }), message];
}
