/**
 * The service worker of a static site. It keeps whole copies of the host's exports, and serves each
 * visit from the one that was newest when the visit began, so no file ever waits for the network.
 * A browser may stop a worker at any moment, so all that it must remember is in the copies.
 *
 * @typedef {object} Contents Written last, so a copy that has it is whole.
 * @property {string} listing The text of site.json.
 * @property {Record<string, string>} hashes Of each file as it arrived.
 * @property {boolean} isExact Whether those are the hashes that the listing gives.
 * @property {number} [outdatedAt] When the host first had an export that did not match its listing.
 * @typedef {{name: string, cache: Cache, contents: Contents}} Copy
 */

/** The DOM's types have no service worker. @type {any} */
const worker = self;
const SITE = worker.registration.scope;
/** Sites in different folders of one host share their caches too. */
const PREFIX = `spiderbank ${SITE} `;
const CONTENTS = `${SITE}?contents`;
const VISIT = `${SITE}?visit=`;
const ANY_REQUEST = { ignoreVary: true };
const PATIENCE_MS = 3000;
const LONGEST_DOWNLOAD_MS = 120_000;
/** Files that differ from their listing for longer than any upload takes were edited, or the host alters them. */
const LONGEST_UPLOAD_MS = 3_600_000;

let renewal = new AbortController();

const copyNames = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** The whole copies, newest first. @returns {Promise<Copy[]>} */
async function copies() {
  const whole = [];
  for (const name of await copyNames()) {
    const contents = await (await caches.match(CONTENTS, { cacheName: name }))?.json();
    if (contents) whole.unshift({ name, cache: await caches.open(name), contents });
  }
  return whole;
}

/** @param {string} file */
const addressOf = (file) => new URL(file === "index.html" ? "./" : file, SITE).href;

/** @param {string} file @param {AbortSignal} signal */
async function download(file, signal) {
  const answer = await fetch(addressOf(file), { cache: "no-cache", signal });
  if (!answer.ok) throw new Error(`${file}: status ${answer.status}`);
  const bytes = await answer.arrayBuffer();
  const sum = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  const hash = sum.getBigUint64(0).toString(16).padStart(16, "0");
  // A new response, since a page may not be answered with one that was redirected.
  return { file, hash, response: new Response(bytes, { headers: answer.headers }) };
}

/** Copies the host's export, unless the newest copy is of it. Only files that changed are fetched. */
async function renew() {
  renewal.abort(); // it may be stalled on a network that has gone
  const stopper = (renewal = new AbortController());
  setTimeout(() => stopper.abort(), LONGEST_DOWNLOAD_MS);
  const answer = await fetch("site.json", { cache: "no-cache", signal: stopper.signal });
  if ([404, 410].includes(answer.status)) return retire();
  if (!answer.ok) throw new Error(`site.json: status ${answer.status}`);
  const listing = await answer.text();
  /** @type {{banks?: object[], hashes?: Record<string, string>}} */
  const { banks, hashes: listed } = JSON.parse(listing);
  if (!listed) return banks && retire();

  const [last] = await copies();
  const [files, had] = [Object.keys(listed), last?.contents.hashes ?? {}];
  const changed = files.filter((file) => had[file] !== listed[file]);
  const fetched = await Promise.all(changed.map((file) => download(file, stopper.signal)));
  const isSame = fetched.every(({ file, hash }) => hash === had[file]);
  if (isSame && listing === last?.contents.listing) return;
  const isExact = fetched.every(({ file, hash }) => hash === listed[file]);
  if (!isExact && last?.contents.isExact && (await mayBeUploading(last))) return;

  const cache = await caches.open(PREFIX + crypto.randomUUID());
  const hashes = { ...listed };
  for (const file of files) {
    const fresh = fetched.find((each) => each.file === file);
    const response = fresh?.response ?? (await last.cache.match(addressOf(file), ANY_REQUEST));
    await cache.put(addressOf(file), /** @type {Response} */ (response));
    if (fresh) hashes[file] = fresh.hash;
  }
  await cache.put("site.json", new Response(listing));
  await cache.put(CONTENTS, new Response(JSON.stringify({ listing, hashes, isExact })));
}

/** @param {Copy} copy The one that is served meanwhile. */
async function mayBeUploading({ cache, contents }) {
  contents.outdatedAt ??= Date.now();
  await cache.put(CONTENTS, new Response(JSON.stringify(contents)));
  return Date.now() - contents.outdatedAt < LONGEST_UPLOAD_MS;
}

/** The host has something else at this address now. */
async function retire() {
  await Promise.all((await copyNames()).map((name) => caches.delete(name)));
  await worker.registration.unregister();
}

/** Forgets the visits that are over, and the older copies that no visit still uses. */
async function tidy() {
  const [names, [newest]] = [await copyNames(), await copies()];
  for (const name of names.slice(0, names.indexOf(newest?.name) + 1)) {
    const cache = await caches.open(name);
    let isUsed = name === newest.name;
    for (const { url } of await cache.keys(VISIT, { ...ANY_REQUEST, ignoreSearch: true })) {
      if (!url.startsWith(VISIT)) continue;
      if (await worker.clients.get(url.slice(VISIT.length))) isUsed = true;
      else await cache.delete(url);
    }
    if (!isUsed) await caches.delete(name);
  }
}

/** The copy that a page or its worker is served from. Its first request settles that. @param {string} id @returns {Promise<Cache | undefined>} */
async function cacheOf(id) {
  for (const cacheName of await copyNames()) {
    if (await caches.match(VISIT + id, { cacheName })) return caches.open(cacheName);
  }
  const [newest] = await copies();
  await newest?.cache.put(VISIT + id, new Response());
  return newest?.cache;
}

/** @param {any} event */
async function answer(event) {
  const { request, clientId, resultingClientId } = event;
  const address = request.url.replace(/[?#].*/, "").replace(`${SITE}index.html`, SITE);
  const isPage = request.mode === "navigate";
  const renewing = isPage && address === SITE && renew().catch(() => {});
  if (renewing) {
    event.waitUntil(renewing);
    await Promise.race([renewing, new Promise((end) => setTimeout(end, PATIENCE_MS))]);
  }
  const cache = await cacheOf(isPage ? resultingClientId : clientId);
  if (resultingClientId) await cache?.put(VISIT + resultingClientId, new Response());
  if (renewing) event.waitUntil(renewing.then(tidy));
  return (await cache?.match(address, ANY_REQUEST)) ?? fetch(request);
}

/** The pages that are open already were loaded from the host, just before it was copied. */
async function takeOver() {
  await worker.clients.claim();
  for (const { id } of await worker.clients.matchAll({ type: "all" })) await cacheOf(id);
  await tidy();
}

worker.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(renew().then(() => worker.skipWaiting()));
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(SITE)) event.respondWith(answer(event));
};
