// Keeps the desk current. It changes in place, as a hall's news would else cut off taps and typing.
import { keepLive } from "../core/live-part.js";
import { start } from "../core/start.js";

const find = () => document.getElementById("find");
const rows = () => [...document.querySelectorAll("[data-found]")];

function narrow() {
  const asked = find()?.value.trim().toLowerCase() ?? "";
  const isTable = (row) => row.dataset.found && /^\d+$/.test(asked);
  const has = (row) => row.textContent.toLowerCase().includes(asked);
  for (const row of rows()) row.hidden = !(isTable(row) ? row.dataset.found === asked : has(row));
}

htmx.defineExtension("morph", {
  handleSwap(style, desk, fresh) {
    if (style !== "morph") return false;
    morphdom(desk, fresh.querySelector("#desk"), {
      // The clock counts from when its element appears.
      getNodeKey: (node) => node.dataset?.secondsLeft ?? node.getAttribute?.("id"),
      onBeforeElUpdated: (old, next) => old.id !== "find" && !old.isEqualNode(next),
    });
    narrow();
    return [desk];
  },
});
start([], () => keepLive("desk"));

document.addEventListener("input", narrow);
document.addEventListener("keydown", ({ key, target }) => {
  const found = rows().filter((row) => !row.hidden);
  if (key === "Enter" && target === find() && found.length === 1) {
    found[0].querySelector("[name=came], a:first-child")?.click();
    target.select();
  }
});
