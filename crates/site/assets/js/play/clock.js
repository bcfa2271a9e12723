import { byId, find } from "../dom.js";

/** @import { Table } from "./table.js" */

const TICK_MS = 250;

/**
 * Runs the clock while the board can be seen: its tab is in front, it is on the screen, and no lesson covers it.
 * @param {Table} table
 */
export function runClock(table) {
  const { playthrough } = table;
  let isOnScreen = false;
  const follow = () => playthrough.keepTime(isOnScreen && !document.hidden && !document.querySelector("dialog .lesson"));

  new IntersectionObserver((changes) => {
    isOnScreen = changes[changes.length - 1].isIntersecting;
    follow();
  }).observe(byId("board"));
  new MutationObserver(follow).observe(find("main", HTMLElement), { childList: true });
  document.addEventListener("visibilitychange", follow);
  addEventListener("pagehide", () => playthrough.keepTime(false));
  setInterval(() => table.showTime(), TICK_MS);
}
