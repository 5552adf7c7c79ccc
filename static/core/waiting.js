// Asks the server for news, again and again. One that can wait answers when it has some.
import { isTakenOver } from "./start.js";

const WAIT = 25,
  PATIENCE = 4000;
const release = document.querySelector("meta[name=release]").content;

export const headers = { "HX-Request": "true", "Companion-Release": release };

// A Wi-Fi sign-in page answers 200 too, so a reply counts only if it has our own header.
export function troubleWith(status, ourHeader) {
  if (!ourHeader || status >= 500) return "unreached";
  return status === 403 || status === 404 ? "shutOut" : null;
}

// `ask(how)` sends `how.headers`, gives up after `how.patience` or when `how.stop` aborts, and
// resolves to `{status, trouble, rest}`. It must ignore the answer if `how.dropped`.
// Asks begin `pause()` apart, which sets the pace if the server can't wait. News is followed by its
// `rest`.
export function keepAsking(ask, pause) {
  let timer,
    asking = {};

  // Drops the ask that is on its way. Only a line that has just answered `waits`, so that the
  // return of one that hasn't is noticed at once.
  function again(waits, delay) {
    clearTimeout(timer);
    asking.dropped = true;
    if (asking.stop) asking.stop.abort();
    if (delay > 0) timer = setTimeout(again, delay, waits);
    // A browser has six connections to a host, for all its tabs.
    else if (!document.hidden && !isTakenOver()) poll(waits ? WAIT : 0);
  }

  async function poll(seconds) {
    // The browser's cache would queue this behind another window's wait.
    const asked = { Prefer: `wait=${seconds}`, "Cache-Control": "no-cache" },
      patience = seconds * 1000 + PATIENCE,
      how = (asking = { headers: asked, seconds, patience, stop: new AbortController() }),
      began = Date.now();
    let answer = { trouble: true };
    try {
      answer = await ask(how);
    } finally {
      const { status, trouble, rest } = answer,
        left = pause() - Math.max(0, Date.now() - began);
      if (!how.dropped) again(!trouble, status === 200 && !trouble ? rest : left);
    }
  }

  for (const name of ["visibilitychange", "pageshow", "online", "offline", "drawn"])
    addEventListener(name, () => again(), true);
  again(true, pause());
  return again;
}
