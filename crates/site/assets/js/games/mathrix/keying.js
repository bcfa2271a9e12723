// Turns taps on the keypad into an equation. A player may tap it just as it is written, or leave out
// any of its coins: with 5 4 1 chosen, − and = give 5−4=1.
//
// Some taps can be read in more than one way, and only later ones tell which was meant. So after every tap
// all of them are read again, in each way, and the reading that fits best is shown.

/** @import { Place } from "./keys.js" */
/** @typedef {{text: string, place: Place} | {text: string, place: "coin", index: number}} Tap */
/**
 * @typedef {object} Way
 * @property {number[]} order The places in the string of the coins, as the equation takes them.
 * @property {boolean} isLiteral Whether each sign stands where it was tapped, with no coin before it that it can do without.
 * @property {boolean} repeatsBrackets Whether the player taps the bracket that a function's key has already written.
 */

/** Tapping one of two equal coins for the other costs 1, and any other misfit costs this. */
const MISFIT = 100;

/** @param {string} text */
const digitsOf = (text) => text.replace(/\D/g, "");
/** @type {(text: string, pattern: RegExp) => number} */
const countOf = (text, pattern) => text.match(pattern)?.length ?? 0;
/** @param {string} text A bar closes if it follows a value. */
const endsWithValue = (text) => /[\d)!][\s|]*$/.test(text);
/** @param {string} text */
const hasOpenBar = (text) => countOf(text, /\|/g) > 2 * countOf(text, /(?<=[\d)!][\s|]*)\|/g);
/** @param {string} text */
const openBrackets = (text) => countOf(text, /\(/g) - countOf(text, /\)/g);

/** One way of reading the taps. */
class Reading {
  cost = 0;
  coinsFilledIn = 0;
  endsWithFilledCoin = false;

  /**
   * @param {string} typed What the field held before the taps.
   * @param {Tap[]} taps
   * @param {number[]} coins
   * @param {Way} way
   */
  constructor(typed, taps, coins, way) {
    this.text = typed;
    this.coins = coins;
    this.way = way;
    taps.forEach((tap, index) => {
      const isRepeated = way.repeatsBrackets && tap.text === "(" && /\w\($/.test(taps[index - 1]?.text ?? "");
      if (!isRepeated) this.#add(tap);
    });
    if (taps.length > 0) this.endsWithFilledCoin = this.#fillIn();
    if (!way.order.map((place) => coins[place]).join("").startsWith(digitsOf(this.text))) this.cost += MISFIT;
  }

  /** The places in the string of the coins that the equation has so far. */
  get written() {
    return this.way.order.slice(0, digitsOf(this.text).length);
  }

  /** @param {Tap} tap */
  #add(tap) {
    const { order, isLiteral } = this.way;
    const afterValue = endsWithValue(this.text);
    const coming = order.slice(this.written.length);
    const isSign = tap.text === "−" && !afterValue && (isLiteral || coming.length < 2);
    const opens = tap.place === "before" || isSign || (tap.place === "around" && (isLiteral || !hasOpenBar(this.text)));
    if (tap.place === "coin") {
      this.cost += afterValue ? MISFIT : Number(tap.index !== coming[0]);
    } else if (!opens) {
      this.#fillIn();
    } else if (afterValue && !isLiteral) {
      this.text = this.text.replace(/\d\D*$/, (lastCoin) => tap.text + lastCoin);
      return;
    }
    this.text += tap.text;
    const open = openBrackets(this.text);
    if (open < 0 || (open > 0 && tap.text === "=")) this.cost += MISFIT;
  }

  /** Writes the next coin if a value is due, and returns whether it did. */
  #fillIn() {
    if (endsWithValue(this.text)) return false;
    const place = this.way.order[this.written.length];
    if (place === undefined) {
      this.cost += MISFIT;
      return false;
    }
    this.text += this.coins[place];
    this.coinsFilledIn++;
    return true;
  }
}

/**
 * `isFinished` is false while a player who taps every coin has yet to tap the one that ends the text.
 * @type {(typed: string, taps: Tap[], coins: number[]) => {text: string, written: number[], isFinished: boolean}}
 */
export function keyed(typed, taps, coins) {
  const tapped = taps.filter(({ place }) => place === "coin").length;
  const hasEveryCoin = digitsOf(typed).length + tapped >= coins.length;
  const readings = [hasEveryCoin, !hasEveryCoin].flatMap((isLiteral) =>
    [[...coins.keys()], [...coins.keys()].reverse()].flatMap((order) =>
      [true, false].map((repeatsBrackets) => new Reading(typed, taps, coins, { order, isLiteral, repeatsBrackets })),
    ),
  );
  const { text, written, endsWithFilledCoin, coinsFilledIn } = readings.reduce((best, other) => (other.cost < best.cost ? other : best));
  return { text, written, isFinished: !(tapped > 0 && endsWithFilledCoin && coinsFilledIn === 1) };
}
