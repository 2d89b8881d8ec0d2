// Keeps one whole build for use without a network, and serves nothing of any other.
//
// A new build brings a new copy of this file, which fills a cache of its own. It takes over when
// every tab of the old one has closed, or when the player asks for it.

/** @type {{name: string, files: string[], policy: string}} The build fills this in. */
const BUILD = JSON.parse("$build");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const CACHES = `jotto ${SITE} `;
const CACHE = CACHES + BUILD.name;

async function install() {
  // Only the page's address is the same in every build, so only it could be another build's.
  const page = await fetch(SITE, { cache: "no-cache" });
  if (!(page.ok && (await page.clone().text()).includes(BUILD.name))) {
    throw new Error("The site is in the middle of an update.");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files);
  await cache.put(SITE, page);
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHES) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (address.endsWith(".wasm")) {
    // The browser keeps the machine code that it made on the first visit with its own copy.
    const own = await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(
      () => null,
    );
    if (own?.ok) return own;
  }
  const cached = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (!cached) return fetch(request);
  // A worker has no policy but that of its own headers, which a plain host does not send.
  // And a page that the host redirected, as some do with .html, would be refused as it is.
  if (request.destination !== "worker" && !cached.redirected) return cached;
  const headers = {
    "Content-Type": cached.headers.get("Content-Type") ?? "",
    "Content-Security-Policy": BUILD.policy,
  };
  return new Response(cached.body, { headers });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(SITE)) event.respondWith(answer(event.request));
});
