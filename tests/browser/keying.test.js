// Every equation that a hint can show can be keyed by copying it, and by its signs alone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { keyed } from "../../crates/site/assets/js/games/mathrix/keying.js";
import { KEYS } from "../../crates/site/assets/js/games/mathrix/keys.js";

const WORKER = fileURLToPath(new URL("../../crates/browser/tests/worker.js", import.meta.url));
const SAMPLES = process.env.QUICK === undefined ? 2000 : 100;

function seeded(seed) {
  return (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
}

/** The equations in the solutions of every short string, and of some long ones, under each rule set. */
function hintedEquations() {
  const below = seeded(2027);
  const all = (length) => Array.from({ length: 6 ** length }, (_, index) => index.toString(6).padStart(length, "0"));
  const some = Array.from({ length: SAMPLES }, () => Array.from({ length: 4 + below(3) }, () => below(6)).join(""));
  // A plan that lacks the first coin is hinted the simplest string that puts it back.
  const questions = ["sums", "arithmetic", "powers", "classic", "open"].flatMap((rules) =>
    [...all(2), ...all(3), ...some].map((deal) => JSON.stringify({ hint: { game: "mathrix", rules, deal, position: `.${deal.slice(1)}`, step: "move" } })),
  );
  const replies = execFileSync(process.execPath, [WORKER], { input: questions.join("\n"), encoding: "utf8" }).trim().split("\n");
  return new Set(replies.flatMap((reply) => JSON.parse(reply).answer?.move?.match(/^\S+=\S+/) ?? []));
}

/** Equations of every shape that is printed, whether or not they are true. */
function randomEquations() {
  const below = seeded(7);
  const ONE = ["-#", "(-#)", "|#|", "√(#)", "(#)!", "log(#)", "alog(#)"];
  const TWO = ["#+#", "#-#", "(#)×#", "#÷(#)", "(#)^(#)", "C(#,#)", "root(#,#)", "log_(#)(#)"];
  const expression = (coins, depth) => {
    if (depth < 4 && below(3) === 0) return ONE[below(ONE.length)].replace("#", expression(coins, depth + 1));
    if (coins === 1) return String(below(6));
    const first = 1 + below(coins - 1);
    return TWO[below(TWO.length)].replace("#", expression(first, depth + 1)).replace("#", expression(coins - first, depth + 1));
  };
  return Array.from({ length: 20 * SAMPLES }, () => `${expression(1 + below(3), 0)}=${expression(1 + below(3), 0)}`.replace(/(?<![a-zC\d)!|])\((\d)\)/g, "$1"));
}

/** `indexOf` says which of the coins' keys is tapped for the nth coin. */
function tapsFor(written, indexOf, repeatsBrackets) {
  let coins = 0;
  return written.match(/[a-zC-P]+[(_]|./gu).flatMap((text) => {
    if (/\d/.test(text)) return { text, place: "coin", index: indexOf(coins++, text) };
    const key = KEYS.find((each) => each.text === text);
    assert.ok(key, `${written} needs a key for ${text}`);
    return repeatsBrackets && text.length > 1 && text.endsWith("(") ? [key, KEYS.find((each) => each.text === "(")] : key;
  });
}

function assertCopies(equation) {
  const written = equation.replaceAll("-", "−");
  const inOrder = [...written.replace(/\D/g, "")].map(Number);
  for (const coins of [inOrder, inOrder.toReversed()]) {
    const own = (nth) => (coins === inOrder ? nth : coins.length - 1 - nth);
    for (const indexOf of [own, (_, coin) => coins.indexOf(Number(coin))]) {
      for (const repeatsBrackets of [false, true]) assert.equal(keyed("", tapsFor(written, indexOf, repeatsBrackets), coins).text, written);
    }
  }
}

test("an equation of a hint is keyed by copying it, from either end and with any of two equal coins", (t) => {
  const equations = hintedEquations();
  t.diagnostic(`${equations.size} equations`);
  assert.ok([...equations].some((equation) => equation.includes("log_")));
  equations.forEach(assertCopies);
});

test("so is an equation of any other shape", () => {
  randomEquations().forEach(assertCopies);
});

test("the signs alone still write the coins", () => {
  for (const [coins, labels, written] of [
    [[5, 4, 1], "− =", "5−4=1"],
    [[2, 4], "= √", "2=√4"],
    [[5, 3, 1], "− ! = −", "5−3!=−1"],
    [[1, 2, 1], "= −", "1=2−1"],
    [[1, 1, 2, 4], "( + ) × =", "(1+1)×2=4"],
    [[0, 1], "cos ) =", "cos(0)=1"],
  ]) {
    assert.equal(keyed("", labels.split(" ").map((label) => KEYS.find((key) => key.label === label)), coins).text, written);
  }
});
