// The rulebook as it reads at one table, from the same passages as `rulebook/book.py`.
import { faultInOptions } from "../../engine/record.js";
import { byId } from "../../table/keys.js";
import { clubAt } from "../club.js";
import { field } from "../forms.js";
import { kit } from "../kit.js";
import { onPhone, pathTo } from "../routes.js";
import { rulesOf } from "../rules.js";
import { redraw, urlFor, views } from "../screen.js";
import { findRules } from "../search.js";
import { gameOf } from "../store.js";
import { tableOf } from "../table.js";
import { number } from "../wording.js";

function holds(condition, facts) {
  const [, not, name, values] = condition.match(/^(!?)([^=]*)=?(.*)$/);
  return (values ? values.split("|").includes(`${facts[name]}`) : Boolean(facts[name])) !== Boolean(not);
}

function spoken(passage, facts) {
  const figure = (_all, name) => (typeof facts[name] === "number" ? number(facts[name]) : facts[name]);
  return passage
    .split("\n")
    .map((line) => line.match(/^(?:\[([^\]]*)\] )?(.+)/))
    .filter((line) => line && (!line[1] || line[1].split(" ").every((each) => holds(each, facts))))
    .map((line) => line[2].replace(/\{(\w+)\}/g, figure));
}

function bookOf(ruleset) {
  const { name: kind, players, facts, options } = ruleset,
    { contents, disputes, about, rules } = kit.games[kind].rulebook;
  const usual = rulesOf(kind, players, {}).facts;

  function article(rule) {
    const said = (part) => spoken(rules[rule][part], facts);
    const [answer, standard] = [said("answer"), spoken(rules[rule].answer, usual)];
    return {
      ...{ rule, answer, standard, title: rules[rule].title, differs: `${answer}` !== `${standard}` },
      ...{ question: said("question").join(" "), more: said("more"), reading: said("reading") },
    };
  }

  function variants({ name, rule, choices, default: standard }) {
    const { answer } = article(rule);
    return (choices.length ? choices : [standard])
      .filter((value) => value !== options[name] && !faultInOptions(kit.games[kind], players, { [name]: value }))
      .map((value) => {
        const then = spoken(rules[rule].answer, ruleset.changed({ [name]: value }).facts);
        return { value, says: then.filter((line) => !answer.includes(line)) };
      });
  }

  const altering = (rule) => ruleset.known_options.filter((option) => option.rule === rule);
  const optionsOf = (rule) => altering(rule).map((option) => [option, variants(option)]);
  return { ruleset, contents, disputes, about: spoken(about, facts), article, options: optionsOf };
}

function readerOf({ table: id, club: clubId }, kind) {
  const table = gameOf(id) && tableOf(gameOf(id)),
    club = clubAt(table ? table.game.club_id : clubId);
  const atTable = Boolean(table) && (!kind || kind === table.game.kind);
  const standard = (name) => rulesOf(name, kit.games[name].usual, {});
  const ruleset = atTable ? table.ruleset : kit.games[kind] ? standard(kind) : null;
  const rulesets = ruleset ? [ruleset] : Object.keys(kit.games).map(standard),
    books = rulesets.filter(({ name }) => kit.games[name].rulebook).map((each) => [each.name, bookOf(each)]);
  const query = table ? { table: table.game.id } : {},
    chosen = (values) => (ruleset && !atTable && !values.rule ? { game: ruleset.name } : {});
  return {
    ...{ ruleset, query, table: table?.game, at_table: atTable, shut_out: id && !table },
    books: Object.fromEntries(books),
    notes: club?.notes || {},
    url: (endpoint, values = {}) => urlFor(endpoint, { ...query, ...chosen(values), ...values }),
  };
}

const withRulebook = () => Object.keys(kit.games).filter((kind) => kit.games[kind].rulebook);

views["rulebook.page"] = views["rulebook.search"] = (args) => {
  const reader = readerOf(args, args.game);
  const contextFor = (searched = "") => ({
    ...{ reader, searched, RULEBOOKS: withRulebook(), form: { q: field("q", searched, { type: "search" }) } },
    found: findRules(searched, reader),
  });
  function search(event) {
    event.preventDefault();
    const q = byId("q").value;
    history.replaceState(null, "", onPhone(pathTo("rulebook.search", { ...args, q })));
    redraw("found", "rules/rulebook/results.html", contextFor(q));
  }
  const ready = () => byId("q") && (byId("q").oninput = byId("q").form.onsubmit = search);
  return { template: "rules/rulebook/page.html", context: contextFor(args.q), ready };
};

views["rulebook.rule"] = (args) => {
  const [kind] = args.rule.split(".");
  if (!kit.games[kind]?.rulebook?.rules[args.rule]) return null;
  const reader = readerOf(args, kind),
    book = reader.books[kind];
  return { template: "rules/rulebook/rule.html", context: { reader, book, article: book.article(args.rule) } };
};
