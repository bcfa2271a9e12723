import { addDays } from "./dates.js";
import { download } from "./download.js";

/** @import { Listing, Rules } from "./types.js" */

const TWO_DAYS_MS = 2 * 86_400_000;
const LIST = "api/v1/days.json";
/** The network has this long to answer before the stored list is used. */
const WAIT_MS = 1500;
/** It has longer if that list is too old to have today's puzzles. */
const WAIT_FOR_TODAY_MS = 10_000;

/** @param {Response} response */
const read = async (response) => new Days(await response.json(), response.headers.get("hiptrix-time"));

/** A list from the browser's own cache would lack today's puzzles, so it is always revalidated. */
export const downloadDays = () => download(LIST, read, { cache: "no-cache" });

/** The service worker keeps the latest list. Only some pages may use the caches. */
async function storedDays() {
  try {
    const response = await caches.match(LIST);
    return response && (await read(response));
  } catch {
    return undefined;
  }
}

export async function loadDays() {
  const fresh = downloadDays();
  const freshOrNothing = fresh.catch(() => null);
  const stored = await storedDays();
  if (!stored) return fresh;
  stored.fresh = fresh;
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, stored.hasToday ? WAIT_MS : WAIT_FOR_TODAY_MS, null));
  return (await Promise.race([freshOrNothing, tooLate])) ?? stored;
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
  /** @type {Promise<Days>} If this is the stored list, the site's own may yet arrive. */
  fresh = Promise.resolve(this);
  #byId;
  #idsByDay;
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
    /** They are in order of date, and an export may have days that are yet to come. */
    this.listings = [...list.puzzles];
    this.#byId = new Map(this.listings.map((listing) => [listing.id, listing]));
    this.#idsByDay = new Map(this.listings.map(({ game, date, id }) => [`${game} ${date}`, id]));
    this.#releasedThrough = list.released_through;
    this.#format = dateFormatIn(list.time_zone);
    this.#clockErrorMs = serverTime ? Date.now() - Number(serverTime) : 0;
  }

  get today() {
    return this.#dayAt(this.#now);
  }

  get hasToday() {
    return this.open.at(-1)?.date === this.today;
  }

  /** The puzzles that may be played now, in order of date. */
  get open() {
    const { today } = this;
    return this.listings.filter(({ date }) => date === null || date <= today);
  }

  /**
   * A game's open puzzle of one day, or with no date its latest.
   * @type {(game: string | undefined, date?: string) => Listing | undefined}
   */
  daily(game, date) {
    return this.open.findLast((each) => each.game === game && (date === undefined || each.date === date));
  }

  /** @param {string} id */
  withId(id) {
    return this.#byId.get(id);
  }

  /**
   * The id of a day's puzzle, whether or not it is open.
   * @type {(game: string, date: string | null) => string | undefined}
   */
  idOn(game, date) {
    return date === null ? undefined : this.#idsByDay.get(`${game} ${date}`);
  }

  /**
   * Whether a puzzle with this date is surely another site's. One of an earlier day that the site does
   * not list may be its own, as a site can drop its old days.
   * @type {(id: string, record: {game: string, date: string | null}) => boolean}
   */
  isForeign(id, { game, date }) {
    const own = this.idOn(game, date);
    if (own || !date) return Boolean(own) && own !== id;
    return date >= addDays(this.today, -1) || date > (this.listings.at(-1)?.date ?? "");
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
