// Keeps an event's page current on a phone, and tells a screen reader when the player moves on.
import { keepLive } from "../core/live-part.js";

// A whole hall may be asking a server that can't wait.
const PAUSE = 3000;
const headline = () => document.getElementById("headline")?.textContent;
let unfolded, before;

keepLive("following", () => PAUSE);
document.addEventListener("htmx:beforeSwap", () => {
  unfolded = [...document.querySelectorAll("details[id][open]")].map(({ id }) => id);
  before = headline();
});
document.addEventListener("htmx:afterSwap", () => {
  for (const each of document.querySelectorAll("details[id]")) each.open = unfolded.includes(each.id);
  if (headline() && headline() !== before) document.getElementById("announcer").textContent = headline();
  if (document.querySelector("[data-picture]"))
    import("../core/sharing.js").then((sharing) => sharing.preparePictures(), () => null);
});
