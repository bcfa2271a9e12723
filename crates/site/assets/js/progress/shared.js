// Up to version 2 of the format, all the sites of a host shared one document. Each site takes its own
// records from that, and leaves it for the others.

import { parseProgress } from "./format.js";
import { redated } from "./merge.js";
import { prune } from "./prune.js";
import { addProgress, keepUnreadable, readItem, SITE, writeItem } from "./store.js";
import { reopenUnlessWon } from "./verify.js";

/** @import { Days } from "../days.js" */
/** @import { PuzzleRecord } from "../types.js" */

const SHARED = "hiptrix.progress";
/** This holds the time of the last game that was taken. A tab that is still open on an earlier version may add more. */
const ADOPTED = `hiptrix.adopted ${SITE}`;

/** @param {PuzzleRecord} record */
const savedAt = (record) => record.attempt?.savedAt ?? 0;

/** @param {string} text */
function parsedOrNull(text) {
  try {
    return parseProgress(text);
  } catch {
    return null;
  }
}

/**
 * Every site takes a record that could be its own, as none may be lost.
 * @type {(puzzles: [string, PuzzleRecord][], days: Days) => [string, PuzzleRecord][]}
 */
function ownRecords(puzzles, days) {
  return puzzles.flatMap(([id, record]) => {
    const listing = days.withId(id);
    if (listing && record.date && days.idOn(record.game, record.date) !== id) return [[id, redated(record, listing.date)]];
    return days.isForeign(id, record) ? [] : [[id, record]];
  });
}

/** @param {Days} days Only the puzzles that it lists go, as the rest may be another site's. */
export function eraseSharedProgress(days) {
  const shared = parsedOrNull(readItem(SHARED) ?? "");
  if (!shared) return;
  for (const { id } of days.listings) delete shared.puzzles[id];
  writeItem(SHARED, JSON.stringify({ ...shared, version: 2 }));
}

/** @param {Days} days */
export async function adoptSharedProgress(days) {
  const text = readItem(SHARED);
  if (text === null) return;
  const adoptedUntil = Number(readItem(ADOPTED) ?? -1);
  const shared = parsedOrNull(text);
  if (!shared) {
    if (adoptedUntil < 0 && keepUnreadable(text)) writeItem(ADOPTED, "0");
    return;
  }
  prune(shared.puzzles);
  const news = Object.entries(shared.puzzles).filter(([, record]) => savedAt(record) > adoptedUntil);
  if (news.length === 0 && adoptedUntil >= 0) return;
  // A document of version 1 can fill the storage, and shrinks to a small part of it.
  const shrunk = JSON.stringify({ ...shared, version: 2 });
  if (2 * shrunk.length < text.length) writeItem(SHARED, shrunk);
  const own = ownRecords(news, days);
  for (const [id, record] of own) await reopenUnlessWon(id, record);
  if (!addProgress({ ...shared, puzzles: Object.fromEntries(own) })) return;
  writeItem(ADOPTED, String(Math.max(0, ...news.map(([, record]) => savedAt(record)))));
}
