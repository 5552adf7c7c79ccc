// The line to the server: its latest scoreboard, kept current by polls, and posts that change it.
// It does without htmx, which would be a third of what this page weighs.
import { isScripted, isTakenOver } from "../core/start.js";
import { headers, keepAsking, troubleWith } from "../core/waiting.js";
import { all, byId, changed, put } from "./keys.js";

const QUICK = 900,
  SLOW = 10000,
  IDLE = 30 * 60,
  MISSES = 3;

// Resolves to the reply with its text, or to one with no status if none came in time.
async function request(url, { patience, headers: more, stop = new AbortController() }, options) {
  const timeout = setTimeout(() => stop.abort(), patience);
  try {
    const asked = { ...headers, ...more, Accept: "application/json" };
    const reply = await fetch(url, { ...options, headers: asked, signal: stop.signal });
    const header = (name) => reply.headers.get(name),
      { status } = reply;
    const trouble = troubleWith(status, header("Companion-Release")),
      gone = trouble === "shutOut" && status === 404;
    return { status, header, trouble: gone ? "gone" : trouble, text: await reply.text() };
  } catch (_) {
    return { header: () => null, trouble: "unreached" };
  } finally {
    clearTimeout(timeout);
  }
}

// `trouble` is why the polls fail, and `unsent` why the last post did.
export function createLive({ urls, words, page: drawn }) {
  const box = byId("live");
  const live = { trouble: null, unsent: null, show, post, idleFor };
  let misses = 0,
    stirred = 0,
    arrived,
    whole;

  function read() {
    live.state = JSON.parse(byId("scores").dataset.state);
    arrived = Date.now();
    // The last version whose names are those on this page's keys.
    if (live.state.page === drawn) [live.seated, live.era] = [live.state.version, live.state.era];
    // Without this, the podium's Share is a link to the picture.
    if ("canShare" in navigator && box.querySelector("[data-picture]"))
      import("../core/sharing.js").then((sharing) => sharing.preparePictures(), () => null);
  }

  // A poll that is on its way must not overwrite this with an earlier answer.
  function show({ text, stale }) {
    if (stale) return;
    draw(text);
    askAgain(true);
  }

  function draw(text) {
    const before = live.state;
    box.innerHTML = text;
    read();
    const { era, version } = live.state;
    if (era !== before.era || version !== before.version)
      live.restored = era !== before.era || version < before.version;
    const news = all("[data-news]", box).map((each) => each.innerText);
    put(byId("announcer"), news.join(" "));
    dispatchEvent(new CustomEvent("updated", { detail: before }));
    changed();
    fillIn();
  }

  // A podium's ratings come after it. Each part of the answer replaces the one with its id.
  async function fillIn() {
    const part = box.querySelector("[data-later]");
    if (!part || part.asked) return;
    part.asked = true;
    const { status, text, header } = await request(part.dataset.later, { patience: 20000 });
    part.asked = Boolean(header("Companion-Release"));
    if (!part.asked || status !== 200 || !part.isConnected) return;
    const { children } = document.createRange().createContextualFragment(text);
    for (const each of [...children]) byId(each.id).replaceWith(each);
  }

  async function poll(how) {
    if (!isScripted()) return {};
    const asked = Date.now(),
      url = `${urls.live}?version=${whole ? "" : live.state.version}&era=${live.state.era}`;
    const reply = await request(url, how),
      { status, text, trouble } = reply;
    if (how.dropped) return reply;
    const before = live.trouble;
    misses = trouble === "unreached" ? misses + 1 : 0;
    live.trouble = misses && misses < MISSES ? null : trouble;
    if (!trouble && status === 200) {
      whole = false;
      draw(text);
      // An entry begun during the wait is judged by a poll that was asked after it.
      if (live.restored && how.seconds) askAgain();
    } else if (live.trouble !== before) changed();
    if (!trouble) fillIn();
    if (!trouble) dispatchEvent(new CustomEvent("polled", { detail: asked }));
    return reply;
  }

  // The seconds since the game last changed.
  function idleFor() {
    return live.state.idle + (Date.now() - arrived) / 1000;
  }

  const quietFor = () => Math.min(idleFor(), (Date.now() - stirred) / 1000);

  // Resolves to the server's answer about this key, or to null if there was none.
  async function post(action, key, fields) {
    const body = new URLSearchParams({ key });
    for (const [name, value] of Object.entries({ ...fields, csrf_token: live.state.csrf }))
      body.set(name, value === true ? 1 : value);
    const stateThen = live.state;
    const { status, text, header } = await request(urls[action], { patience: 7000 }, { method: "POST", body });
    if (isTakenOver()) return null;
    if (header("Entry-Key") === key) {
      live.unsent = live.trouble = null;
      misses = 0;
      // A poll may have brought a later scoreboard while this was on its way.
      const stale = live.state !== stateThen && live.state.version > header("Game-Version");
      const version = Math.max(header("Game-Version"), stale ? 0 : live.state.version);
      return { status, text, stale, version, follow: +header("Entry-Version") };
    }
    const isOurs = header("Companion-Release");
    // A stale CSRF token: the next scoreboard brings a fresh one, or shows that the phone is out.
    if (isOurs && status === 400) {
      whole = true;
      askAgain(false, QUICK);
    }
    // A wait on a dead line would take half a minute to find out.
    if (!isOurs && !live.trouble) {
      [misses, live.trouble] = [MISSES, "unreached"];
      askAgain(false, QUICK);
    }
    if (isOurs && status === 404) live.unsent = words.gone;
    else if (isOurs && (status === 403 || live.trouble === "shutOut")) live.unsent = words.shutOut;
    else if (isOurs && status !== 400) live.unsent = JSON.parse(text).error.message;
    else live.unsent = words.offlineWaiting;
    return null;
  }

  read();
  const askAgain = keepAsking(poll, () => (quietFor() > IDLE ? SLOW : QUICK));
  addEventListener("pointerdown", () => {
    const slept = quietFor() > IDLE;
    stirred = Date.now();
    if (slept) askAgain();
  });
  fillIn();
  return live;
}
