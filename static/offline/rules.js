// A game's rules at one table: its scorer, and what the templates ask of a `Ruleset`.
import { changeable } from "../engine/sheet.js";
import { STATIC, kit } from "./kit.js";
import { format } from "./values.js";
import { _, ngettext } from "./wording.js";

// By game, the exports of its score.js, pad.js and facts.js.
export const scripts = {};

export const loadGames = () =>
  Promise.all(
    Object.entries(kit.games).map(async ([kind, game]) => {
      const modules = game.scripts.map((name) => import(`${STATIC}games/${kind}/${name}.js`));
      scripts[kind] = Object.assign({}, ...(await Promise.all(modules)));
    }),
  );

export const optionOf = (kind, name) => kit.games[kind].options.find((each) => each.name === name);

export const defaultsOf = (kind) =>
  Object.fromEntries(kit.games[kind].options.map((option) => [option.name, option.default]));

export function rulesOf(kind, players, chosen) {
  const game = kit.games[kind],
    standard = game.sizes[players],
    options = { ...defaultsOf(kind), ...chosen };
  const rules = changeable(scripts[kind].setUp, game.tables, players, options);
  const own = scripts[kind].factsOf?.(rules, options, standard) || {};
  const differing = standard.preparations.find(([name, value]) => options[name] === value);
  return {
    ...rules,
    name: kind,
    options,
    layout: { ...standard.layout, ...own.layout },
    facts: { players, ...options, ...standard.facts, ...own.facts },
    preparation: differing ? differing[2] : standard.preparation,
    idle_options: own.idle || standard.idle,
    known_options: game.options,
    table_sizes: Object.keys(game.sizes).map(Number),
    lowest_wins: rules.lowestWins,
    max_hands: options.max_hands ?? null,
    changed: (changes) => rulesOf(kind, players, { ...options, ...changes }),
  };
}

export function valueLabel(kind, name, value) {
  const { labels, number } = optionOf(kind, name);
  return new Map(labels).get(value) ?? format(number, { number: value });
}

export const houseRulePhrases = ({ name: kind, options, idle_options: idle }) =>
  kit.games[kind].options
    .filter(({ name, default: usual }) => options[name] !== usual && !idle.includes(name))
    .map(({ name }) => valueLabel(kind, name, options[name]));

export const rulesSummary = (rules) => houseRulePhrases(rules).join(" · ") || _("Standard rules");

// Only a row that is no played hand is told in words here.
export function describe({ name }, { options, hands }) {
  if (!options)
    return hands ? ngettext("%(num)d hand on paper", "%(num)d hands on paper", hands) : _("Adjustment");
  const phrases = Object.entries(options).map((option) => valueLabel(name, ...option));
  return _("New rules from here on: %(rules)s", { rules: phrases.join(" · ") });
}
