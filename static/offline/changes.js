// What the table does to a game on this phone. Each throws `StorageFull` if it can't be kept.
// In a club a change waits as a step. The pocket edition has nobody to wait for.
import { isHand } from "../engine/sheet.js";
import { hex } from "../table/keys.js";
import { isPocket, kit } from "./kit.js";
import { fieldsOf, isSame } from "./rows.js";
import { afterStep, playedOn, sheetOf } from "./steps.js";
import { gameOf, keep, stepsOf } from "./store.js";

const isUndo = ({ fields }) => ["undo", "delete"].includes(fields?.how);
export const isInLine = (step) => step.action === "hand" || isUndo(step);
// Steps leave in order, so only the first may have reached the server unanswered. Any may
// have gone by file, or have been `tried` by the server's own page.
const isUnsent = (step, at) => (at > 0 || step.fresh) && !step.also && !step.tried;

export function newTicket(game) {
  const after = stepsOf(game.id).filter(isInLine).pop()?.key ?? game.after ?? "";
  return { key: hex(3), id: hex(2), version: game.version, after, seated: game.version, era: game.era };
}

const newStep = (action, ticket, fields) => ({ action, key: ticket.key, ticket, fields, fresh: true });
const mend = (game, fields) => newStep("mend", newTicket(game), fields);
const lastRow = ({ rows }) => rows[rows.length - 1];
const about = (row) => ({ row: row.id, revision: row.revision, of: row.of || "" });

function store(game, steps, more) {
  const changed = Date.now();
  if (isPocket) return keep({ ...more, [`game:${game.id}`]: { ...steps.reduce(afterStep, game), changed } });
  const since = stepsOf(game.id).length ? game.waitingSince : changed;
  keep({
    ...more,
    [`game:${game.id}`]: { ...game, changed, waitingSince: since ?? changed },
    [`outbox:${game.id}`]: steps.length ? steps : null,
  });
}

// Those that waited behind it take its place in the line.
const without = (steps, gone) =>
  steps
    .filter((step) => step !== gone)
    .map((step) => {
      const { after } = gone.ticket;
      return step.ticket.after === gone.key ? { ...step, ticket: { ...step.ticket, after } } : step;
    });

const unsentHand = (steps, row) =>
  steps.find((step, at) => step.action === "hand" && step.ticket.id === row.id && isUnsent(step, at));
const isMended = (steps, row) => steps.some(({ fields }) => fields?.row === row.id);

// A saved hand that was undone and is entered again has been corrected.
function undoneHere(game, steps) {
  const { rows } = playedOn(game),
    next = game.rows[rows.length];
  if (!next || !isHand(next.record) || rows.some((row, at) => row.id !== game.rows[at].id)) return;
  return steps.find((step, at) => isUnsent(step, at) && isUndo(step) && step.fields.row === next.id);
}

// `told` is what the table screen keeps with a waiting hand.
export function addHand(id, ticket, record, told) {
  const game = { ...gameOf(id), dealsNext: null, setAside: false },
    steps = stepsOf(game.id),
    undo = undoneHere(game, steps),
    done = { [`entry:${id}`]: null };
  if (undo) {
    const was = game.rows.find((row) => row.id === undo.fields.row);
    if (isSame(was.record, record)) return store(game, without(steps, undo), done);
    const fields = { ...undo.fields, how: "correct", record: JSON.stringify(record), move_deals: "" };
    return store(game, [...without(steps, undo), { ...undo, fields }], done);
  }
  const { dealer, ...entry } = record,
    inTurn = lastRow(afterStep(playedOn(game), newStep("hand", ticket, fieldsOf(entry))));
  const fields = fieldsOf(inTurn.record.dealer === dealer ? entry : record);
  const last = steps.filter(isInLine).pop(),
    lined = { ...ticket, after: last ? last.key : ticket.after };
  store(game, [...steps, { ...newStep("hand", lined, fields), ...told }], done);
}

// A hand that the club lacks is simply rewritten, unless those after it would then be dealt by others
// or come too late.
function mayRewrite(game, row, record) {
  const rows = playedOn(game).rows.map((each) => (each.id === row.id ? { record } : each));
  return record.dealer === row.record.dealer && sheetOf(game, rows).lines.every(({ counted }) => counted);
}

export function correct(id, row, record) {
  const game = gameOf(id),
    steps = stepsOf(game.id),
    hand = !isMended(steps, row) && mayRewrite(game, row, record) && unsentHand(steps, row);
  if (hand) Object.assign(hand, { fields: fieldsOf(record), entry: undefined, story: undefined });
  else steps.push(mend(game, { how: "correct", ...about(row), record: JSON.stringify(record) }));
  store(game, steps);
}

export function takeOut(id, row, { how, moveDeals, tried }) {
  const game = gameOf(id),
    steps = stepsOf(game.id),
    isLast = lastRow(playedOn(game)).id === row.id;
  const hand = isLast && !isMended(steps, row) && unsentHand(steps, row);
  const taking = { ...mend(game, { how, ...about(row), move_deals: moveDeals ? "1" : "" }), tried };
  store(game, hand ? without(steps, hand) : [...steps, taking]);
}

export function addRow(id, record, before, moveDeals) {
  const game = gameOf(id),
    place = before ? { how: "insert", ...about(before) } : { how: "adjust" };
  const fields = { ...place, record: JSON.stringify(record), move_deals: moveDeals ? "1" : "" };
  store(game, [...stepsOf(game.id), mend(game, fields)]);
}

// For what only this phone need know, or a game that is nowhere else.
export const note = (id, facts) => keep({ [`game:${gameOf(id).id}`]: { ...gameOf(id), ...facts } });

// As in a club, it is last night until dawn.
export function eveningDate(moment = Date.now()) {
  const offset = new Date(moment).getTimezoneOffset() * 60;
  return new Date(moment - (kit.dawn + offset) * 1000).toISOString().slice(0, 10);
}

// `unstarted` is what else the club must be told of it. A `paper` row has the totals to start from.
export function start(club, { kind, options, players, dealer, paper, ...unstarted }) {
  const started = Date.now(),
    before = unstarted.after && gameOf(unstarted.after);
  const game = {
    ...{ id: hex(2), club: club.id, kind, options, players, dealer, rows: [] },
    ...{ date: eveningDate(), started, version: 1, era: club.era || "", seen: started },
    ...(!isPocket && { unstarted }),
  };
  const steps = paper ? [mend(game, { how: "adjust", record: JSON.stringify(paper) })] : [];
  store(game, steps, {
    [`club:${club.id}`]: club,
    ...(before && { [`game:${before.id}`]: { ...before, rematch: game.id } }),
  });
  return game.id;
}
