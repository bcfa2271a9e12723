// Keeps the site playable with no network. A new version is stored whole before any page uses it, and
// an open page keeps the files that it began with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{folder: string, files: string[], optional: string[]}} Hiptrix fills this in. */
const APP = JSON.parse('{{app}}');
const SCOPE = worker.registration.scope;
// Other sites may share the origin, and with it the caches.
const VERSIONS = `hiptrix ${SCOPE} app `;
const DATA = `hiptrix ${SCOPE} data`;
const DAYS = "api/v1/days.json";
/** This holds the time since when the host has answered, but not with the site's list. */
const MISSING_SINCE = "missing-since";
/** A site may be missing for so long, as during an upload, and still keep its offline copy. */
const GRACE_MS = 86_400_000;
/** Any other address below the site may be a page of its owner's. */
const PAGE = /^(|calendar|make|more|practice|p(\/[hm]\d[a-z]?-\d\d-[a-z\d]+)?|daily\/(hip|mathrix)(\/\d{4}-\d\d-\d\d)?)\/?(index\.html)?$/;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const [path] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (request.mode === "navigate" && PAGE.test(path)) event.respondWith(page(request));
  else if (path.startsWith("assets/")) event.respondWith(asset(request));
  else if (path === DAYS) event.respondWith(fetchAndStoreDays());
});

/** @param {RequestInfo} request */
const stored = (request) => caches.match(request, { ignoreVary: true });

async function install() {
  // Caches are listed in the order of their making, and a site may go back to an earlier version.
  await caches.delete(VERSIONS + APP.folder);
  const cache = await caches.open(VERSIONS + APP.folder);
  // A page puts the optional files that it has used beside the list.
  const used = await (await caches.open(DATA)).keys();
  const wanted = APP.optional.filter((name) => used.some(({ url }) => url.endsWith(`/${name}`)));
  await Promise.all([cache.addAll([...APP.files, ...wanted].map((name) => APP.folder + name)), fetchAndStoreDays()]);
  await worker.skipWaiting();
}

async function dropOldVersions() {
  const versions = (await caches.keys()).filter((name) => name.startsWith(VERSIONS));
  // The version before this one may still have a game open.
  await Promise.all(versions.slice(0, -2).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * While the site is missing, whatever has taken its address must get through.
 * @param {Request} request
 */
async function page(request) {
  // The site may have come back since it was last asked for.
  if (await stored(MISSING_SINCE)) await fetchAndStoreDays().catch(() => null);
  const missingSince = await (await stored(MISSING_SINCE))?.json();
  const fromHost = missingSince && (await fetch(request).catch(() => null));
  if (!fromHost) return shell(request);
  if (Date.now() - missingSince > GRACE_MS) await uninstall();
  return fromHost;
}

async function uninstall() {
  const ours = (await caches.keys()).filter((name) => name === DATA || name.startsWith(VERSIONS));
  await Promise.all([worker.registration.unregister(), ...ours.map((name) => caches.delete(name))]);
}

/** @param {Request} request */
async function shell(request) {
  const file = await stored(`${APP.folder}shell.html`);
  if (!file) return fetch(request);
  const html = (await file.text()).replace('<base href="./">', () => `<base href="${SCOPE}">`);
  return new Response(html, { headers: file.headers });
}

/** @param {Request} request */
async function asset(request) {
  return (await stored(request)) ?? fetch(request);
}

/** The page decides whether to wait for this, or to use the stored list. */
async function fetchAndStoreDays() {
  // A redirect to another host fails like a lost connection, unless it is not followed.
  const response = await fetch(DAYS, { cache: "no-cache" }).catch(() => fetch(DAYS, { cache: "no-cache", redirect: "manual" }));
  const list = await response.clone().json().catch(() => null);
  const cache = await caches.open(DATA);
  if (Array.isArray(list?.puzzles)) {
    // It is stored without its headers, as the server's time in them would go stale.
    await Promise.all([cache.put(DAYS, new Response(JSON.stringify(list))), cache.delete(MISSING_SINCE)]);
  } else if (response.status < 500 && !(await cache.match(MISSING_SINCE))) {
    await cache.put(MISSING_SINCE, new Response(String(Date.now())));
  }
  return response;
}
