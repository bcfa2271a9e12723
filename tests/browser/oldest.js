// Makes Chromium as poor as the oldest browsers that package.json names. Their linter misses most methods.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");
const OLDEST = require("../../package.json").browserslist.map((query) => query.replace("ios_saf", "safari_ios").split(" >= "));

const isTooNew = ({ __compat }) =>
  __compat && OLDEST.some(([browser, oldest]) => ![__compat.support[browser]].flat().some(({ version_added: since }) => since && parseFloat(since.replace("≤", "")) <= oldest));

/** Each is the name of a global, with those of its members that are too new, or null if it is itself. */
const TOO_NEW = Object.entries({ ...api, ...javascript.builtins }).map(([owner, data]) => [
  owner,
  isTooNew(data) ? null : Object.keys(data).filter((name) => isTooNew(data[name])),
]);

/** Runs in the page. */
function remove(tooNew) {
  for (const [owner, names] of tooNew) {
    if (!names) delete window[owner];
    for (const name of names ?? []) {
      delete (owner === "Window" ? window : window[owner])?.[name.replace("_static", "")];
      delete window[owner]?.prototype?.[name];
    }
  }
}

export const asTheOldestBrowsers = (page) => page.addInitScript(remove, TOO_NEW.filter(([, names]) => names?.length !== 0));
