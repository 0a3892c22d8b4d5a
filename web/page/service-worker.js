// Keeps one whole release in a cache, so that the arcade opens at once and with no network.
// The build fills in the release and its files, so a new release is also a new worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} {{RELEASE}}`;
const FILES = "{{FILES}}".split(" ").map((name) => new URL(name, scope).href);

async function install() {
  const cache = await caches.open(CACHE);
  // Only the page has a name that outlasts its release, so only it can be stale.
  await cache.addAll([new Request(scope, { cache: "no-cache" }), ...FILES]);
  await worker.skipWaiting();
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** What loads only when needed is kept from its first use. @param {string} url */
async function fromCache(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  const response = await fetch(url);
  if (response.ok) await cache.put(url, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/index\.html$/, "");
  if (event.request.method === "GET" && (url === scope || FILES.includes(url) || url.startsWith(`${scope}cart/`))) {
    event.respondWith(fromCache(url));
  }
});
