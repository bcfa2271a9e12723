export const isFramed = self !== top;

/** Browsers allow this only on HTTPS and on localhost. Without it the site still works, while online. */
export function installOfflineCopy() {
  if (!isFramed) navigator.serviceWorker?.register("service-worker.js").catch(() => null);
}

/**
 * Adds a file that only some readers need. The service worker then fetches it for each later version too.
 * @type {(address: URL, response: Response) => Promise<void>}
 */
export async function keepForOffline(address, response) {
  try {
    if (!isFramed && !(await caches.match(address))) await (await caches.open(`hiptrix ${document.baseURI} data`)).put(address, response);
  } catch {
    // This page may not use the caches.
  }
}
