// A score sheet on the phone, in any game. It is pure, and a test holds it to the engine.
// `rules` come from `setUp` in a game's score.js, and a row is spelt as in the game record.

export const sum = (numbers) => numbers.reduce((total, each) => total + (each || 0), 0);
export const range = (length) => Array.from({ length }, (_, at) => at);
export const plus = (totals, scores) => totals.map((total, side) => total + scores[side]);
export const sidesWith = (totals, test) => range(totals.length).filter((at) => test(totals[at]));

// As in the engine, `kind` picks the sentence and `figures` fill it in.
export const because = (rule, kind, figures = {}) => ({ rule, kind, figures });

export function seatSides(players, pairs) {
  const half = players / 2;
  return pairs ? range(half).map((at) => [at, at + half]) : range(players).map((at) => [at]);
}

// Rules that a row can change, from a game's `setUp`.
export const changeable = (setUp, tables, players, options) => ({
  ...setUp(tables, players, options),
  changed: (changes) => changeable(setUp, tables, players, { ...options, ...changes }),
});

// Why the row can't come next, or null. Only the server judges written points and new rules.
export function faultIn(rules, sheet, row) {
  const written = writtenIn(sheet, row);
  if (!written) return (sheet.rules || rules).faultIn(row, dealerOf(sheet, row));
  return written.length === sheet.totals.length ? null : because(null, "side_count");
}

export const isHand = (row) => !row.adjust && !row.rules;
const dealerOf = (sheet, row) => (isHand(row) && "dealer" in row ? row.dealer : sheet.dealer);
const writtenIn = (sheet, row) => (row.rules ? sheet.totals.map(() => 0) : row.points || row.adjust);

// `dealer` deals next, `hands` counts those that count, and there is an `outcome` once it is over.
// A sheet has `rules` of its own once a row has changed them.
export function addRow(rules, sheet, row) {
  if (row.rules) sheet = { ...sheet, rules: (sheet.rules || rules).changed(row.rules) };
  rules = sheet.rules || rules;
  const written = writtenIn(sheet, row);
  const { points, remarks = [] } = written ? { points: written } : rules.score(row, sheet.totals);
  const line = { row, scores: points, totals: sheet.totals, counted: false, remarks: [] };
  const dealer = (dealerOf(sheet, row) + isHand(row)) % rules.players;
  const afresh = row.rules && sheet.lines.every(({ counted }) => counted);
  if (sheet.outcome && !afresh) return { ...sheet, dealer, lines: [...sheet.lines, line] };

  const added = isHand(row) && rules.addUp ? rules.addUp(sheet.totals, points) : {};
  const totals = added.points || plus(sheet.totals, points),
    hands = sheet.hands + (isHand(row) || row.hands || 0);
  const outcome = rules.outcome(totals, hands, row),
    over = outcome && outcome.winners.length;
  line.remarks = [...remarks, ...(added.remarks || []), ...(outcome && !over ? [outcome.reason] : [])];
  const lines = [...sheet.lines, { ...line, totals, counted: true }];
  return { ...sheet, lines, totals, dealer, hands, outcome: over ? outcome : null };
}

export function scoreSheet(rules, rows, dealer = 0) {
  const blank = { lines: [], totals: rules.sides.map(() => 0), dealer, hands: 0, outcome: null };
  return rows.reduce((sheet, row) => addRow(rules, sheet, row), blank);
}

// The sides in first place; none while an unfinished game is all level.
export function leadersOf(rules, { totals, outcome }) {
  if (outcome) return outcome.winners;
  const best = Math[rules.lowestWins ? "min" : "max"](...totals);
  const first = sidesWith(totals, (total) => total === best);
  return first.length < totals.length ? first : [];
}
