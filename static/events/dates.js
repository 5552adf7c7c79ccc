// Fills in the rounds after the one that was last given a date.
import { start } from "../core/start.js";

const DAY = 24 * 60 * 60 * 1000;
const days = [...document.querySelectorAll("[type=date]")];
let from = days[0];

function fill(every) {
  if (!from.value) return from.focus();
  days.slice(days.indexOf(from) + 1).forEach((day, at) => {
    day.valueAsNumber = from.valueAsNumber + (at + 1) * every * DAY;
  });
}

start([], () => {
  for (const day of days) day.addEventListener("change", () => day.value && (from = day));
  for (const button of document.querySelectorAll("[data-every]")) {
    button.addEventListener("click", () => fill(button.dataset.every));
  }
});
