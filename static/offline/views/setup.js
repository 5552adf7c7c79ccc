// Setting up a game on the phone alone.
import { scoreSheet } from "../../engine/sheet.js";
import { sittersCalled } from "../../setup/faces.js";
import { followRemarks } from "../../setup/options.js";
import { startSetup } from "../../setup/screen.js";
import { all, byId } from "../../table/keys.js";
import { start } from "../changes.js";
import { clubAt } from "../club.js";
import { line, refuse, wholeNumber } from "../forms.js";
import { kit } from "../kit.js";
import { pathTo } from "../routes.js";
import { part, posts, views } from "../screen.js";
import { gameOf, gamesOf } from "../store.js";
import { tableOf } from "../table.js";
import { _ } from "../wording.js";
import { nearestSize, optionsForm, textsOf } from "./options.js";
import { setupContext, setupForm } from "./setup-form.js";

function showEffect({ target: box }) {
  const texts = Object.fromEntries(new FormData(byId("setup")));
  const form = optionsForm(texts.game, nearestSize(texts.game, texts.players), texts);
  for (const each of all("[id]", part("setup/effect.html", { form }))) byId(each.id)?.replaceWith(each);
  followRemarks(box);
}

const screenOf = (club, form) => ({
  template: "setup/page.html",
  context: setupContext(club, form),
  ready() {
    byId("setup").addEventListener("ask", showEffect);
    startSetup();
  },
});

function rematchTexts({ game, ruleset }) {
  const seats = game.players.map((player, seat) => [`seat-${seat}`, player?.name]);
  return {
    ...{ ...textsOf(ruleset.options), ...Object.fromEntries(seats) },
    ...{ game: game.kind, rules_for: game.kind, rematch: game.id, players: seats.length },
    dealer: (game.dealer + 1) % seats.length,
  };
}

views["setup.page"] = ({ club_id: id, rematch, game: asked }) => {
  const club = clubAt(id),
    before = gameOf(rematch);
  if (!club?.scorer) return null;
  const last = gamesOf(club.id).filter(({ kind }) => !kit.games[asked] || kind === asked).pop();
  const game = last?.kind || (kit.games[asked] ? asked : Object.keys(kit.games)[0]);
  const texts = before ? rematchTexts(tableOf(before)) : { game, players: last?.players.length };
  return screenOf(club, setupForm(club, texts));
};

function namesIn(form) {
  const seats = form.seats.slice(0, form.options.players),
    names = seats.map((seat) => line(seat, kit.limits.NAME_LENGTH));
  names.forEach((name, seat) => {
    if (name && names.slice(0, seat).some((other) => other.toLowerCase() === name.toLowerCase()))
      refuse(seats[seat], _("%(name)s is in two seats. If they are two people, add an initial.", { name }));
  });
  return names;
}

function paperIn(form) {
  const { ruleset } = form.options,
    { target, max_hands: limit } = ruleset;
  const adjust = ruleset.sides.map((_side, at) => wholeNumber(form.totals[at]) || 0),
    hands = wholeNumber(form.paper_hands, [0, kit.limits.PAPER_HANDS]);
  if (!hands && !adjust.some(Boolean)) return null;
  const paper = { adjust, ...(hands && { hands }), note: _("Totals from paper") },
    highest = Math.max(...adjust);
  if (hands === null && !form.refused && (limit || ruleset.passing(0) !== ruleset.passing(1)))
    refuse(form.paper_hands, _("How many hands were played on paper? Write 0 if these are starting points."));
  else if (scoreSheet(ruleset, [paper]).outcome && highest >= target)
    refuse(form.totals[adjust.indexOf(highest)], _("With those totals the game is already over: it is played to %(target)d.", { target }));
  else if (scoreSheet(ruleset, [paper]).outcome)
    refuse(form.paper_hands, _("After so many hands the game is already over: the limit is %(limit)d.", { limit }));
  return paper;
}

function withHouseRules(club, form, name, asDefault) {
  const { kind, chosen: options } = form.options;
  if (!name) return club;
  const taken = club.houseRules.find((it) => it.kind === kind && it.name.toLowerCase() === name.toLowerCase());
  if (taken && Object.keys(options).some((it) => taken.options[it] !== options[it]))
    refuse(form.rules_name, _("Other house rules are already called “%(name)s”.", { name }));
  return {
    ...club,
    houseRules: taken ? club.houseRules : [...club.houseRules, { kind, name, options }],
    defaults: asDefault ? { ...club.defaults, [kind]: options } : club.defaults,
  };
}

posts["setup.page"] = ({ club_id: id }, texts) => {
  const known = clubAt(id);
  // A past night and its final scores are the server's to check.
  if (!known?.scorer || texts.night || texts.final) return null;
  const form = setupForm(known, texts, true),
    [names, paper] = [namesIn(form), paperIn(form)];
  const kept = { rules_name: line(form.rules_name, kit.limits.NAME_LENGTH), as_default: Boolean(texts.as_default) };
  const club = withHouseRules(known, form, kept.rules_name, kept.as_default);
  if (form.refused || form.options.refused) return screenOf(known, form);
  const sitters = sittersCalled(names, club.players, kit.colours),
    newcomers = sitters.filter((each) => each && !club.players.includes(each));
  const game = start(
    { ...club, players: [...club.players, ...newcomers] },
    {
      ...{ kind: form.options.kind, options: form.options.chosen, paper, ...kept },
      players: sitters.map((each) => each && { id: each.id, name: each.name, colour: each.colour }),
      dealer: +texts.dealer < names.length ? +texts.dealer : 0,
      after: texts.rematch || null,
    },
  );
  return pathTo("table.page", { game_id: game });
};

// Twice is once: the second finds the game that the first began.
posts["table.rematch"] = posts["tonight.again"] = ({ game_id: id }) => {
  if (!gameOf(id)) return null;
  const { game, ruleset } = tableOf(gameOf(id)),
    { kind, players } = game;
  const begun = gameOf(game.rematch),
    dealer = (game.dealer + 1) % players.length;
  if (begun && !begun.deleted) return pathTo("table.page", { game_id: begun.id });
  const rematch = { kind, options: ruleset.options, players, dealer, after: game.id };
  return pathTo("table.page", { game_id: start(clubAt(game.club_id), rematch) });
};
