// The service worker: it keeps one whole build, for when there is no network. site.py writes BUILD above this line.

/** @type {{version: string, files: string[]}} */
const build = /** @type {any} */ (self).BUILD;
const worker = /** @type {any} */ (self);
const SCOPE = worker.registration.scope;
const PREFIX = `ridge-walkthrough ${SCOPE} `; // other sites may share this origin
const CACHE = PREFIX + build.version;
const PATIENCE = 3000; // ms that a page may take before the kept one is shown

/** Every other file is in a folder that is named by its content, so it never changes. @param {string} url */
const isPage = (url) => /(\.html|\/)$/.test(url);

/** If one file cannot be had, nothing is installed, and the last build stays. */
async function install() {
  const cache = await caches.open(CACHE);
  /** @param {string} name */
  async function keep(name) {
    const url = SCOPE + name;
    const response = isPage(url)
      ? await fetch(url, { cache: "no-cache" })
      : ((await caches.match(url)) ?? (await fetch(url)));
    if (!response.ok) throw new Error(`${url}: status ${response.status}`);
    await cache.put(url, new Response(response.body, response)); // a host's redirects must not be kept with it
  }
  await Promise.all(build.files.map(keep));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** A page comes from the network if it can, so a new build shows at once. @param {Request} request @param {string} url */
async function answer(request, url) {
  const kept = await caches.match(url === SCOPE ? `${SCOPE}index.html` : url, { cacheName: CACHE });
  if (!kept || !isPage(url)) return kept ?? fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: request.redirect }).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (url === SCOPE || build.files.includes(url.replace(SCOPE, ""))) event.respondWith(answer(event.request, url));
});
