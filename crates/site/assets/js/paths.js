// The site's addresses. All are relative to its top, which <base> names, so it works under any sub-path.

/** @import { Game, Listing } from "./types.js" */

/**
 * The parts of an address below the top of this site, or null if it is elsewhere.
 * @param {URL | Location} address
 */
export function partsOf({ host, pathname }) {
  const top = new URL(document.baseURI);
  if (host !== top.host || !pathname.startsWith(top.pathname)) return null;
  return pathname.slice(top.pathname.length).split("/").filter((part) => part && part !== "index.html");
}

/** @type {(id: string, grade?: string | null) => string} */
export const idPath = (id, grade) => `p/?id=${id}${grade ? `&grade=${grade}` : ""}`;

/**
 * Each puzzle that the site lists has a page of its own, with a preview.
 * @param {Listing} listing
 */
export const listingPath = ({ id, game, date }) => (date ? `daily/${game}/${date}/` : `p/${id}/`);

/** @type {(game: Game, grade: string) => string} */
export const practicePath = (game, grade) => `practice/?game=${game}&grade=${grade}`;
