import { copyButton } from "../clipboard.js";
import { openDialog } from "../dialog.js";
import { button, element, isFramed, shape } from "../dom.js";
import { linksOf } from "../progress/link.js";
import { loadProgress } from "../progress/store.js";
import { codeOf } from "../rules/index.js";
import { explain } from "../wording.js";

/** @import { Days } from "../days.js" */

/** A scanner needs a blank margin of so many modules. */
const QUIET_ZONE = 4;
const ADVICE = "Scan the code with your other device, or copy the link. In the installed app, paste it under More. It also serves as a backup.";

/** @param {boolean[][]} rows */
function drawCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")));
  return shape("svg", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code" }, shape("path", { d: modules.join("") }));
}

/**
 * Shows one code at a time. Each adds its own share of the records, so they can be scanned in any order.
 * @param {string[]} links
 */
function codes(links) {
  const picture = element("div", { class: "code" });
  const counter = element("span", { role: "status" });
  let index = 0;

  /** @param {number} step */
  async function turn(step) {
    index = (index + step + links.length) % links.length;
    counter.textContent = `Scan all ${links.length}. This is ${index + 1}.`;
    picture.replaceChildren(await codeOf(links[index]).then(drawCode, explain));
  }

  turn(0);
  const arrow = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ step) =>
    button(sign, () => turn(step), { class: "round", "aria-label": name });
  const pager = element("p", { class: "pager" }, arrow("‹", "Previous code", -1), counter, arrow("›", "Next code", 1));
  pager.hidden = links.length === 1;
  return element("div", { class: "aside" }, picture, pager);
}

/**
 * Offers the player's records as a link and as QR codes.
 * @param {Days} days
 */
export async function showCarrying(days) {
  const { whole, parts } = await linksOf(loadProgress(), days);
  const link = element("p", { class: "share-text long-link" }, whole);
  const [copy, copied] = copyButton("Copy link", link);
  const toTheSite = element("a", { class: "button", href: whole }, "Add to the site");
  const dialog = openDialog(
    "Take your records",
    element("p", { class: "muted" }, ADVICE),
    codes(parts),
    link,
    element("div", { class: "row" }, button("Close", () => dialog.close()), ...(isFramed ? [toTheSite] : []), copy),
    copied,
  );
  dialog.classList.add("carrying");
}
