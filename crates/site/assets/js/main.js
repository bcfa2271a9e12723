// Every address is served the same document; this picks the page to draw in it.

import { fetchDaily, fetchPuzzle } from "./api.js";
import { element, find } from "./dom.js";
import { showCalendar } from "./pages/calendar.js";
import { showMore } from "./pages/more.js";
import { showPuzzle } from "./pages/puzzle.js";
import { showToday } from "./pages/today.js";
import { explain } from "./wording.js";

function route() {
  const [, page, first, second] = location.pathname.split("/");
  if (page === "p") return showPuzzle(fetchPuzzle(first));
  if (page === "daily") return showPuzzle(fetchDaily(first, second));
  if (page === "calendar") return showCalendar(new URLSearchParams(location.search).get("month"));
  if (page === "more") return showMore();
  return showToday();
}

/** @param {unknown} error */
function showFailure(error) {
  find("main", HTMLElement).replaceChildren(
    element(
      "div",
      { class: "page-heading" },
      element("h1", {}, "Nothing to show"),
      element("p", { role: "alert", class: "message" }, explain(error)),
      element("a", { href: "/" }, "Go to today’s puzzles"),
    ),
  );
}

for (const link of find("nav", HTMLElement).querySelectorAll("a")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}

// A page revived by the Back button would show the progress of before.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

route().catch(showFailure);
