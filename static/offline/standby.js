// On every page of a club: keeps the game in view, and fetches what the phone needs to go on alone.
import { byId, recall, remember } from "../table/keys.js";
import { fetchFiles, loadKit } from "./kit.js";

const { club } = document.querySelector("script[data-club]").dataset;
const [AT_LEISURE, RETRY] = [2000, 10000];

// At once, as the page may be closed before the rest has come.
function keepGame() {
  const { copy } = JSON.parse(byId("scores")?.dataset.state || "{}");
  if (!copy) return;
  const { waitingSince } = recall(`game:${copy.id}`) || {};
  remember(`game:${copy.id}`, { ...copy, waitingSince, seen: Date.now() });
  remember("playing", copy.id);
}

async function fetchTheRest() {
  try {
    await loadKit(document.documentElement.lang);
    await fetchFiles();
    await (await import("./watching.js")).watch(club);
  } catch (_) {
    setTimeout(fetchTheRest, RETRY);
  }
}

addEventListener("updated", keepGame);
keepGame();
setTimeout(fetchTheRest, AT_LEISURE);
