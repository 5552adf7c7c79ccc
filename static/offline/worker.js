// The service worker: keeps the phone's own page and its files, and nothing of any club.
// `SITE` is written above this by `web/offline/installing.py`.
const MINE = `companion ${registration.scope} `,
  CACHE = MINE + SITE.release,
  PATIENCE = 5000;
// The phone can draw these itself, so it doesn't wait long for them.
const PLAYING = /^(last-game|phone|g\/\w+(\/menu|\/story|\/rows\/\w+)?|c\/\w+\/(new)?|rules\/.*)?$/;

const pathOf = ({ url }) => url.split(/[?#]/)[0].replace(registration.scope, "");
const isOurs = (reply) => reply.headers.has("Companion-Release");
const kept = (path) => caches.match(new URL(path, registration.scope).href, { cacheName: CACHE, ignoreVary: true });

// All of a release or none of it. A host may still be handing out the page of the one before.
async function install() {
  const page = await fetch(SITE.page, { cache: "reload" });
  if (!(await page.clone().text()).includes(SITE.release)) throw new Error("Another release");
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files);
  await cache.put(SITE.page, new Response(await page.blob(), { headers: page.headers }));
  await skipWaiting();
}

// The first release kept its last game's page under a name of its own.
async function activate() {
  const isOld = (name) => name === "last-game" || (name.startsWith(MINE) && name !== CACHE);
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await clients.claim();
}

const pause = () => new Promise((resolve) => setTimeout(resolve, PATIENCE));

// Any other page may take its time, for as long as the server answers at all.
async function inTime(request, fresh) {
  for (;;) {
    const reply = await Promise.race([fresh, pause()]);
    if (reply || PLAYING.test(pathOf(request))) return reply;
    const health = await Promise.race([fresh, fetch("healthz", { cache: "no-store" }).then(isOurs), pause()]);
    if (health !== true) return health;
  }
}

async function open(request) {
  if (SITE.pocket) return (await kept(SITE.page)) || fetch(request);
  const fresh = fetch(request),
    reply = await inTime(request, fresh).catch(() => null);
  // A proxy answers so for an app that is down. The app's own 503 says what is wrong.
  if (reply && (reply.status < 502 || isOurs(reply))) return reply;
  return (await kept(SITE.page)) || fresh;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event,
    path = pathOf(request);
  if (request.method !== "GET") return;
  if (SITE.files.includes(path)) event.respondWith(kept(path).then((copy) => copy || fetch(request)));
  else if (request.mode === "navigate" && (!SITE.pocket || /^(index\.html)?$/.test(path)))
    event.respondWith(open(request));
});
