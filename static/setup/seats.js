// Who sits where. The plain form's fields hold it, so they are right if the scripts fail.

export let form, fields;
let players, dealer, totals;
// The server takes any blank name for a guest. These are the blanks that were meant so.
const guests = new Set();

export const all = (selector) => Array.from(form.querySelectorAll(selector));

export function readForm() {
  form = document.getElementById("setup");
  ({ players, dealer } = form.elements);
  [fields, totals] = [all("input[name^=seat-]"), all("[name^=total-]")];
  guests.clear();
}

export const size = () => Number(players.value);
export const seats = () => [...fields.keys()].slice(0, size());
export const nameAt = (seat) => fields[seat].value.normalize().replace(/\s+/g, " ").trim();
export const same = (one, other) => one.toLowerCase() === other.toLowerCase();
export const seatOf = (name) => seats().find((seat) => same(nameAt(seat), name));
export const isTaken = (seat) => Boolean(nameAt(seat)) || guests.has(seat);
export const firstFree = () => seats().find((seat) => !isTaken(seat));
export const dealing = () => Number(dealer.value);
export const isScored = () => totals.some((total) => !total.disabled && total.value);
export const onPaper = () => isScored() || Boolean(form.querySelector(".paper[open], .scores"));
export const isPaired = () => sides().length < size();
export const canSeat = (count) =>
  [...players.options].some((each) => Number(each.value) === count && !each.disabled);

const lot = (count) => Math.floor(Math.random() * count);
const alone = () => seats().map((seat) => [seat]);

function shuffled(items) {
  const hat = [...items];
  return items.map(() => hat.splice(lot(hat.length), 1)[0]);
}

export function sides() {
  const summary = form.querySelector("[data-rules]:not([disabled]) [data-sides]");
  const known = JSON.parse(summary.dataset.sides);
  // Until the server answers for a new size of table, everyone stands alone.
  return known.flat().length === size() ? known : alone();
}

// Free seats are left out of the game, unless it needs them: then guests sit there.
export function playing() {
  const taken = seats().filter(isTaken);
  return canSeat(taken.length) && !isPaired() && !onPaper() ? taken : seats();
}

// A blank name seats a guest, and null frees the seat.
export function put(seat, name) {
  for (const field of fields.slice(size())) if (name && same(field.value, name)) field.value = "";
  fields[seat].value = name || "";
  if (name === "") guests.add(seat);
  else guests.delete(seat);
}

export function deal(seat) {
  dealer.value = seat;
}

export const drawDealer = () => deal(playing()[lot(playing().length)]);

// `order` says who comes to each seat. They bring the deal, and a whole side brings its total.
function arrange(order) {
  const sitters = order.map((seat) => (isTaken(seat) ? nameAt(seat) : null));
  const scores = new Map(sides().map((side, index) => [String(side), totals[index].value]));
  sides().forEach((side, index) => {
    const from = String(side.map((seat) => order[seat]).sort());
    if (scores.has(from)) totals[index].value = scores.get(from);
  });
  deal(Math.max(order.indexOf(dealing()), 0));
  sitters.forEach((name, seat) => put(seat, name));
}

export function swap(one, other) {
  arrange(seats().map((seat) => ({ [one]: other, [other]: one })[seat] ?? seat));
}

// Once there are totals the sides stay whole. Until then the deal stays where it lies.
export function drawSeats() {
  keepOnly(playing());
  const [groups, order, dealt] = [isScored() ? sides() : alone(), [], dealing()];
  shuffled(groups).forEach((group, side) => {
    shuffled(group).forEach((from, at) => (order[groups[side][at]] = from));
  });
  arrange(order);
  if (!isScored()) deal(dealt);
}

function resize(count) {
  players.value = count;
  players.dispatchEvent(new Event("change", { bubbles: true }));
}

export function keepOnly(kept) {
  if (kept.length === size()) return;
  const gone = seats().filter((seat) => !kept.includes(seat));
  arrange([...kept, ...gone]);
  for (const seat of [...fields.keys()].slice(kept.length)) put(seat, null);
  resize(kept.length);
}

// A free seat, or else a new one, or else a guest's.
export function room() {
  if (firstFree() !== undefined) return firstFree();
  if (!canSeat(size() + 1)) return seatOf("");
  put(size(), null);
  resize(size() + 1);
  return size() - 1;
}

// A table that has shrunk loses its free seats before its players.
export function closeUp() {
  const every = [...fields.keys()];
  if (firstFree() !== undefined && every.slice(size()).some(isTaken)) {
    arrange([...every.filter(isTaken), ...every.filter((seat) => !isTaken(seat))]);
  }
  if (dealing() >= size()) deal(0);
}

// A table that comes laid, as for a rematch, has guests in its blank seats.
export function seatGuests() {
  if (seats().filter(nameAt).length < 2) return;
  for (const seat of seats()) if (!nameAt(seat)) put(seat, "");
}
