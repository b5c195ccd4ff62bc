// The service worker, which keeps the whole site in a cache. A new version takes over once the old one's
// tabs are closed, so that no page mixes the files of two.

// web/site/build fills these in.
const VERSION = "{version}";
const FILES = "{files}".split(" ");

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this origin's caches.
const PREFIX = `kagetsu ${service.registration.scope} `;
const CACHE = PREFIX + VERSION;

service.addEventListener("install", (event) => {
  const requests = ["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

service.addEventListener("activate", (event) => {
  const takeOver = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await service.clients.claim();
  };
  event.waitUntil(takeOver());
});

service.addEventListener("fetch", (event) => {
  const stored = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
