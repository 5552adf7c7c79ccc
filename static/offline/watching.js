// On a page of the server's: sends what waits, and lets the phone take over if the server is gone.
import { isTakenOver } from "../core/start.js";
import { byId } from "../table/keys.js";
import { getReady, tellNeedsServer } from "./alone.js";
import { ROOT } from "./kit.js";
import { addressOf } from "./routes.js";
import { go, part, post, shown } from "./screen.js";
import { isReachable, sendAll } from "./sending.js";
import { signOf } from "./sign.js";
import { clubOf, gamesOf, isWaiting } from "./store.js";
import { whenFollowed, whenSent } from "./taps.js";

const [RETRY, FRESH] = [10000, 60000];

// The browser would swap the page for its own error, and on plain HTTP nothing brings it back.
// Where the worker would, the browser still warns of leaving the hands that wait.
function askFirst(club) {
  let latest;
  async function asked(reached, unreached) {
    const mine = (latest = {}),
      isThere = await isReachable();
    if (mine === latest) (isThere ? reached : unreached)();
  }
  whenFollowed(({ href }) => {
    if (isTakenOver() || (navigator.serviceWorker?.controller && !signOf(club))) return false;
    asked(() => location.assign(href), () => go(addressOf(href)));
  });
  whenSent(({ form, button, action, fields }) => {
    if (isTakenOver()) return false;
    asked(() => send(form, button, action), () => post(action, fields) || tellNeedsServer());
  });
}

// As the browser would have, with the button's own value in the button's place.
function send(form, button, action) {
  const { name = "", value = "" } = button || {},
    usual = form.getAttribute("action");
  const chosen = Object.assign(document.createElement("input"), { type: "hidden", name, value });
  if (name) button.after(chosen);
  form.setAttribute("action", action);
  HTMLFormElement.prototype.submit.call(form);
  chosen.remove();
  form.setAttribute("action", usual || "");
}

function showSign(club) {
  const place = byId("only-here"),
    sign = signOf(club);
  if (!place) return;
  place.hidden = !sign;
  place.textContent = "";
  if (sign) place.append(...part("offline/sign.html", { sign, club: { id: club }, brief: true }).childNodes);
}

function keepSending(club) {
  const own = byId("table") && JSON.parse(byId("table").dataset.game).id;
  const waits = () => gamesOf(club).some((game) => game.id !== own && isWaiting(game));
  let timer;
  async function look() {
    clearTimeout(timer);
    if (isTakenOver()) return;
    showSign(club);
    const { seen, out } = clubOf(club) || {},
      isStale = out || !(Math.abs(Date.now() - seen) < FRESH);
    const reached = !(waits() || isStale) || (await sendAll(club, own));
    if (!isTakenOver()) showSign(club);
    if (waits() || !reached) timer = setTimeout(look, RETRY);
  }
  for (const name of ["online", "htmx:afterSwap"]) addEventListener(name, look);
  return look();
}

export async function watch(club) {
  navigator.serviceWorker?.register(`${ROOT}worker.js`).catch(() => null);
  await Promise.all([getReady(), keepSending(club)]);
  askFirst(club);
  // The table screen asks for this when it can't go on by itself.
  addEventListener("stranded", (event) => {
    if (!clubOf(club)) return;
    event.preventDefault();
    go(addressOf(location.href), "replaceState");
    if (event.detail === "undo") shown.finishUndo?.();
  });
  document.documentElement.dataset.standby = "";
  dispatchEvent(new Event("changed"));
}
