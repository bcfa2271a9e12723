// Every address is served the same document; this picks the page to draw in it.

import { loadDays } from "./days.js";
import { button, element, find } from "./dom.js";
import { installOfflineCopy, isFramed } from "./offline.js";
import { showCalendar } from "./pages/calendar.js";
import { showMore } from "./pages/more.js";
import { showPractice } from "./pages/practice.js";
import { showDaily, showPuzzleWithId } from "./pages/puzzle.js";
import { showToday } from "./pages/today.js";
import { partsOf } from "./paths.js";
import { adoptSharedProgress } from "./progress/shared.js";
import { loadRules } from "./rules/index.js";
import { explain } from "./wording.js";
import { loadWords, say } from "./words.js";

/** @import { Days } from "./days.js" */

const base = find("base", HTMLBaseElement);
// Made absolute, it stays right when a page changes its own address.
base.href = document.baseURI;
const [page = "", first, second] = partsOf(location) ?? [];

async function start() {
  const arriving = loadDays();
  // These download meanwhile. A page that needs them will report a failure.
  Promise.allSettled([arriving, loadRules()]);
  await loadWords(find("#language", HTMLSelectElement));
  await arriving.then(route).catch(showFailure);
}

/** @param {Days} days */
async function route(days) {
  const query = new URLSearchParams(location.search);
  await adoptSharedProgress(days);
  if (page === "") return showToday(days);
  if (page === "p") return showPuzzleWithId(days, first ?? query.get("id") ?? "", query.get("grade"));
  if (page === "daily") return showDaily(days, first, second);
  if (page === "practice" && !first) return showPractice(days, query.get("game"), query.get("grade"));
  if (page === "calendar" && !first) return showCalendar(days, query.get("month"));
  if (page === "make" && !first) return (await import("../make/page.js").catch(unreachable)).showMake(query);
  if (page === "more" && !first) return showMore(days);
  throw new Error(say("no-page"));
}

const unreachable = () => Promise.reject(new Error(say("unreachable")));

/** @param {unknown} error */
function showFailure(error) {
  find("main", HTMLElement).replaceChildren(
    element(
      "div",
      { class: "page-heading failure" },
      element("h1", {}, say("failure")),
      element("p", { role: "alert", class: "message" }, explain(error)),
      element(
        "p",
        { class: "row" },
        button(say("try-again"), () => location.reload(), { class: "primary" }),
        element("a", { class: "button", href: "./" }, say("todays-puzzles")),
      ),
    ),
  );
}

for (const link of find("nav", HTMLElement).querySelectorAll("a")) {
  if (partsOf(new URL(link.href))?.join() === page) link.setAttribute("aria-current", "page");
}

// In another site's frame there is one puzzle, and every link leaves it for a tab of its own.
document.body.classList.toggle("framed", isFramed);
if (isFramed) base.target = "_blank";

// A page revived by the Back button would show the progress of before.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

if (!document.documentElement.classList.contains("outdated")) {
  // With no words a failure cannot be told, and the page goes on saying what to do if nothing appears.
  start().catch(() => null);
  installOfflineCopy();
}
