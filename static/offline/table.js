// A game with its sheet and its names, as the templates know it from `scoring/table.py`.
import { isHand, leadersOf, scoreSheet } from "../engine/sheet.js";
import { toldApart } from "../setup/faces.js";
import { kit } from "./kit.js";
import { headingsOf, shortNames, tableNames } from "./names.js";
import { entryOf } from "./rows.js";
import { firstRules, playedOn } from "./steps.js";
import { clubOf } from "./store.js";

// A template tells nights apart as objects.
const nights = {};
export const nightOn = (date) => nights[date] || (nights[date] = { date });

function linesOf(game, scored) {
  let dealt = 0;
  return game.rows.map((kept, at) => {
    const { record } = kept,
      entry = entryOf(record),
      { note = "", dealer = null } = record;
    dealt += isHand(record) ? 1 : record.hands || 0;
    const row = { entry: { ...entry, options: entry.rules }, note };
    const line = { ...scored.lines[at], row, dealer, number: isHand(record) ? dealt : null };
    return [{ ...kept, entry, note, dealer, seats: [] }, line];
  });
}

function placesOf({ lowestWins }, { totals, outcome }) {
  const mark = (side) => [outcome?.winners.includes(side) ? 0 : 1, totals[side] * (lowestWins ? 1 : -1)];
  const isAhead = ([a, b], [c, d]) => a < c || (a === c && b < d);
  return totals.map((_total, side) => 1 + totals.filter((_it, other) => isAhead(mark(other), mark(side))).length);
}

// `kept` is the game in the store, which its waiting steps carry on.
export function tableOf(kept) {
  const played = playedOn(kept),
    first = firstRules(played);
  const scored = scoreSheet(first, played.rows.map(({ record }) => record), played.dealer);
  const ruleset = scored.rules || first,
    lines = linesOf(played, scored);
  const names = tableNames(played.players.map((each) => each?.name), ruleset.sides);
  const faces = toldApart(played.players, kit.colours).map((face, seat) => ({
    ...face,
    id: played.players[seat]?.id,
    name: names.seats[seat],
  }));
  const sideFaces = ruleset.sides.map((side) => side.map((seat) => faces[seat]));
  const [place, chosen] = played.dealsNext || [];
  const winners = scored.outcome?.winners || [];
  const sheet = {
    ...scored,
    ruleset,
    first_ruleset: first,
    lines: lines.map(([, line]) => line),
    over: Boolean(scored.outcome),
    winners,
    leaders: leadersOf(ruleset, scored),
    places: placesOf(ruleset, scored),
    played: lines.filter(([, line]) => line.counted && line.number).length,
    changes_rules: Boolean(scored.rules),
  };
  const game = {
    ...played,
    club_id: played.club,
    club: clubOf(played.club),
    seats: played.players.map((each) => each?.id || null),
    night: nightOn(played.date),
    set_aside: played.setAside,
  };
  return {
    ...{ game, sheet, ruleset, lines, names, faces, credited: names, side_faces: sideFaces },
    dealer: (place === lines.length ? chosen : played.nextDealer) ?? scored.dealer,
    winning_faces: winners.flatMap((side) => sideFaces[side]),
    names_in: () => names,
    sides_in: () => sideFaces,
  };
}

// For `table/pad.html`, as `pad_context` gives it.
export function padContext({ game, names, faces }, ruleset, entered = {}) {
  const { tables, declaration } = kit.games[game.kind],
    short = shortNames(names);
  const scripted = {
    ...{ id: game.id, kind: game.kind, options: ruleset.options, tables, declaration },
    ...{ layout: ruleset.layout, seats: names.seats, sides: names.sides, short, entered },
    headings: headingsOf(names, ruleset.sides),
    faces: faces.map(({ initial, colour }) => ({ initial, colour })),
  };
  return { pad: ruleset.layout, short, faces, entered, scripted };
}

// The sides from first to last.
export const rankingOf = ({ sheet, side_faces: sides, names }) =>
  sheet.totals
    .map((total, side) => {
      const won = sheet.winners.includes(side);
      return { place: sheet.places[side], faces: sides[side], name: names.sides[side], total, won };
    })
    .sort((one, other) => one.place - other.place);
