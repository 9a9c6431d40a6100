// The service worker, which keeps a copy of the site so that it works offline.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** The build puts a hash of the site here. */
const SITE_VERSION = "{version}";
/** The floppy is left out, because it is fetched only for a download. */
const SITE_FILES = ["games.bin", "icon.svg", "licenses.txt", "manifest.json", "page.css", "page.js"];

/** One host may have the site in several folders. */
const CACHE_PREFIX = `game-night ${worker.registration.scope} `;
const CACHE_NAME = CACHE_PREFIX + SITE_VERSION;
const PAGE = new URL("index.html", worker.registration.scope).href;
/** How long a visit waits for a newer page before it uses the copy. */
const NETWORK_TIMEOUT_MS = 3000;

async function copySite() {
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll(SITE_FILES.map((name) => `${name}?v=${SITE_VERSION}`));
  // A copy of the body, because some hosts redirect index.html, and a page cannot be served from a redirect.
  const page = await fetch(PAGE, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(SITE_VERSION)) {
    throw new Error("the host has the page of another release");
  }
  await cache.put(PAGE, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

async function deleteOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/**
 * The page comes from the network if it can, so an update shows at the next visit.
 *
 * @param {Request} request
 */
async function servePage(request) {
  const fresh = await Promise.race([
    fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS)),
  ]);
  return fresh?.ok ? fresh : ((await caches.match(PAGE, { cacheName: CACHE_NAME })) ?? fetch(request));
}

/**
 * Every other file has its release's version in its address, so a copy of it is never out of date.
 *
 * @param {Request} request
 */
async function serveFile(request) {
  return (await caches.match(request, { cacheName: CACHE_NAME })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(copySite()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOldCopies()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isPage = [PAGE, worker.registration.scope].includes(origin + pathname);
  event.respondWith(isPage ? servePage(event.request) : serveFile(event.request));
});
