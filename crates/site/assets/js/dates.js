// Dates are the site's YYYY-MM-DD strings. They pass through UTC only to be counted and named,
// so neither the browser's clock nor its time zone can move them.

import { locale } from "./words.js";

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
  return asUtc(date).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });
}

/** @param {string} timeZone A zone that is newer than the browser keeps its own name. */
export function nameZone(timeZone) {
  if (!Intl.supportedValuesOf("timeZone").includes(timeZone)) return timeZone;
  const parts = new Intl.DateTimeFormat(locale(), { timeZone, timeZoneName: "longGeneric" }).formatToParts();
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? timeZone;
}
