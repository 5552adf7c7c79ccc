// Keeps tonight's tables fresh. A server that can't wait is asked slowly once the games rest.
import { keepLive } from "../core/live-part.js";

const OFTEN = 1000;
const SLOWLY = 15000;
const RESTING_AFTER = 30 * 60 * 1000;
let changedAt = Date.now();

keepLive("tables", () => (Date.now() - changedAt > RESTING_AFTER ? SLOWLY : OFTEN));
document.addEventListener("htmx:afterSwap", () => (changedAt = Date.now()));

// Another phone's ticks arrive under this phone's unsaved ones.
const ticks = (name) => [...document.querySelectorAll(`#ticks [name=${name}]`)];
let unsaved = [];
document.addEventListener("htmx:beforeSwap", () => {
  const saved = ticks("was").map((each) => each.value);
  unsaved = ticks("came").filter((box) => box.checked !== saved.includes(box.value));
});
document.addEventListener("htmx:oobAfterSwap", () => {
  for (const box of ticks("came")) {
    box.checked = (unsaved.find((old) => old.value === box.value) || box).checked;
  }
});

// Enter would otherwise press the form's first button, which is "Next game".
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "newcomer") return;
  event.preventDefault();
  document.getElementById("save-came").click();
});
