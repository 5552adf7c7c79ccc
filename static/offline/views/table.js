// The table screen on the phone alone, with its menu and its story.
import { byId } from "../../table/keys.js";
import { note } from "../changes.js";
import { chartOf } from "../chart.js";
import { clubAt, roleIn } from "../club.js";
import { isPocket } from "../kit.js";
import { headingsOf, shortNames } from "../names.js";
import { onPhone, pathTo } from "../routes.js";
import { describe, houseRulePhrases, rulesSummary, scripts } from "../rules.js";
import { posts, redraw, views } from "../screen.js";
import { nextDealer } from "../steps.js";
import { gameOf, stepsOf } from "../store.js";
import { padContext, rankingOf, tableOf } from "../table.js";
import { _, number } from "../wording.js";
import { isEntering, startEntry } from "./entry.js";

const pageOf = ({ id }) => pathTo("table.page", { game_id: id });

// A view of a game that the phone has.
export const atTable = (view) => (args, fields) =>
  gameOf(args.game_id) && view(tableOf(gameOf(args.game_id)), args, fields);

function boastsOf(table) {
  const [first, second] = rankingOf(table),
    points = (second.total - first.total) * (table.ruleset.lowestWins ? 1 : -1);
  return points > 0 && !second.won ? [_("by %(points)d", { points })] : [];
}

function endingOf(table) {
  const { game, sheet } = table;
  if (game.deleted || !sheet.over) return null;
  return {
    ...{ table, me: game.club?.me, ranking: rankingOf(table), winners: table.winning_faces },
    ...{ boasts: boastsOf(table), chart: sheet.played > 1 && chartOf(table) },
  };
}

function preparationOf({ ruleset, names: { seats }, dealer }) {
  const named = (_all, place) => seats[(dealer + +place) % seats.length];
  return ruleset.preparation.map(([sentence, rule]) => [sentence.replace(/\{(\d)\}/g, named), rule]);
}

// For `table/live.html`, as `web/table/screen.py` gives it.
export function liveContext(table) {
  const { game, sheet, names, ruleset, lines } = table,
    club = clubAt(game.club_id);
  const fresh = !sheet.played && !sheet.over,
    [, last] = lines[lines.length - 1] || [],
    rematch = gameOf(game.rematch);
  return {
    ...{ table, game, sheet, names, lines, faces: table.faces, scorer: club?.scorer, g: roleIn(club) },
    headings: headingsOf(names, ruleset.sides),
    short_names: () => ({ ...names, seats: shortNames(names) }),
    my_seat: club?.me ? game.seats.indexOf(club.me) : null,
    cheer: last?.counted && scripts[game.kind].cheerOf?.(ruleset, last, names),
    state: {
      closed: sheet.over || game.deleted,
      // In a tournament the desk decides what is played next.
      rematch: game.event || (rematch && !rematch.deleted && onPhone(pageOf(rematch))),
    },
    preparation: fresh ? preparationOf(table) : [],
    house_rules: fresh ? houseRulePhrases(ruleset) : [],
    ending: endingOf(table),
  };
}

// Its own page takes over once it has everything, or has a question to ask. A dealer who was chosen
// here goes to the club only with the hand.
function onceSent(id) {
  const game = gameOf(id),
    { dealer, game: played } = tableOf(game);
  const waits = stepsOf(game.id).length ? game.held !== "" : dealer !== nextDealer(played);
  return !game.unstarted && !waits && !isEntering() && pageOf(game);
}

views["table.page"] = atTable((table, { game_id: id }) => ({
  template: "table/page.html",
  context: { ...liveContext(table), ...padContext(table, table.ruleset) },
  club: table.game.club_id,
  handsBack: () => onceSent(id),
  ready: () => startEntry(table, (changed) => redraw("live", "table/live.html", liveContext(changed))),
}));
views["table.scoreboard"] = Object.assign(({ game_id: id }) => pageOf({ id }), { offers: () => false });

views["table.menu"] = atTable((table) => ({
  template: "table/menu.html",
  context: { table, game: table.game, g: roleIn(clubAt(table.game.club_id)), form: [] },
  club: table.game.club_id,
  ready: () => !isOnlyHere(table.game) && byId("ending-it")?.remove(),
}));

posts["table.dealer"] = atTable(({ game }, _args, { dealer }) => {
  note(game.id, { dealsNext: [game.rows.length, +dealer] });
  return pageOf(game);
});

// A game that the club has is the club's to put away.
export const isOnlyHere = (game) => isPocket || Boolean(game.unstarted);

const putting = (facts, onward) =>
  atTable(({ game }) => {
    if (!isOnlyHere(game)) return null;
    note(game.id, facts);
    return onward(game);
  });

posts["table.set_aside"] = putting({ setAside: true }, (game) => pathTo("tonight.page", game));
posts["table.delete_game"] = putting({ deleted: true }, pageOf);
posts["table.restore_game"] = putting({ deleted: false }, pageOf);

function toldRows({ lines, names, faces, ruleset, game }) {
  return lines.map(([stored, line]) => {
    const played = line.number && !stored.entry.points;
    const columns = played && scripts[game.kind].bySide?.(ruleset, stored.entry, names);
    return { stored, line, names, faces, columns, what: !line.number && describe(ruleset, line.row.entry) };
  });
}

views["story.page"] = atTable((table) => {
  const { game, sheet, names, ruleset } = table,
    short = headingsOf(names, ruleset.sides);
  const context = {
    ...{ table, game, back: onPhone(pageOf(game)), g: roleIn(clubAt(game.club_id)), me: game.club?.me },
    finishes: rankingOf(table).map((rank) => ({ ...rank, total: number(rank.total) })),
    boasts: sheet.over ? boastsOf(table) : [],
    rules: rulesSummary(sheet.first_ruleset),
    chart: sheet.played > 0 && chartOf(table),
    headings: table.side_faces.map((faces, side) => [faces, names.sides[side], short[side]]),
    rows: toldRows(table),
  };
  return { template: "nights/story/page.html", context, club: game.club_id };
});
