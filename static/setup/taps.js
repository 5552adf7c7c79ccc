// What a tap on a seat, a chip or the felt does.

import { isScripted } from "../core/start.js";
import { draw, readTable, whoDeals, words } from "./drawing.js";
import { likelyMeant, matching, readKnown } from "./known.js";
import * as table from "./seats.js";
import { all, fields, form } from "./seats.js";

const MOST_MATCHES = 12;
const isAway = (name) => table.seatOf(name) === undefined;
const mustType = () => !all("#regulars [data-player]").some((chip) => isAway(chip.dataset.player));

// What is in hand: a `picked` seat, perhaps for `typing` in, or the `lifted` dealer's button.
let hand = {};

function doubt() {
  for (const seat of table.seats()) {
    const typed = table.nameAt(seat);
    const meant = likelyMeant(typed).find(({ name }) => isAway(name));
    const settled = form.elements.new_names.value.split(/\r?\n/).some((name) => table.same(name, typed));
    if (meant && !settled && !(hand.typing && hand.picked === seat)) {
      return { seat, typed, known: meant.name };
    }
  }
}

export function showSeats() {
  table.closeUp();
  if (hand.picked >= table.size()) hand = {};
  const matches = hand.typing ? matching(table.nameAt(hand.picked)).slice(0, MOST_MATCHES) : [];
  draw({ ...hand, matches, doubt: doubt() });
}

// A name that has been typed keeps its seat, so the next player needs another.
function withSeat({ picked, typing }, use) {
  const seat = picked === undefined || (typing && table.nameAt(picked)) ? table.room() : picked;
  return seat === undefined ? { said: words.full } : use(seat);
}

// Each is given what was in hand, and returns what is now.
const acts = {
  pick({ picked, typing, lifted }, key) {
    const seat = Number(key.dataset.seat);
    if (lifted) return acts.deal({ picked: seat });
    if (picked === undefined || typing || !table.isTaken(picked)) {
      if (!table.isTaken(seat) && mustType()) return { picked: seat, typing: true };
      return picked === seat && !typing ? {} : { picked: seat };
    }
    table.swap(picked, seat);
  },
  seat(held, key) {
    const name = key.dataset.player;
    const from = table.seatOf(name);
    const chosen = held.typing ? key.closest("#matches") : held.picked !== undefined;
    if (!chosen && from === undefined) return withSeat(held, (seat) => table.put(seat, name));
    if (!chosen) return table.put(from, null);
    if (held.typing && from !== held.picked) table.put(held.picked, null);
    if (from !== undefined) table.swap(from, held.picked);
    table.put(held.picked, name);
  },
  type: (held) => withSeat(held, (picked) => ({ picked, typing: true })),
  guest: ({ picked }) => table.put(picked, ""),
  named({ picked }) {
    const next = table.seats().find((seat) => seat > picked && !table.isTaken(seat));
    table.put(picked, table.nameAt(picked));
    if (next !== undefined && mustType()) return { picked: next, typing: true };
  },
  empty: ({ picked }) => table.put(picked, null),
  remove: ({ picked }) => table.keepOnly(table.seats().filter((seat) => seat !== picked)),
  clear: () => fields.forEach((_, seat) => table.put(seat, null)),
  liftDealer: ({ lifted }) => ({ lifted: !lifted }),
  deal({ picked }) {
    table.deal(picked);
    return { said: whoDeals() };
  },
  drawDealer() {
    table.drawDealer();
    return { said: whoDeals() };
  },
  drawSeats() {
    table.drawSeats();
    return { said: words.drawn };
  },
  meant(held) {
    table.put(doubt().seat, doubt().known);
    return held;
  },
  isNew(held) {
    form.elements.new_names.value += `\n${doubt().typed}`;
    return held;
  },
};

function act(name, key) {
  // The server's question was about the seats as they were.
  form.querySelector("[data-asked]")?.remove();
  const { picked } = hand;
  hand = acts[name](hand, key) || {};
  showSeats();
  if (hand.typing) {
    fields[hand.picked].focus();
    fields[hand.picked].select();
  } else if (!key.offsetParent) {
    const next = doubt() ? form.querySelector("#near button") : all(".sitter")[picked || 0];
    next.focus({ preventScroll: true });
  }
}

// Enter after the first name must not start a game with three guests.
function pressed(event) {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  if (fields.includes(event.target)) act("named", event.target);
  else event.target.blur();
}

function sent(event) {
  if (!isScripted()) return;
  hand = {};
  if (doubt()) event.preventDefault();
  else table.keepOnly(table.playing());
  showSeats();
  if (doubt()) form.querySelector("#near button").focus();
}

export function startSeats() {
  readKnown();
  readTable();
  const inUse = (field) => field === document.activeElement || field.matches("[aria-invalid]");
  table.seatGuests();
  const first = mustType() ? table.firstFree() : undefined;
  const picked = table.seats().find((seat) => inUse(fields[seat])) ?? first;
  hand = { picked, typing: picked !== undefined };
  for (const field of fields) {
    field.placeholder = words.name;
    field.removeAttribute("list");
  }
  showSeats();
  form.closest(".frame").addEventListener("click", ({ target }) => {
    const key = target.closest("[data-act]");
    if (key) act(key.dataset.act, key);
  });
  form.addEventListener("input", showSeats);
  form.addEventListener("toggle", showSeats, true);
  form.addEventListener("keydown", pressed);
  form.addEventListener("submit", sent);
}
