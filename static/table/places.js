// Where this phone's hands stand among those that the server has, so that none is counted twice.
import { addRow, faultIn } from "../engine/sheet.js";
import { game, rowOf } from "./game.js";
import { changed } from "./keys.js";
import * as outbox from "./outbox.js";

const REST = 20000;

// Whether a hand's fields fit what the server has as declared. An optional one may be left out.
export function agrees(fields, declared) {
  if (!fields || !declared) return false;
  const row = rowOf(fields),
    spelt = (value) => `${value === true ? 1 : value}`;
  return game.declaration.fields.every((name) =>
    name in row && name in declared
      ? spelt(row[name]) === spelt(declared[name])
      : name in row === name in declared || game.declaration.optional.includes(name),
  );
}

// The sheet after a hand. One that is refused, or will be, scores nothing.
export function played(rules, sheet, { fields, story, refusal }) {
  const row = rowOf(fields);
  const legal = refusal || faultIn(rules, sheet, row) ? { points: sheet.totals.map(() => 0) } : row;
  return addRow(rules, sheet, { ...legal, story });
}

export function isSame(rules, sheet, hand, saved) {
  const { scores } = played(rules, sheet, hand).lines.pop();
  return `${scores}` === `${saved.scores}` && (!saved.declared || agrees(hand.fields, saved.declared));
}

// Such a hand's figures would be shown under other people's names.
const isReseated = ({ entry: { seats = [] } = {} }, now) =>
  seats.some((name, seat) => now.seats.includes(name) && now.seats[seat] !== name);

// An entry begun before the players changed places, with each figure under its player's name.
// A guest is called after the seat, and so takes one that is left over.
export function seatedAsHere(entry, pad, seated) {
  if (!entry || !pad.reseat || !isReseated({ entry }, game)) return entry;
  const spare = [...game.seats.keys()].filter((seat) => !entry.seats.includes(game.seats[seat]));
  const to = entry.seats.map((name) =>
    game.seats.includes(name) ? game.seats.indexOf(name) : spare.shift(),
  );
  return {
    ...entry,
    ticket: { ...entry.ticket, seated },
    seats: game.seats,
    dealer: to[entry.dealer],
    draft: pad.reseat(entry.draft, to),
    sentCall: null,
    asked: null,
  };
}

// As on the server: after the hands that stood when the entry began, and after the one before it.
function placeOf(saved, ticket, earliest) {
  const own = saved.findIndex(({ id }) => id === ticket.id),
    answered = outbox.lastAnswered();
  const follows = answered.key === ticket.after ? answered.version : 0;
  const before = saved.findIndex(({ added }) => added === follows);
  const version = Math.max(ticket.version, before < 0 ? follows : 0);
  const stood = saved.map(({ added }) => added <= version).lastIndexOf(true);
  return own >= 0 ? own : Math.max(stood + 1, before + 1, earliest);
}

// `sheet` is the server's, carried on by the waiting hands that it has nothing in place of.
// `rivalled` are the others, where they differ. `ahead` are the saved hands from the entry's place on.
export function standing(rules, state, waiting, entry) {
  const saved = state.hands,
    answered = outbox.lastAnswered();
  const own = [...answered.ids, ...waiting.map(({ ticket }) => ticket.id)];
  const rivalled = [];
  let sheet = state.sheet,
    place = -1,
    entryPlace;
  waiting.forEach((hand, at) => {
    const { ticket, key } = hand,
      previous = waiting[at - 1] || (answered.key === ticket.after && answered);
    // Only a person can tell whether a restored sheet has it, so it doesn't count until then.
    if (outbox.isBygone(ticket, state))
      return saved.some(({ id }) => id === ticket.id) || rivalled.push({ key });
    place = placeOf(saved, ticket, place + 1);
    if (entry && entry.ticket.key === key) entryPlace = place;
    // Another phone may have saved it out of turn, unless it only repeats the hand before it.
    const repeats = JSON.stringify(previous.fields) === JSON.stringify(hand.fields);
    const others = saved.filter(({ id, added }) => added > ticket.version && !own.includes(id));
    const isIt = (each) => each && (each.id === ticket.id || isSame(rules, sheet, hand, each));
    if (isIt(saved[place]) || (!repeats && others.some(isIt))) return;
    if (saved[place]) rivalled.push({ key, number: saved[place].number });
    else sheet = played(rules, sheet, isReseated(hand, state) ? { ...hand, refusal: true } : hand);
  });
  if (entry && entryPlace === undefined) entryPlace = placeOf(saved, entry.ticket, place + 1);
  return { sheet, rivalled, ahead: entry && !outbox.isBygone(entry.ticket, state) ? saved.slice(entryPlace) : [] };
}

// Whether an entry that the table has played past is let go, so that a stray tap holds nobody back.
// Notes on the entry when that first shows, which its next tap forgets.
export function isLeftBehind(entry, { ahead, sheet }, rules, pad, view) {
  const [rival] = ahead,
    { draft } = entry;
  if (!rival || entry.asked) return false;
  const blank = pad.isBlank(draft),
    hand = pad.read(draft, view);
  if (blank && agrees(hand.fields, rival.declared)) return true;
  const whole = !hand.gap && !faultIn(rules, { ...sheet, dealer: entry.dealer }, rowOf(hand.fields));
  if (whole && !isSame(rules, sheet, hand, rival)) return false;

  if (!entry.noticed) {
    entry.noticed = { at: Date.now(), behind: ahead.length };
    setTimeout(changed, REST);
  }
  const playedOn = ahead.length > entry.noticed.behind,
    slept = ahead.length > 1 && Date.now() - entry.tappedAt >= REST;
  const slight = whole || entry.taps <= 1 || (blank && entry.stored);
  return playedOn || slept || (slight && Date.now() - entry.noticed.at >= REST);
}
