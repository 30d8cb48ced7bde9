// Keeps one whole version of the site, and serves the page from that alone.

/** scripts/build-site puts the digest of files.json here, so each version has another worker. */
const VERSION = "unbuilt";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = new URL(".", location.href);
const APP_PREFIX = `outflank app ${FOLDER.pathname} `;
const [APP_CACHE, DATA_CACHE] = [APP_PREFIX + VERSION, `outflank data ${FOLDER.pathname}`];

/**
 * @param {Cache} cache
 * @param {"app" | "data"} kind
 * @returns {Promise<{ path: string, integrity: string }[]>}
 */
async function listed(cache, kind) {
  const listing = /** @type {Response} */ (await cache.match("files.json"));
  return Object.values((await listing.json())[kind]);
}

/** @param {{ path: string, integrity: string }} file */
const request = ({ path, integrity }) => new Request(path, { integrity, cache: "no-cache" });

/** A file that is missing, or is of another version, fails it all, and the old version stays. */
async function install() {
  const cache = await caches.open(APP_CACHE);
  await cache.add(request({ path: "files.json", integrity: VERSION }));
  await cache.addAll((await listed(cache, "app")).map(request));
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(APP_PREFIX) && name !== APP_CACHE) await caches.delete(name);
  const wanted = (await listed(await caches.open(APP_CACHE), "data")).map(({ path }) => FOLDER + path);
  const data = await caches.open(DATA_CACHE);
  for (const kept of await data.keys()) if (!wanted.includes(kept.url)) await data.delete(kept);
  await worker.clients.claim();
}

/** Another tab goes on with the version that it has, until it is closed. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(FOLDER.href)).length <= 1) await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const path = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(path, { cacheName: APP_CACHE, ignoreVary: true });
  // A browser refuses a page that came by a redirect, as index.html does on some servers.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(FOLDER.href)) event.respondWith(respond(event.request));
});
