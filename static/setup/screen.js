// The set-up screen: the game and its size, and house rules at a tap.

import { ask } from "./options.js";
import { form, readForm } from "./seats.js";
import { showSeats, startSeats } from "./taps.js";

const panel = () => form.querySelector(`[data-rules=${form.elements.game.value}]`);
const option = (name) => panel().querySelector(`[name=${name}]`);
const textsOf = (chip) => Object.entries(JSON.parse(chip.dataset.set));
let size, chosenSize;

function showGame() {
  for (const each of form.querySelectorAll("[data-rules]")) {
    each.hidden = each.disabled = each !== panel();
  }
  const [fewest, most] = JSON.parse(panel().dataset.sizes);
  for (const each of size.options) each.disabled = each.value < fewest || each.value > most;
  size.value = Math.min(Math.max(chosenSize, fewest), most);
  size.disabled = fewest === most;
}

function offerDefault() {
  panel().querySelector("[data-when-named]").hidden = !option("rules_name").value.trim();
}

function showChosenSet() {
  const title = panel().querySelector("[data-set-name]");
  title.textContent = title.dataset.unnamed;
  for (const chip of panel().querySelectorAll("[data-set]")) {
    const chosen = textsOf(chip).every(([name, text]) => option(name).value === text);
    chip.setAttribute("aria-pressed", chosen);
    if (chosen && !("standard" in chip.dataset)) title.textContent = chip.textContent;
  }
}

function clicked({ target }) {
  if (!target.matches("[data-set]")) return;
  for (const [name, text] of textsOf(target)) {
    option(name).value = text;
    // As good as typed, so no suggestion replaces it.
    option(name).dispatchEvent(new Event("input", { bubbles: true }));
  }
  showChosenSet();
  ask();
}

function changed({ target }) {
  if (target === size) chosenSize = Number(size.value);
  if (target.name === "game") {
    showGame();
    offerDefault();
    ask();
  }
  showChosenSet();
  showSeats();
}

export function startSetup() {
  readForm();
  size = form.elements.players;
  chosenSize = Number(size.value);
  showGame();
  offerDefault();
  showChosenSet();
  startSeats();
  form.addEventListener("click", clicked);
  form.addEventListener("change", changed);
  form.addEventListener("input", offerDefault);
  form.addEventListener("remarked", showSeats);
}
