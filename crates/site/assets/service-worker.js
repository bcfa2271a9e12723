// Keeps the site playable with no network. A new version is stored whole before any page uses it, and
// an open page keeps the files that it began with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{folder: string, files: string[]}} Hiptrix fills this in. */
const APP = JSON.parse('{{app}}');
const SCOPE = worker.registration.scope;
// Other sites may share the origin, and with it the caches.
const VERSIONS = `hiptrix ${SCOPE} app `;
const DATA = `hiptrix ${SCOPE} data`;
const DAYS = "api/v1/days.json";
const PAGE = /^(|calendar|more|practice|p(\/[\w-]+)?|daily\/\w+(\/[\d-]+)?)\/?(index\.html)?$/;
/** On a link slower than this, the stored list is used, and the new one is kept for the next page. */
const NETWORK_WAIT_MS = 1500;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const [path] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (request.mode === "navigate" && PAGE.test(path)) event.respondWith(shell(request));
  else if (path.startsWith("assets/")) event.respondWith(asset(request));
  else if (path === DAYS) event.respondWith(days(event));
});

/** @param {RequestInfo} request */
const stored = (request) => caches.match(request, { ignoreVary: true });

async function install() {
  // Caches are listed in the order of their making, and a site may go back to an earlier version.
  await caches.delete(VERSIONS + APP.folder);
  const cache = await caches.open(VERSIONS + APP.folder);
  await Promise.all([cache.addAll(APP.files.map((name) => APP.folder + name)), fetchAndStoreDays()]);
  await worker.skipWaiting();
}

async function dropOldVersions() {
  const versions = (await caches.keys()).filter((name) => name.startsWith(VERSIONS));
  // The version before this one may still have a game open.
  await Promise.all(versions.slice(0, -2).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function shell(request) {
  const page = await stored(`${APP.folder}shell.html`);
  if (!page) return fetch(request);
  const html = (await page.text()).replace('<base href="./">', () => `<base href="${SCOPE}">`);
  return new Response(html, { headers: page.headers });
}

/** @param {Request} request */
async function asset(request) {
  return (await stored(request)) ?? fetch(request);
}

/** @param {FetchEvent} event */
async function days(event) {
  const fresh = fetchAndStoreDays();
  const freshOrNothing = fresh.catch(() => undefined);
  event.waitUntil(freshOrNothing);
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, NETWORK_WAIT_MS));
  return (await Promise.race([freshOrNothing, tooLate])) ?? (await stored(DAYS)) ?? fresh;
}

async function fetchAndStoreDays() {
  const response = await fetch(DAYS, { cache: "no-cache" });
  // The site is gone, and whatever has taken its address must get through.
  if (response.status === 404) await worker.registration.unregister();
  // An error, or the login page of a train's network, must not replace the list.
  const list = await response.clone().json();
  if (!Array.isArray(list.puzzles)) throw new Error("This is no list of puzzles.");
  // It is stored without its headers, as the server's time in them would go stale.
  await (await caches.open(DATA)).put(DAYS, new Response(JSON.stringify(list)));
  return response;
}
