import { copyButton } from "../clipboard.js";
import { openDialog } from "../dialog.js";
import { button, element, shape } from "../dom.js";
import { isFramed } from "../offline.js";
import { linksOf } from "../progress/link.js";
import { loadProgress } from "../progress/store.js";
import { codeOf } from "../rules/index.js";
import { explain } from "../wording.js";
import { say } from "../words.js";

/** @import { Days } from "../days.js" */

/** A scanner needs a blank margin of so many modules. */
const QUIET_ZONE = 4;

/** @param {boolean[][]} rows */
function drawCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")));
  return shape("svg", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": say("qr-code") }, shape("path", { d: modules.join("") }));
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
    counter.textContent = say("scan-all", { count: links.length, number: index + 1 });
    picture.replaceChildren(await codeOf(links[index]).then(drawCode, explain));
  }

  turn(0);
  const arrow = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ step) =>
    button(sign, () => turn(step), { class: "round", "aria-label": name });
  const pager = element("p", { class: "pager" }, arrow("‹", say("previous-code"), -1), counter, arrow("›", say("next-code"), 1));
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
  const [copy, copied] = copyButton(say("copy-link"), link);
  const toTheSite = element("a", { class: "button", href: whole }, say("add-to-site"));
  const dialog = openDialog(
    say("take-records"),
    element("p", { class: "muted" }, say("take-records-about")),
    codes(parts),
    link,
    element("div", { class: "row" }, button(say("close"), () => dialog.close()), ...(isFramed ? [toTheSite] : []), copy),
    copied,
  );
  dialog.classList.add("carrying");
}
