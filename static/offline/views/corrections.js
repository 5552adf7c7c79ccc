// Correcting, inserting and deleting rows, and the points that a table decides for itself.
import { faultIn, isHand } from "../../engine/sheet.js";
import { startEditor } from "../../table/editor.js";
import { readGame } from "../../table/game.js";
import { byId } from "../../table/keys.js";
import { addHand, addRow, correct, newTicket, takeOut } from "../changes.js";
import { clubAt } from "../club.js";
import { field, form, line, numberField, refuse, wholeNumber } from "../forms.js";
import { kit } from "../kit.js";
import { onPhone, pathTo } from "../routes.js";
import { entryOf, fieldsOf, isSame, recordOf } from "../rows.js";
import { scripts } from "../rules.js";
import { posts, views } from "../screen.js";
import { sheetOf } from "../steps.js";
import { gameOf } from "../store.js";
import { padContext } from "../table.js";
import { _, explain } from "../wording.js";
import { atTable } from "./table.js";

const toTable = ({ game }) => pathTo("table.page", { game_id: game.id });
const scoring = (view) => atTable((table, ...rest) => clubAt(table.game.club_id)?.scorer && view(table, ...rest));

// A view of one row, with the sheet before it.
const atRow = (view) =>
  scoring((table, args, fields) => {
    const at = table.lines.findIndex(([row]) => row.id === args.row_id);
    if (at < 0) return toTable(table);
    const [row, scored] = table.lines[at],
      before = sheetOf(table.game, table.game.rows.slice(0, at));
    const ruleset = before.rules || table.sheet.first_ruleset;
    return !row.record.rules && view({ table, row, line: scored, before, ruleset, at, args }, fields);
  });

function rowForm({ names, ruleset }, name, texts) {
  return form({
    numbers_name: name,
    numbers: ruleset.sides.map((_side, at) => numberField(`${name}-${at}`, texts[`${name}-${at}`])),
    dealer: field("dealer", texts.dealer, { choices: [...names.seats.entries()] }),
    hands: numberField("hands", texts.hands),
    note: field("note", texts.note),
    move_deals: { data: texts.move_deals },
  });
}

function editor(template, { table, row, line: scored, before, ruleset, at, args }, filled, entered) {
  const { game, names, side_faces } = table;
  const context = {
    ...padContext(table, ruleset, entered),
    ...{ game, names, side_faces, row, line: scored, form: filled, back: onPhone(toTable(table)) },
    ...{ before: { ...before, dealt: before.hands }, stored: entered, request: { args } },
    standing: { ...before, lines: [], rules: null },
    later_hands: table.game.rows.slice(at + 1).some(({ record }) => isHand(record)),
  };
  function ready() {
    readGame();
    if (byId("keys")) startEditor(ruleset, scripts[game.kind].createPad(ruleset));
  }
  return { template: `table/rows/${template}.html`, context, ready, club: game.club_id };
}

const numbersName = ({ record }) => (record.adjust ? "adjust" : "points");

// Only the engine can judge bare points, so here they are typed only as a ruling, with its reason.
const byKeys = { offers: ({ by }) => by !== "points" };

function typedRecord(filled) {
  const name = filled.numbers_name,
    numbers = filled.numbers.map((each) => wholeNumber(each) || 0);
  const note = line(filled.note, kit.limits.NOTE_LENGTH),
    hands = wholeNumber(filled.hands, [0, kit.limits.PAPER_HANDS]);
  const why = name === "adjust" ? _("Give the reason for the adjustment.") : _("Give the reason, so that everyone knows later.");
  if (!note) refuse(filled.note, why);
  return { [name]: numbers, ...(hands && { hands }), note };
}

function keyedRecord({ table, before, ruleset, row }, filled, texts) {
  const typed = entryOf(recordOf(table.game.kind, texts)),
    isUntouched = !Object.keys(typed).length;
  const note = line(filled.note, kit.limits.NOTE_LENGTH),
    wasRuled = !isUntouched && !texts.ruled && note === _("The table's ruling");
  const record = { ...(isUntouched ? entryOf(row.record) : typed), dealer: +texts.dealer, ...(note && !wasRuled && { note }) };
  const fault = faultIn(ruleset, before, record);
  if (fault) filled.problem = { message: explain(fault, table.names), rule: fault.rule };
  return record;
}

views["rows.page"] = Object.assign(
  atRow((place) => {
    const { row, table, line: scored } = place,
      name = numbersName(row);
    const filled = rowForm(table, name, fieldsOf({ ...row.record, [name]: scored.scores }));
    return editor("correct", place, filled, fieldsOf(entryOf(row.record)));
  }),
  byKeys,
);

posts["rows.correct"] = atRow((place, texts) => {
  const { row, table, args } = place,
    filled = rowForm(table, numbersName(row), texts);
  const isTyped = !isHand(row.record) || args.by === "points";
  const dealer = isHand(row.record) && { dealer: +texts.dealer };
  const record = isTyped ? { ...typedRecord(filled), ...dealer } : keyedRecord(place, filled, texts);
  if (filled.refused) return editor("correct", place, filled, fieldsOf(entryOf(record)));
  if (!isSame(record, row.record)) correct(table.game.id, row, record);
  return toTable(table);
});

posts["rows.delete"] = atRow(({ table, row }, texts) => {
  if (confirm(_("Delete this line? It can't be brought back here.")))
    takeOut(table.game.id, row, { how: "delete", moveDeals: texts.move_deals });
  return toTable(table);
});

views["rows.insert"] = Object.assign(
  atRow((place) => editor("insert", place, rowForm(place.table, "points", { dealer: place.before.dealer }), {})),
  byKeys,
);

posts["rows.insert"] = atRow((place, texts) => {
  const filled = rowForm(place.table, "points", texts),
    record = keyedRecord(place, filled, texts);
  if (filled.refused) return editor("insert", place, filled, fieldsOf(entryOf(record)));
  addRow(place.table.game.id, record, place.row, texts.move_deals);
  return toTable(place.table);
});

function ruling(endpoint, name, add) {
  const screenOf = (table, filled) => ({
    template: "table/rows/ruling.html",
    context: { table, game: table.game, form: filled },
    club: table.game.club_id,
  });
  // In a finished game an adjustment goes in further up, where only the server can put it.
  const inPlay = (view) => scoring((table, ...rest) => !table.sheet.over && view(table, ...rest));
  views[endpoint] = inPlay((table) => screenOf(table, rowForm(table, name, {})));
  views[endpoint].offers = ({ game_id: id }) => Boolean(views[endpoint]({ game_id: id }));
  posts[endpoint] = inPlay((table, _args, texts) => {
    const filled = rowForm(table, name, texts),
      record = typedRecord(filled);
    if (record.adjust?.every((points) => !points) && !filled.refused)
      refuse(filled.numbers[0], _("Give the points to add or take off."));
    if (filled.refused) return screenOf(table, filled);
    add(table, record);
    return toTable(table);
  });
}

ruling("rulings.adjustment", "adjust", ({ game }, record) => addRow(game.id, record));
ruling("rulings.ruled_hand", "points", ({ game, dealer }, record) =>
  addHand(game.id, newTicket(gameOf(game.id)), { ...record, dealer }),
);
