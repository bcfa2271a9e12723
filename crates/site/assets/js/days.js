import { download } from "./download.js";

/** @import { Listing, Rules } from "./types.js" */

const TWO_DAYS_MS = 2 * 86_400_000;

/** A cached list would lack today's puzzles, so it is always revalidated. */
export function loadDays() {
  const read = async (/** @type {Response} */ response) => new Days(await response.json(), response.headers.get("hiptrix-time"));
  return download("api/v1/days.json", read, { cache: "no-cache" });
}

/** @param {string} timeZone */
function dateFormatIn(timeZone) {
  try {
    return new Intl.DateTimeFormat("en-GB", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  } catch {
    // The zone is newer than the browser.
    return dateFormatIn("UTC");
  }
}

/** The site's puzzles and its calendar, which goes on turning with no network. */
export class Days {
  #listings;
  #releasedThrough;
  #format;
  #clockErrorMs;

  /**
   * @param {{time_zone: string, released_through: string, rules: Rules, puzzles: Listing[]}} list
   * @param {string | null} serverTime Only `hiptrix serve` gives it. Otherwise the device's clock decides.
   */
  constructor(list, serverTime) {
    this.timeZone = list.time_zone;
    this.rules = list.rules;
    this.#listings = [...list.puzzles];
    this.#releasedThrough = list.released_through;
    this.#format = dateFormatIn(list.time_zone);
    this.#clockErrorMs = serverTime ? Date.now() - Number(serverTime) : 0;
  }

  get today() {
    return this.#dayAt(this.#now);
  }

  /** The puzzles that may be played now, in order of date. */
  get open() {
    const { today } = this;
    return this.#listings.filter(({ date }) => date === null || date <= today);
  }

  /**
   * A game's open puzzle of one day, or with no date its latest.
   * @type {(game: string | undefined, date?: string) => Listing | undefined}
   */
  daily(game, date) {
    return this.open.findLast((each) => each.game === game && (date === undefined || each.date === date));
  }

  /** Found by halving, as a day on which the clocks change is not 24 hours long. */
  get msUntilTomorrow() {
    const now = this.#now;
    const today = this.#dayAt(now);
    let stillToday = 0;
    let tomorrow = TWO_DAYS_MS;
    while (tomorrow - stillToday > 100) {
      const middle = (stillToday + tomorrow) / 2;
      if (this.#dayAt(now + middle) > today) tomorrow = middle;
      else stillToday = middle;
    }
    return tomorrow;
  }

  get #now() {
    return Date.now() - this.#clockErrorMs;
  }

  /** @param {number} moment */
  #dayAt(moment) {
    const day = this.#format.format(moment).split("/").reverse().join("-");
    return day > this.#releasedThrough ? day : this.#releasedThrough;
  }
}
