// One game of a game record, checked and scored as the engine would. It is pure.
// `game` is the kit's account of its kind, with the `setUp` of its score.js.
import { addRow, because, changeable, faultIn, scoreSheet } from "./sheet.js";

const OF_ANY_ROW = ["points", "adjust", "hands", "rules", "dealer", "players", "note"];
const LARGEST = 100000;
const isObject = (value) => value?.constructor === Object;
const isWhole = (value) => Number.isInteger(value) && Math.abs(value) <= LARGEST;
const quoted = (value) => `${value}`.slice(0, 40);

export function faultInOption(option, value) {
  if (value === option.default || option.choices.includes(value)) return null;
  const said = { option: option.name, text: quoted(value), choices: option.choices.join(", ") };
  if (!option.span) return because(null, "option_value", said);
  const [low, high] = option.span;
  if (isWhole(value) && low <= value && value <= high) return null;
  return because(null, "option_range", { ...said, low, high });
}

// A fault that the engine has worded already has its `message`.
export function faultInOptions(game, players, options, changing = false) {
  if (!isObject(options)) return because(null, "no_options");
  const faults = Object.entries(options).map(([name, value]) => {
    const option = game.options.find((each) => each.name === name);
    if (!option) return because(null, "unknown_option", { option: quoted(name) });
    if (changing && !option.changes_mid_game) return because(null, "option_fixed", { option: name });
    const [, , rule, message] =
      game.sizes[players].refused.find((each) => each[0] === name && each[1] === value) || [];
    return message ? { rule, message, option: name } : faultInOption(option, value);
  });
  return faults.find(Boolean) || null;
}

function faultInShape(game, row, players) {
  if (!isObject(row)) return because(null, "missing_field", { field: "points" });
  const stray = Object.keys(row).find((name) => ![...OF_ANY_ROW, ...game.fields].includes(name));
  if (stray) return because(null, "unknown_field", { field: quoted(stray) });
  if ("rules" in row) return faultInOptions(game, players, row.rules, true);
  const isPlayed = !("points" in row || "adjust" in row);
  for (const field of isPlayed ? game.lists : ["points" in row ? "points" : "adjust"]) {
    if (!Array.isArray(row[field])) return because(null, "not_a_list", { field });
    const odd = row[field].findIndex((each) => !isWhole(each));
    if (odd >= 0) return because(null, "not_a_number", { field, text: quoted(row[field][odd]) });
  }
  for (const field of [...game.numbers, "hands"].filter((name) => name in row))
    if (!isWhole(row[field])) return because(null, "not_a_number", { field, text: quoted(row[field]) });
  return faultInDealer(row.dealer, players);
}

function faultInDealer(seat = 0, players) {
  if (Number.isInteger(seat) && seat >= 0 && seat < players) return null;
  return because(null, "no_such_dealer", { number: quoted(seat), last: players - 1 });
}

const given = (part) =>
  isObject(part) ? Object.fromEntries(Object.entries(part).filter(([, it]) => it !== null)) : part;

// A card may be written `10H` or in lower case, and a null is as good as nothing.
export function tidied(row) {
  const tidy = given(row),
    card = ([name, seat]) => [name.trim().toUpperCase().replace("10", "T"), seat];
  if (isObject(tidy?.cards)) tidy.cards = Object.fromEntries(Object.entries(tidy.cards).map(card));
  return tidy;
}

// Gives the `rules` and the `sheet`, or else a `fault` and the number of its `row`.
export function readGame(game, record) {
  const { players, rules: options = {}, dealer = 0, rows } = given(record);
  const refused = (fault, row = null) => ({ fault, row });
  if (!Array.isArray(players)) return refused(because(null, "missing_field", { field: "players" }));
  if (!Array.isArray(rows)) return refused(because(null, "missing_field", { field: "rows" }));
  const { length: count } = players;
  if (!game.sizes[count]) return refused({ ...game.wrongSize, figures: { count } });
  const fault = faultInOptions(game, count, options) || faultInDealer(dealer, count);
  if (fault) return refused(fault);
  const rules = changeable(game.setUp, game.tables, count, options);
  let sheet = scoreSheet(rules, [], dealer);
  for (const row of rows.map(tidied)) {
    const wrong = faultInShape(game, row, count) || faultIn(rules, sheet, row);
    if (wrong) return refused(wrong, sheet.lines.length + 1);
    sheet = addRow(rules, sheet, row);
  }
  return { rules, sheet };
}

// The sheet as `companion check --json` gives it, less the flags that only the engine can judge.
export function sheetJson(games, record, explain) {
  const game = Object.keys(games).includes(record?.game) && games[record.game];
  const unknown = { text: quoted(record?.game), choices: Object.keys(games).join(", ") };
  const { rules, sheet, fault, row } = game
    ? readGame(game, record)
    : { fault: because(null, "unknown_game", unknown), row: null };
  if (fault) return { error: { row, rule: fault.rule, message: explain(fault) } };
  const { lines, totals, outcome, dealer, hands } = sheet;
  const pass = (sheet.rules || rules).passing(hands);
  return {
    game: record.game,
    players: record.players,
    rows: lines.map(({ scores, totals, counted }) => ({ scores, totals, counted, flag: null })),
    totals,
    over: Boolean(outcome),
    winners: outcome ? outcome.winners : [],
    next: outcome ? null : { dealer, ...(pass && { pass }) },
  };
}
