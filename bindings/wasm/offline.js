// The service worker that keeps the site for use offline. scripts/site puts a line before this that sets `build`.

/** @typedef {{ version: string, files: string[], catalogues: string[] }} Build */
const worker = /** @type {ServiceWorkerGlobalScope & { build: Build }} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const cacheName = `${scope} ${worker.build.version}`;

/** @param {string[]} names */
async function keep(names) {
  const cache = await caches.open(cacheName);
  await cache.addAll(names.map((name) => new Request(name, { cache: "no-cache" })));
}

/** Of the catalogues, only those that an older version had in use. */
async function keepFiles() {
  const { files, catalogues } = worker.build;
  const kept = await Promise.all(catalogues.map((name) => caches.match(name)));
  await keep([...files, ...catalogues.filter((_, i) => kept[i])]);
}

/** @param {string} name */
async function keepCatalogue(name) {
  if (worker.build.catalogues.includes(name) && !(await caches.match(name, { cacheName }))) await keep([name]);
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all([...older.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname === scope ? "index.html" : origin + pathname;
  const kept = await caches.match(address, { cacheName });
  // A host may have redirected index.html, and a navigation refuses a response that shows it.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

// A new version waits until the last tab of the old one has closed, so that no tab mixes the two.
worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
worker.addEventListener("message", (event) => event.waitUntil(keepCatalogue(event.data)));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
