// The Hearts pad. A draft is what has been tapped, and `pad` says which keys there are.
import { range, sum } from "../../engine/sheet.js";
import { game, rowOf } from "../../table/game.js";
import { byId, fill, recall, remember, shown } from "../../table/keys.js";
import { drawKeys, has, nudge, readWords, words } from "./keys.js";

export function createPad(rules) {
  readWords();
  const pad = game.layout,
    seats = range(rules.players),
    { named, loose, handTotal } = rules;
  const moonScores = ({ sheet }) =>
    seats.flatMap(rules.moons).map((moon) => rules.score(moon, sheet.totals).points);
  const blanks = (list) => list.map(() => null);
  const firstBlank = (values, from) =>
    [...values.keys()].map((step) => (from + step) % values.length).find((at) => !has(values[at]));

  const start = () => ({
    byPoints: Boolean(recall("points")),
    counts: blanks(seats),
    cards: {},
    seat: 0,
    asked: pad.asked[0],
    points: blanks(rules.sides),
    side: 0,
  });

  function suggest(values, total, closesEarly) {
    const left = total - sum(values);
    const open = values.filter((value) => !has(value)).length;
    const guess = closesEarly && left <= 0 ? 0 : open === 1 ? left : null;
    return values.map((value) => (has(value) ? value : guess));
  }

  function countsOf(draft) {
    if (!pad.spots.length) return suggest(draft.counts, rules.hearts, true);
    return seats.map((seat) => pad.spots.filter((card) => draft.cards[card] === seat).length);
  }

  function pointsOf(draft, view) {
    const typed = draft.points.map((each) => (has(each) ? parseInt(each, 10) || 0 : null));
    const fitting = moonScores(view).find((moon) =>
      typed.every((each, at) => !has(each) || each === moon[at]),
    );
    return fitting && sum(typed) > handTotal ? fitting : suggest(typed, handTotal, !rules.bonus);
  }

  function shoot(draft, shooter) {
    draft.counts = seats.map((seat) => (seat === shooter ? rules.hearts : 0));
    for (const card of named) if (card !== loose) draft.cards[card] = shooter;
    return Object.assign(draft, { byPoints: false, picking: false, seat: null, asked: loose });
  }

  // Who has every point, where that is a moon written the wrong way or else the table's ruling.
  function takerOfAll(draft, view) {
    if (!draft.byPoints || !rules.ways.length || rules.bonus) return null;
    const scores = pointsOf(draft, view),
      seat = scores.indexOf(handTotal);
    return seat >= 0 && scores.filter(Boolean).length === 1 ? seat : null;
  }

  function readPoints(draft, view) {
    const scores = pointsOf(draft, view).map((each) => each || 0);
    const fields = Object.fromEntries(scores.map((each, side) => [`points-${side}`, each]));
    const fits = sum(scores) === handTotal || moonScores(view).map(String).includes(`${scores}`);
    return { fields, scores, gap: fits ? "" : fill(words.points, { n: shown(sum(scores)) }) };
  }

  // `gap` says what keeps the hand from being whole, and `way` is the shooter's choice.
  function read(draft, view, way) {
    const taker = takerOfAll(draft, view);
    if (has(taker)) return read(shoot({ cards: {} }, taker), view, way);
    if (draft.byPoints) return readPoints(draft, view);
    const fields = {};
    countsOf(draft).forEach((count, seat) => (fields[`hearts-${seat}`] = has(count) ? count : ""));
    for (const card of named) if (has(draft.cards[card])) fields[card] = draft.cards[card];
    const fault = rules.faultInCards(rowOf(fields));
    if (fault) {
      const { card, seat, ...figures } = fault.figures,
        said = { ...figures, card: pad.faces[card], name: game.seats[seat] };
      return { fields, gap: fill(words[fault.kind] || words.hearts, said) };
    }
    const moon = has(rules.shooter(rowOf(fields)));
    if (moon && way && rules.ways.length > 1) fields.moon = way;
    if (moon && draft.sun) fields.sun = 1;
    return { fields, moon, scores: rules.score(rowOf(fields), view.sheet.totals).points };
  }

  // Whether the shooter may have taken every trick.
  function maySun(draft, view) {
    const { fields, moon } = read(draft, view, rules.ways[0]);
    return moon && !rules.faultIn(rowOf({ ...fields, sun: 1 }));
  }

  function answer(draft, list, cursor, value) {
    if (!has(draft[cursor])) return nudge();
    draft[list][draft[cursor]] = value;
    draft[cursor] = firstBlank(draft[list], draft[cursor]);
  }

  function type(draft, edit) {
    if (!has(draft.side)) return nudge();
    draft.points[draft.side] =
      edit(draft.typing ? draft.points[draft.side] || "" : "").slice(0, 5) || null;
    draft.typing = true;
  }

  const taps = {
    seat: (draft, seat) => (draft.picking ? shoot(draft, +seat) : (draft.seat = +seat)),
    side: (draft, side) => Object.assign(draft, { side: +side, typing: false }),
    count: (draft, count) => answer(draft, "counts", "seat", +count),
    points: (draft, points) => answer(draft, "points", "side", points),
    digit: (draft, digit) => type(draft, (text) => text.replace(/^0/, "") + digit),
    minus: (draft) => type(draft, (text) => (text[0] === "-" ? text.slice(1) : `-${text}`)),
    erase: (draft) => type(draft, (text) => text.slice(0, -1)),
    onward(draft) {
      if (has(draft.side)) answer(draft, "points", "side", draft.points[draft.side] || "0");
      draft.typing = false;
    },
    take(draft, key) {
      const seat = +key[2];
      draft.cards[key.slice(0, 2)] = seat;
      // Whoever calls a card calls their hearts with it. For the last two the keys show both counts.
      const uncounted = seats.filter((each) => !has(countsOf(draft)[each]));
      if (uncounted.length > 2 && uncounted.includes(seat)) draft.seat = seat;
    },
    ask: (draft, card) => (draft.asked = card),
    give(draft, seat) {
      if (draft.asked) draft.cards[draft.asked] = +seat;
      draft.asked = pad.asked.find((card) => !has(draft.cards[card]));
    },
    spot(draft, card) {
      if (!has(draft.seat)) return nudge();
      draft.cards[card] = draft.cards[card] === draft.seat ? undefined : draft.seat;
    },
    rest(draft) {
      for (const card of pad.spots) if (!has(draft.cards[card])) taps.spot(draft, card);
    },
    moon: (draft) => (draft.picking = !draft.picking),
    shoot: (draft, seat) => shoot(draft, +seat),
    sun(draft, _, view) {
      if (loose) draft.cards[loose] = rules.shooter(rowOf(read(draft, view).fields));
      draft.sun = !draft.sun;
    },
    mode(draft) {
      Object.assign(draft, { byPoints: !draft.byPoints, picking: false });
      if (byId("entry")) remember("points", draft.byPoints);
    },
  };

  function tap(draft, action, value, view) {
    const taker = takerOfAll(draft, view);
    draft.doubted = action === "save" && has(taker);
    if (draft.doubted) return { shifts: true };
    if (action === "ruling") {
      const { fields } = readPoints(draft, view);
      return { save: { fields: { ...fields, note: words.ruling, ruled: 1 } } };
    }
    if (action === "shot") {
      shoot(draft, taker);
      return rules.ways.length > 1 || pad.sun ? { shifts: true } : { save: read(draft, view) };
    }
    if (action === "save")
      return isBlank(draft) || draft.picking ? nudge() : { save: read(draft, view, value) };
    taps[action](draft, value, view);
    if (draft.sun && !maySun(draft, view)) draft.sun = false;
    return { shifts: action === "shoot" };
  }

  const isBlank = (draft) =>
    ![...draft.counts, ...draft.points, ...Object.values(draft.cards)].some(has) &&
    !draft.picking &&
    !draft.seat &&
    !draft.side &&
    draft.asked === pad.asked[0];

  function draw(draft, view) {
    const reading = has(takerOfAll(draft, view)) ? readPoints(draft, view) : read(draft, view);
    const scoresBy = (way) => (way && reading.moon ? read(draft, view, way) : reading).scores;
    const figures = { counts: countsOf(draft), points: pointsOf(draft, view), scoresBy };
    drawKeys(rules, draft, view, { ...reading, ...figures });
  }

  function fromFields(fields) {
    const draft = start(),
      number = (name) => (/^\d+$/.test(fields[name]) ? +fields[name] : null);
    draft.byPoints = "points-0" in fields;
    draft.counts = seats.map((seat) => number(`hearts-${seat}`));
    draft.points = rules.sides.map((_, side) => fields[`points-${side}`] || null);
    for (const card of named) if (seats.includes(number(card))) draft.cards[card] = number(card);
    const [seat, side] = [draft.counts, draft.points].map((values) => firstBlank(values, 0));
    return Object.assign(draft, { sun: fields.sun === "1", seat, side });
  }

  // A pair's points go only where the pair is still together.
  function reseat(draft, to) {
    const counts = seats.map((seat) => draft.counts[to.indexOf(seat)]);
    const points = rules.sides.map((side) => {
      const was = rules.sides.findIndex((old) => old.every((seat) => side.includes(to[seat])));
      return was < 0 ? null : draft.points[was];
    });
    const cards = Object.fromEntries(Object.entries(draft.cards).map(([card, at]) => [card, to[at]]));
    const [seat, side] = [counts, points].map((values) => firstBlank(values, 0));
    return { ...draft, counts, points, cards, seat, side, typing: false };
  }

  return { start, isBlank, tap, draw, read, fromFields, reseat };
}
