// Keeps the big screen current and awake, and turns its pages.
import { keepLive } from "../core/live-part.js";

const LOOK_MS = 1500;
const PAGE_MS = 10000;
const fill = document.getElementById("fill");
let turn = 0;

function showPages() {
  for (const { children } of document.querySelectorAll(".paged")) {
    [...children].forEach((leaf, at) => leaf.classList.toggle("shown", at === turn % children.length));
  }
}

// A browser lets go of the lock whenever the page is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => null);
}

keepLive("screen", () => LOOK_MS);
document.addEventListener("htmx:afterSwap", showPages);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setInterval(() => {
  turn += 1;
  showPages();
}, PAGE_MS);

fill.hidden = !document.fullscreenEnabled;
fill.addEventListener("click", () => document.documentElement.requestFullscreen().catch(() => null));
document.addEventListener("fullscreenchange", () => (fill.hidden = Boolean(document.fullscreenElement)));
