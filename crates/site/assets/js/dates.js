// Dates are the site's YYYY-MM-DD strings. They pass through UTC only to be counted and named,
// so neither the browser's clock nor its time zone can move them.

/** @param {string} date */
const asUtc = (date) => new Date(`${date}T00:00:00Z`);

/** @type {(date: string, days: number) => string} */
export function addDays(date, days) {
  const moment = asUtc(date);
  moment.setUTCDate(moment.getUTCDate() + days);
  return moment.toISOString().slice(0, 10);
}

/** @type {(month: string, months: number) => string} */
export function addMonths(month, months) {
  const moment = asUtc(`${month}-01`);
  moment.setUTCMonth(moment.getUTCMonth() + months);
  return moment.toISOString().slice(0, 7);
}

/** @param {string} date */
export function daysSinceMonday(date) {
  return (asUtc(date).getUTCDay() + 6) % 7;
}

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function nameDate(date, parts = { weekday: "long", day: "numeric", month: "long", year: "numeric" }) {
  return asUtc(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}
