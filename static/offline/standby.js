// On every page of a club: fetches what the phone needs to go on alone.
import { fetchFiles, loadKit } from "./kit.js";

const { club } = document.querySelector("[data-club]").dataset;
const [AT_LEISURE, RETRY] = [2000, 10000];

async function fetchTheRest() {
  try {
    await loadKit(document.documentElement.lang);
    await fetchFiles();
    await (await import("./watching.js")).watch(club);
  } catch (_) {
    setTimeout(fetchTheRest, RETRY);
  }
}

// The table screen has waited already, before it asked for this.
setTimeout(fetchTheRest, document.getElementById("table") ? 0 : AT_LEISURE);
