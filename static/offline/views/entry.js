// The pad of the table screen, on the phone alone. It keeps its entry as `table/entry.js` does, so
// that either can take over from the other in the middle of a hand.
import { faultIn, isHand } from "../../engine/sheet.js";
import { cheer, drawBoard, drawTurn } from "../../table/board.js";
import { comingHand, game, readGame } from "../../table/game.js";
import { all, byId, guard, guardTappedKey, put, recall, remember } from "../../table/keys.js";
import { addHand, newTicket, note, takeOut } from "../changes.js";
import { kit } from "../kit.js";
import { fieldsOf, recordOf } from "../rows.js";
import { scripts } from "../rules.js";
import { go, shown, tellFull } from "../screen.js";
import { signFor } from "../sign.js";
import { StorageFull, gameOf } from "../store.js";
import { tableOf } from "../table.js";
import { _, explain } from "../wording.js";

let current = null;

export const isEntering = () => Boolean(current);

const gistOf = ({ game: { rows, deleted } }) => JSON.stringify([deleted, rows.map(({ record }) => record)]);

export function startEntry(table, drawSheet) {
  readGame();
  const screen = byId("table"),
    page = JSON.parse(screen.dataset.table),
    name = `entry:${game.id}`;
  const pad = byId("entry") && scripts[game.kind].createPad(table.ruleset);
  const standing = () => ({ ...table.sheet, dealer: table.dealer, lines: [] });
  const view = () => comingHand(table.ruleset, standing(), table.game.declared);
  const entryWith = (draft) => {
    const ticket = newTicket(gameOf(game.id));
    return { ticket, seats: game.seats, dealer: table.dealer, draft, calls: 0, taps: 0 };
  };

  function keep(entry) {
    current = entry;
    remember(name, entry);
  }

  function draw() {
    const closed = table.sheet.over || table.game.deleted;
    drawBoard(page, table.ruleset, standing());
    drawTurn(page, view());
    screen.classList.toggle("scoring", Boolean(pad) && !closed);
    byId("next").hidden = closed;
    put(byId("status"), signFor(gameOf(game.id)));
    if (!pad) return;
    pad.draw(current ? current.draft : pad.start(view()), view());
    put(byId("undo").lastChild, page.words[current && !undoesDeclared() ? "clear" : "undo"]);
    byId("undo").disabled = !(current || table.game.declared || table.lines.length);
  }

  function reread() {
    table = tableOf(gameOf(game.id));
    drawSheet(table);
    put(byId("announcer"), all("#live [data-news]").map((each) => each.innerText).join(" "));
  }

  function save({ fields, gap, story }) {
    const record = { dealer: table.dealer, ...recordOf(game.kind, fields) },
      fault = !gap && faultIn(table.ruleset, standing(), record),
      limit = kit.limits.ROWS_PER_GAME;
    const full = table.lines.length >= limit && _("A game holds at most %(limit)d rows.", { limit });
    const refusal = gap || full || (fault && explain(fault, table.names));
    if (refusal) return put(byId("miscount"), refusal);
    addHand(game.id, current.ticket, record, { story, sides: game.sides, entry: current });
    keep(null);
    reread();
    cheer({ version: -1 }, { idle: 0 });
    guardTappedKey();
    if (!table.sheet.over) return;
    guard(byId("afterwards"), 1500);
    screen.querySelector(".ending").focus({ preventScroll: true });
  }

  function tap({ dataset, value }) {
    const entry = current || entryWith(pad.start(view()));
    const result = pad.tap(entry.draft, dataset.do, value, view()) || {};
    if (result.declares) entry.unsent = ++entry.calls;
    Object.assign(entry, { taps: entry.taps + 1, tappedAt: Date.now() });
    keep(!pad.isBlank(entry.draft) || entry.calls || result.save ? entry : null);
    if (result.save) save(result.save);
    if (result.shifts) guardTappedKey();
  }

  const undoesDeclared = () => table.game.declared && (!current || pad.isBlank(current.draft));

  // The entry keeps its ticket, as only that may overrule what it has told the club.
  function takeBackDeclared() {
    note(game.id, { declared: null });
    const entry = current || entryWith(),
      calls = entry.calls + 1;
    keep({ ...entry, draft: pad.start({ ...view(), declared: null }), calls, unsent: calls });
  }

  // A hand that is taken back returns to the pad, so that a slip of the thumb loses nothing.
  // An undo that the server's page has `tried` may have got through.
  function undo(tried) {
    const [row] = table.lines[table.lines.length - 1] || [];
    guardTappedKey();
    if (undoesDeclared()) takeBackDeclared();
    else if (current && !table.sheet.over) keep(null);
    else if (!isHand(row.record)) {
      const question = row.record.rules
        ? _("Take back the change of rules?")
        : _("Take back the adjustment “%(note)s”?", { note: row.note });
      if (tried || confirm(question)) takeOut(game.id, row, { how: "undo", tried });
    } else {
      takeOut(game.id, row, { how: "undo", tried });
      note(game.id, { dealsNext: [table.lines.length - 1, row.dealer] });
      table = tableOf(gameOf(game.id));
      keep({ ...entryWith(pad.fromFields(fieldsOf(row.record))), calls: 1, tappedAt: Date.now() });
    }
    reread();
  }

  function play(move) {
    put(byId("miscount"), "");
    try {
      move();
    } catch (error) {
      if (!(error instanceof StorageFull)) throw error;
      tellFull();
    }
    draw();
    dispatchEvent(new Event("played"));
  }

  screen.onclick = ({ target }) => {
    const key = target.closest("[data-do], [data-undo]");
    if (key) play(() => (key.dataset.do ? tap(key) : undo()));
  };
  shown.finishUndo = () => pad && !current && play(() => undo(true));
  // Another tab, or the club, may have changed the game.
  shown.changed = () => {
    if (!gameOf(game.id)) return go("/", "replaceState");
    const now = tableOf(gameOf(game.id));
    if (gistOf(now) === gistOf(table)) table = now;
    else reread();
    current = recall(name);
    draw();
  };
  shown.isPlaying = () => !table.sheet.over;
  remember("playing", game.id);
  current = pad && recall(name);
  if (current && `${current.seats}` !== `${game.seats}`) keep(null);
  draw();
  screen.dataset.ready = "";
}
