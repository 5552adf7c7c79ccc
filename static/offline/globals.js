// What every template can use on the phone, under the names that `web/core/jinja.py` gives.
import { cardFace } from "../engine/reasons.js";
import { signed } from "../table/keys.js";
import { FILTERS } from "./filters.js";
import { STATIC, isPocket, kit } from "./kit.js";
import { describe, optionOf, rulesSummary, valueLabel } from "./rules.js";
import { escape, format, items, safe } from "./values.js";
import { announceWinners, day, explain, gettext, inContext, listed, number, plural } from "./wording.js";

const said = (message, values) => safe(format(message, values, escape));
const gameOfRule = (rule) => (rule || "").split(".")[0];
const textsOf = (rule) => kit.games[gameOfRule(rule)]?.rulebook?.rules[rule];

const withFaces = (words) =>
  safe(
    escape(words).replace(
      /(?:10|[2-9JQKA])([♣♦♥♠])/g,
      (card, suit) => `<b class="face${"♦♥".includes(suit) ? " red" : ""}">${card}</b>`,
    ),
  );

export function createGlobals(urlFor) {
  Object.assign(FILTERS, { day, listed, number, signed, card_face: cardFace, with_faces: withFaces });
  FILTERS.club_title = (club) => club.title;
  FILTERS.game_title = (kind) => kit.games[kind].title;
  FILTERS.suit_name = (suit) => kit.suits[suit];
  FILTERS.note_words = (note) => note;
  return {
    alone: true,
    pocket: isPocket,
    LANGUAGES: kit.languages,
    limits: kit.limits,
    Role: { PLAYER: 1 },
    request: { args: {} },
    _: (message, values) => said(gettext(message), values),
    pgettext: (context, message, values) => said(inContext(context, message), values),
    ngettext: (one, _many, num, values) => said(plural(one, num), { num, ...values }),
    drawn_once: (...args) => args.pop().caller(),
    dict: (...parts) => Object.assign({}, ...parts),
    range: (length) => [...Array(length).keys()],
    zip: (...lists) => items(lists[0]).map((_item, at) => lists.map((list) => items(list)[at])),
    icon: (name) => safe(kit.icons[name]),
    language: () => kit.language,
    static: (name) => STATIC + name,
    url_for: urlFor,
    announce_winners: announceWinners,
    describe,
    explain,
    emblem_of: (kind) => kit.games[kind].rulebook?.emblem || [],
    game_kinds: () => Object.keys(kit.games),
    game_of: gameOfRule,
    has_page: (rule) => Boolean(textsOf(rule)),
    has_rulebook: (kind) => Boolean(kit.games[kind].rulebook),
    option_title: (kind, name) => optionOf(kind, name).title,
    rules_summary: rulesSummary,
    title_of: (rule) => textsOf(rule).title,
    value_label: valueLabel,
  };
}
