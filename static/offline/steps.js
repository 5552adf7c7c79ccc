// What a waiting step does to a game. The server will do the same when it gets there.
//
// A step is an item of the table screen's outbox: a `hand`, a `withdraw`, or a `mend` as in
// `web/table/mending.py`.
import { addRow, faultIn, isHand, scoreSheet } from "../engine/sheet.js";
import { recall } from "../table/keys.js";
import { recordOf } from "./rows.js";
import { rulesOf } from "./rules.js";
import { stepsOf } from "./store.js";

export const firstRules = (game) => rulesOf(game.kind, game.players.length, game.options);

export const sheetOf = (game, rows = game.rows) =>
  scoreSheet(firstRules(game), rows.map(({ record }) => record), game.dealer);

export const nextDealer = (game) => game.nextDealer ?? sheetOf(game).dealer;

function isLegal(game, rows) {
  const rules = firstRules(game);
  let sheet = sheetOf(game, []);
  return rows.every(
    ({ record }) => !faultIn(rules, sheet, record) && (sheet = addRow(rules, sheet, record)),
  );
}

// The later deals stay if the table has put them right already, or if a hand needs its dealer.
function moveDeals(game, rows, from, steps) {
  const [earlier, later] = [rows.slice(0, from), rows.slice(from)],
    { length: players } = game.players;
  const next = later.find(({ record }) => isHand(record));
  if (!next || next.record.dealer === sheetOf(game, earlier).dealer) return rows;
  const moved = later.map((row) => {
    const dealer = (row.record.dealer + steps + players) % players;
    return isHand(row.record) ? { ...row, record: { ...row.record, dealer } } : row;
  });
  return isLegal(game, [...earlier, ...moved]) ? [...earlier, ...moved] : rows;
}

function mended(game, { how, row: id, record: json, id: newId, move_deals: moves }) {
  const rows = [...game.rows],
    at = rows.findIndex((row) => row.id === id),
    record = json && JSON.parse(json),
    added = { id: newId, revision: 0, record };
  if (rows.some((row) => row.id === newId)) return rows;
  if (how === "adjust") return [...rows, added];
  if (at < 0) return rows;
  if (how === "correct") {
    rows[at] = { ...rows[at], record, revision: rows[at].revision + 1, corrected: true };
    return rows;
  }
  if (how === "insert") rows.splice(at, 0, added);
  else rows.splice(at, 1);
  return moves ? moveDeals(game, rows, at + Boolean(record), record ? 1 : -1) : rows;
}

export function afterStep(game, { action, ticket, fields }) {
  if (action === "mend") return { ...game, rows: mended(game, { ...fields, id: ticket.id }) };
  const others = game.rows.filter(({ id }) => id !== ticket.id);
  if (action === "withdraw") return { ...game, rows: others };
  if (others.length < game.rows.length) return game;
  const record = { dealer: nextDealer(game), ...recordOf(game.kind, fields) };
  const rows = [...game.rows, { id: ticket.id, revision: 0, record, of: ticket.key }];
  return { ...game, rows, declared: null, nextDealer: null };
}

// How many of the waiting hands have a saved one in their place. They count only once compared.
function overtaken(game, steps) {
  const [first] = steps.filter(({ action }) => action === "hand");
  if (!first || (first.ticket.era || "") !== game.era) return 0;
  const answered = recall(`answered:${game.id}`) || { ids: [] },
    own = [...answered.ids, ...steps.map(({ ticket }) => ticket.id)];
  // The hand before it may have gone in as another phone's.
  const seen = Math.max(first.ticket.version, answered.era === game.era ? answered.version : 0);
  const isNew = ({ id, added }) => added > seen && !own.includes(id);
  return game.rows.filter((row) => isHand(row.record) && isNew(row)).length;
}

// The game as it stands on this phone.
export function playedOn(game) {
  const steps = stepsOf(game.id);
  let skipped = overtaken(game, steps);
  const counting = steps.filter(({ action }) => action !== "hand" || skipped-- <= 0);
  return counting.reduce(afterStep, game);
}
