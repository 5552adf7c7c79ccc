// The game that this page is about: its names, its scorer and the rest of its own scripts.
import { changeable } from "../engine/sheet.js";

export let game;

// Without the server, one page draws game after game.
export function readGame() {
  game = JSON.parse(document.querySelector("[data-game]")?.dataset.game || null);
}
readGame();

export const load = (name) => import(`../games/${game.kind}/${name}.js`);

export async function loadRules() {
  const { setUp } = await load("score");
  return changeable(setUp, game.tables, game.seats.length, game.options);
}

// From the fields of the entry form to a row of the game record. A blank is null.
export function rowOf(fields) {
  const row = {};
  for (const [name, text] of Object.entries(fields)) {
    const value = text === "" ? null : isNaN(text) ? text : +text;
    const [list, at] = name.split("-");
    if (at) (row[list] = row[list] || [])[at] = value;
    else if (/^[2-9A-Z][CDHS]$/.test(name)) row.cards = { ...row.cards, [name]: value };
    else row[name] = value;
  }
  return row;
}

// What a pad is told of the hand that comes after a sheet.
export function comingHand(rules, sheet, declared) {
  const { dealer, hands, lines } = sheet;
  const pass = rules.passing(hands);
  return { sheet, dealer, pass, hand: hands + 1, declared: lines.length ? null : declared };
}
