// Draws the table, the chips and the words round them, from the seats and from what is in hand.

import { initialOf, sittersCalled, toldApart } from "./faces.js";
import { known } from "./known.js";
import * as table from "./seats.js";

const { all } = table;
const part = (id) => document.getElementById(id);
const fill = (text, value) => text.replace("{}", () => value);

export let words;
let seating, puck, start, startWords;

export function readTable() {
  [seating, puck, start] = [all(".seating")[0], all(".puck")[0], part("start")];
  [words, startWords] = [JSON.parse(seating.dataset.words), start?.textContent];
}

function paint(disc, { colour, initial }) {
  disc.className = `disc c${colour}`;
  disc.dataset.initial = initial;
}

// By seat. A seat that will be left out of the game has none.
function faces() {
  const playing = table.playing();
  const bySeat = [];
  const colours = Number(seating.dataset.colours);
  toldApart(sittersCalled(playing.map(table.nameAt), known, colours), colours).forEach((face, at) => {
    bySeat[playing[at]] = { ...face, name: face.name || fill(words.guest, at + 1) };
  });
  return bySeat;
}

export function whoDeals() {
  const dealer = faces()[table.dealing()] || faces().find(Boolean);
  return fill(words.deals[Number(table.onPaper())], dealer.name);
}

function drawPlaces(shown, { picked, typing, lifted }) {
  seating.dataset.size = table.size();
  seating.classList.toggle("paired", table.isPaired() && (picked === undefined || Boolean(typing)));
  all(".place").forEach((place, seat) => {
    const sitter = place.querySelector(".sitter");
    const [vacant, disc, name] = sitter.children;
    const face = table.isTaken(seat) && shown[seat];
    const next = seat === (picked ?? table.firstFree());
    place.hidden = seat >= table.size();
    vacant.hidden = Boolean(face);
    disc.hidden = !face;
    if (face) paint(disc, face);
    name.textContent = face ? face.name : next ? words.free : "";
    sitter.classList.toggle("next", next && !face);
    sitter.setAttribute("aria-pressed", seat === picked);
    sitter.setAttribute("aria-label", `${fill(words.seat, seat + 1)}: ${face.name || words.free}`);
    if (puck && seat === table.dealing() && puck.parentNode !== place) place.append(puck);
  });
  puck?.setAttribute("aria-label", whoDeals());
  puck?.setAttribute("aria-pressed", Boolean(lifted));
}

function drawKeys({ picked, typing, lifted }) {
  const held = picked !== undefined && !typing;
  const offered = {
    clear: table.seats().some(table.isTaken),
    drawSeats: !held && !lifted && words.draw[Number(table.isPaired() && !table.isScored())],
    drawDealer: lifted,
    deal: held && table.isTaken(picked) && words.deal[Number(table.onPaper())],
    empty: held && table.isTaken(picked),
    guest: held && !table.isTaken(picked),
    remove: held && !table.isTaken(picked) && table.canSeat(table.size() - 1),
  };
  for (const [act, label] of Object.entries(offered)) {
    const key = document.querySelector(`[data-act=${act}]`);
    if (key) key.hidden = !label;
    if (key && label?.length) key.lastElementChild.textContent = label;
  }
  const count = table.playing().length;
  if (start) start.textContent = count < table.size() ? fill(words.startWith, count) : startWords;
}

function chipFor(player) {
  const chip = part("match").content.firstElementChild.cloneNode(true);
  paint(chip.firstElementChild, { ...player, initial: initialOf(player.name) });
  chip.dataset.player = chip.lastElementChild.textContent = player.name;
  return chip;
}

function drawPlayers({ picked, typing, matches }) {
  all("[data-name]").forEach((row, seat) => {
    row.hidden = seat >= table.size();
    row.classList.toggle("open", Boolean(typing) && seat === picked);
  });
  // A chip that was replaced between touch and release would lose its tap.
  const listed = JSON.stringify(matches);
  if (part("matches").dataset.listed !== listed) {
    part("matches").dataset.listed = listed;
    part("matches").textContent = "";
    part("matches").append(...matches.map(chipFor));
  }
  part("matches").hidden = !matches.length;
  part("regulars").hidden = matches.length > 0 || (typing && !all("#regulars [data-player]").length);
  for (const chip of all("[data-player]")) {
    chip.setAttribute("aria-pressed", table.seatOf(chip.dataset.player) !== undefined);
  }
}

function drawDoubt(doubt) {
  const near = part("near");
  near.hidden = !doubt;
  if (!doubt || near.dataset.about === JSON.stringify(doubt)) return;
  near.dataset.about = JSON.stringify(doubt);
  near.textContent = "";
  near.append(part("near-name").content.cloneNode(true));
  for (const each of near.querySelectorAll("b, button")) {
    each.textContent = each.textContent.replace(/\{(\w+)\}/, (_, name) => doubt[name]);
  }
  near.scrollIntoView({ block: "nearest" });
}

function sideNames(shown) {
  return table.sides().map((side, index, sides) => {
    const usAndThem = side.length === 2 && sides.length === 2 && !side.some(table.nameAt);
    return usAndThem ? words.guestPairs[index] : side.map((seat) => shown[seat]?.name).join(" & ");
  });
}

function hint({ picked, typing, lifted, said }) {
  if (lifted) return words.placeDealer;
  return picked !== undefined && !typing && table.isTaken(picked) ? words.swap : said;
}

export function draw(hand) {
  const shown = faces();
  const sides = sideNames(shown);
  drawPlaces(shown, hand);
  drawKeys(hand);
  drawPlayers(hand);
  all("[data-total]").forEach((total, side) => {
    total.hidden = total.querySelector("input").disabled = side >= sides.length;
    if (!total.hidden) total.querySelector("small").textContent = sides[side];
  });
  const said = hint(hand) || (table.isPaired() ? sides.join(` ${words.against} `) : "");
  if (part("said").textContent !== said) part("said").textContent = said;
  drawDoubt(hand.doubt);
}
