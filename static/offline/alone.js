// The app on the phone alone: in the pocket edition always, and in a club while its server is away.
import { askToKeep, stayAwakeWhile } from "../table/installed.js";
import { byId } from "../table/keys.js";
import { isPocket } from "./kit.js";
import { addressOf, onServer } from "./routes.js";
import { loadGames } from "./rules.js";
import { go, post, prepare, shown } from "./screen.js";
import { isReachable, sendAll } from "./sending.js";
import { onlyHere } from "./sign.js";
import { whenFollowed, whenSent } from "./taps.js";
import "./views/corrections.js";
import "./views/home.js";
import "./views/rulebook.js";
import "./views/seats.js";
import "./views/setup.js";
import "./views/table.js";
import { _ } from "./wording.js";

const RETRY = 5000,
  // A page that the server is too slow with comes straight back here.
  NOT_AGAIN = 15000;
let timer, leaving, asking, inClub;

export const getReady = () => Promise.all([prepare(), loadGames()]);

export const tellNeedsServer = () =>
  alert(_("That needs the server, and there is no connection. Nothing was changed."));

function justCameBack(address) {
  try {
    const [last, when] = JSON.parse(sessionStorage.getItem("handed-back")) || [];
    if (last === address && Date.now() - when < NOT_AGAIN) return true;
    sessionStorage.setItem("handed-back", JSON.stringify([address, Date.now()]));
  } catch (_error) {}
  return false;
}

async function look() {
  clearTimeout(timer);
  if (isPocket || asking || leaving) return;
  asking = true;
  const screen = shown;
  inClub = !document.hidden && screen.club && (await sendAll(screen.club));
  const reached = inClub || (screen.forAnyone && (await isReachable()));
  asking = false;
  timer = setTimeout(look, shown === screen ? RETRY : 0);
  shown.changed?.();
  if (byId("to-club")) byId("to-club").hidden = !inClub;
  const address = reached && shown === screen && screen.handsBack?.();
  if (!address || justCameBack(address)) return;
  leaving = true;
  location.replace(onServer(address));
}

function keepWhatWaits() {
  if (!onlyHere(shown.club).length) return;
  askToKeep();
  for (const name of ["drawn", "played"]) removeEventListener(name, keepWhatWaits);
}

// From the first of the phone's own screens on, the page is the phone's.
addEventListener(
  "drawn",
  () => {
    whenFollowed((link) => go(addressOf(link.href)));
    whenSent(({ action, fields }) => post(action, fields) || tellNeedsServer());
    addEventListener("popstate", () => {
      const address = addressOf(location.href);
      if (address.split("#")[0] !== shown.address.split("#")[0]) go(address, "replaceState");
    });
    for (const name of ["drawn", "played", "online", "visibilitychange"]) addEventListener(name, look, true);
    for (const name of ["drawn", "played"]) addEventListener(name, keepWhatWaits);
    // A tab that sleeps is told nothing of what the others keep.
    for (const name of ["storage", "visibilitychange", "restored"]) addEventListener(name, () => shown.changed?.(), true);
    addEventListener("restored", (event) => event.preventDefault());
    // With no worker to bring the page back, leaving it would leave its games out of reach.
    addEventListener("beforeunload", (event) => {
      if (leaving || inClub || isPocket || navigator.serviceWorker?.controller || !onlyHere(shown.club).length) return;
      event.preventDefault();
      event.returnValue = true;
    });
    look();
    keepWhatWaits();
    stayAwakeWhile(() => shown.isPlaying?.());
  },
  { once: true },
);
