/**
 * The service worker of a static site. It keeps one whole export, and answers from that when the
 * host does not. The host comes first, so a new export or an edited file shows at the next visit.
 */

/** The DOM's types have no service worker. @type {any} */
const worker = self;
const SITE = worker.registration.scope;
/** Sites in different folders of one host share their caches too. */
const PREFIX = `spiderbank ${SITE} `;
const CACHE = PREFIX + location.search;
const PATIENCE_MS = 3000;

/** Once the page itself has come from the cache, its files do too, so that they are of one export. */
let isOffline = false;

async function keepSite() {
  /** @type {{files: string[]}} */
  const { files } = await (await fetch("site.json", { cache: "no-cache" })).json();
  const requests = [...files, "site.json"].map(
    (file) => new Request(file === "index.html" ? "./" : file, { cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function dropOlderExports() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(`${SITE}index.html`, SITE);
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  const isPage = request.mode === "navigate";
  if (isOffline && !isPage) return kept;
  const fetching = fetch(request, { cache: "no-cache" }).catch(() => null);
  /** @type {Promise<null>[]} */
  const deadline = isPage ? [new Promise((end) => setTimeout(end, PATIENCE_MS, null))] : [];
  const fresh = await Promise.race([fetching, ...deadline]);
  const isAnswered = fresh !== null && fresh.status < 500;
  if (isPage) isOffline = !isAnswered;
  return isAnswered ? fresh : kept;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepSite());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderExports());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(SITE)) event.respondWith(answer(request));
};
