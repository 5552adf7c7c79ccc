// Starts the set-up screen on the server's page.
import { start } from "../core/start.js";
import "../core/swaps.js";
import { startSetup } from "./screen.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.getElementById("setup").elements.time_zone.value = zone || "";
start([], () => {
  if (!window.htmx) throw new Error("htmx is missing");
  startSetup();
});
