// Shows a draft on the Hearts pad's keys, and asks for what it still lacks.
import { sum } from "../../engine/sheet.js";
import { game } from "../../table/game.js";
import { all, ask, byId, fill, keys, press, put, showOnly, shown } from "../../table/keys.js";

export let words;
export const readWords = () => (words = JSON.parse(all(".seats")[0].dataset.words));
export const has = (value) => value !== null && value !== undefined;

export function nudge() {
  for (const row of all(".seats, .shooters")) {
    row.classList.add("nudge");
    row.onanimationend = () => row.classList.remove("nudge");
  }
}

function question(rules, draft, { counts, points, gap }) {
  const pad = game.layout;
  if (draft.picking) return [words.shooter];
  if (draft.doubted) return [words.doubted];
  const { byPoints } = draft,
    at = byPoints ? draft.side : draft.seat,
    spots = !byPoints && pad.spots.length;
  const left = byPoints ? rules.handTotal - sum(points) : rules.hearts - sum(counts);
  const aside = gap && left ? fill(words[left > 0 ? "left" : "over"], { n: Math.abs(left) }) : "";
  const [entered, values] = byPoints ? [draft.points, points] : [draft.counts, counts];
  // A seat is asked about while its figure is open, and again if it is tapped.
  const name = (byPoints ? game.headings : game.short)[at];
  if (has(at) && (spots ? left : has(entered[at]) || !has(values[at])))
    return [fill(words[byPoints ? "askPoints" : "askHearts"], { name }), aside];
  const card = !byPoints && [draft.asked, ...pad.asked].find((it) => it && !has(draft.cards[it]));
  if (card && !left) return [fill(words.askCard, { card: pad.faces[card] })];
  if (gap) return [words.recount, aside];
  // The last figure follows from the others, so hearing it called checks them all.
  if (has(at) && !spots) return [fill(words.should, { name, n: shown(values[at]) })];
  return [byId("details") ? words.correct : words.right];
}

function drawSeats(action, current, entered, values, unit, view) {
  const pad = game.layout;
  const idle = !values.some((value, at) => value || has(entered[at]));
  const receivers = values.length === game.seats.length && idle && pad.receivers[view.pass];
  keys(action).forEach((key, at) => {
    const known = has(values[at]) && !receivers,
      suggested = !has(entered[at]) && has(values[at]) && !(unit && pad.spots.length);
    key.setAttribute("aria-current", at === current);
    key.classList.toggle("suggested", suggested && at !== current);
    const [hint, figure, sign] = key.lastChild.children;
    put(hint, receivers ? `→ ${game.short[receivers[at]]}` : suggested ? "= " : "");
    put(figure, known ? shown(values[at]) : "");
    put(sign, receivers ? "" : unit || (known ? "" : "…"));
    sign.classList.toggle("open", !known);
  });
}

// With two seats to go, each key also shows what it leaves for the other, who may call first.
function drawCounts(rules, { counts, seat }) {
  const others = [...counts.keys()].filter((each) => each !== seat && !has(counts[each])),
    left = rules.hearts - sum(counts.filter((_, each) => each !== seat));
  const other = has(seat) && others.length === 1 && game.faces[others[0]];
  for (const key of keys("count")) {
    const rest = key.lastChild;
    press(key, counts[seat] === +key.value);
    key.classList.toggle("beyond", has(seat) && !has(counts[seat]) && +key.value > left);
    rest.hidden = !other || +key.value > left;
    if (rest.hidden) continue;
    rest.firstChild.className = `disc c${other.colour}`;
    rest.firstChild.dataset.initial = other.initial;
    rest.dataset.count = left - key.value;
  }
}

function drawCards({ cards, seat, asked }) {
  for (const key of keys("take")) press(key, cards[key.value.slice(0, 2)] === +key.value[2]);
  for (const key of [...keys("ask"), ...keys("spot")]) {
    const taker = game.faces[cards[key.value]];
    put(key.lastChild, taker ? taker.initial : "");
    key.className = taker ? `taken c${taker.colour}` : "";
  }
  for (const key of keys("spot")) press(key, has(seat) && cards[key.value] === seat);
  for (const key of keys("ask")) key.setAttribute("aria-current", key.value === asked);
  const askedKey = keys("ask").find((key) => key.value === asked);
  for (const key of keys("give")) {
    put(key.firstChild, askedKey ? game.layout.faces[asked] : "");
    key.firstChild.className = askedKey ? askedKey.firstChild.className : "";
    key.disabled = !askedKey;
  }
}

export function drawKeys(rules, draft, view, reading) {
  const { gap, moon, counts, points, scoresBy } = reading,
    { doubted, picking, byPoints } = draft,
    pad = game.layout;
  const choice = moon && rules.ways.length > 1 && !picking;
  showOnly({
    cards: !byPoints,
    counts: !byPoints && !picking,
    sides: byPoints && !picking,
    points: byPoints && !picking && !doubted,
    doubted,
    shooter: picking,
    moon,
    choice,
    save: !choice && !doubted,
    plain: !choice && !doubted && !(moon && pad.sun),
  });
  ask(...question(rules, draft, reading));
  drawSeats("seat", draft.seat, pad.spots.length ? [] : draft.counts, counts, "♥", view);
  const typed = points.map((each, at) => (draft.points[at] === "-" ? "-" : each));
  drawSeats("side", draft.side, draft.points, typed, "", view);
  drawCounts(rules, draft);
  drawCards(draft);
  for (const [action, on] of Object.entries({ moon: picking, mode: byPoints, sun: draft.sun }))
    for (const key of keys(action)) press(key, on);
  for (const key of keys("save")) {
    const between = rules.players > 4 || choice ? "·" : " · ";
    key.classList.toggle("early", Boolean(gap));
    put(key.lastChild, gap ? "" : scoresBy(key.value).map(shown).join(between));
    if (!key.value) put(key.firstChild, key.dataset[moon ? "moon" : "plain"]);
  }
}
