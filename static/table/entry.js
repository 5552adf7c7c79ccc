// The hand being entered. Only its owner's taps change it, and its ticket ties it to the hand that
// it was begun for, whatever happens meanwhile.
import { comingHand, game } from "./game.js";
import { byId, changed, goOnAlone, guardTappedKey, hex, put, recall, remember } from "./keys.js";
import * as outbox from "./outbox.js";
import { agrees, isLeftBehind, isSame, played, seatedAsHere, standing } from "./places.js";

const JUST_SAVED_SECONDS = 120,
  BYGONE = "bygone";

export function createEntry({ words }, rules, pad, live) {
  const name = `entry:${game.id}`;
  const recalled = () => seatedAsHere(recall(name), pad, live.seated);
  const entry = { current: recalled(), draw, undo, declare, answer };
  const isWaiting = ({ ticket }) => outbox.hands().some(({ key }) => key === ticket.key);
  const now = () => standing(rules, live.state, outbox.hands(), entry.current);
  const coming = () => comingHand(rules, now().sheet, live.state.declared);
  const declaredOn = ({ draft }) => (pad.declared ? pad.declared(draft) : null);

  // What its own taps have declared stays on the pad, whatever other phones declare.
  const isWorthKeeping = (current) =>
    !pad.isBlank(current.draft) ||
    current.unsent ||
    (current.calls && declaredOn(current)) ||
    isWaiting(current);

  let kept = JSON.stringify(entry.current),
    taps = 0;

  function refuse(fromServer = "", miscount = "") {
    byId("refusal").innerHTML = fromServer;
    put(byId("miscount"), miscount);
  }

  function keep(current) {
    entry.current = current;
    if (JSON.stringify(current) !== kept) remember(name, current);
    kept = JSON.stringify(current);
  }

  // Another tab with the same game shares the entry, and may have changed or saved it.
  function catchUp() {
    const latest = recalled();
    if (JSON.stringify(latest) !== kept) kept = JSON.stringify((entry.current = latest));
  }

  // `calls` counts its declarations, and `unsent` is the number of one that the server lacks.
  // `justSaved` is the hand that another phone had entered a moment before.
  function begin() {
    const view = coming(),
      { version, hands } = live.state,
      [waiting, last] = [outbox.hands().pop(), hands[hands.length - 1]];
    const after = waiting ? waiting.key : "",
      ticket = { key: hex(3), id: hex(2), version, after, seated: live.seated, era: live.era };
    const own = outbox.lastAnswered(),
      isOthers = last && !waiting && (own.version !== last.added || outbox.isBygone(own, live.state));
    const justSaved = isOthers && live.idleFor() < JUST_SAVED_SECONDS ? last : null;
    const draft = pad.start(view);
    return { ticket, seats: game.seats, dealer: view.dealer, draft, calls: 0, taps: 0, justSaved };
  }

  function viewOf(current) {
    const [rival] = now().ahead;
    if (!current || !rival) return coming();
    const pass = rules.passing(rival.number - 1);
    return { ...coming(), hand: rival.number, dealer: current.dealer, pass };
  }

  function send(current, { fields, story }) {
    const { ticket } = current,
      // For reading the hand out if its game is gone.
      { scores } = played(rules, now().sheet, { fields }).lines.pop(),
      told = { story, scores, sides: game.sides };
    outbox.place({ action: "hand", key: ticket.key, ticket, fields, ...told, entry: current });
    keep(null);
  }

  async function save(current, hand) {
    const { ticket, justSaved } = current,
      tapsThen = taps;
    // A miscount stays on the pad while the cards are on the table, connection or no connection.
    if (hand.gap) {
      refuse("", hand.gap);
      const reply = await live.post("hand", ticket.key, { ...hand.fields, ...ticket });
      if (!reply || taps !== tapsThen) return;
      refuse(reply.status === 422 ? reply.text : "");
      if (reply.status === 422) return;
    }
    const stands = justSaved && live.state.hands.some(({ id }) => id === justSaved.id);
    if (stands && isSame(rules, live.state.sheet, hand, justSaved)) keep({ ...current, asked: hand });
    else send(current, hand);
    changed();
  }

  // To "This was just saved. Is it a new hand?"
  function answer(isNew) {
    const { asked, ...current } = entry.current;
    if (isNew) send({ ...current, justSaved: null }, asked);
    else if (current.calls || agrees(asked.fields, live.state.declared)) takeBack(current);
    else keep(null);
    changed();
  }

  function takeBack({ ticket, calls, dealer }) {
    const draft = pad.start({ ...coming(), declared: null });
    keep({ ticket, seats: game.seats, dealer, draft, calls: calls + 1, unsent: calls + 1, taps: 0 });
  }

  byId("entry").onclick = (tap) => {
    const key = tap.target.closest("[data-do]");
    if (!key) return;
    taps++;
    catchUp();
    const current = entry.current || begin();
    const result = pad.tap(current.draft, key.dataset.do, key.value, viewOf(current)) || {};
    if (result.declares) current.unsent = ++current.calls;
    Object.assign(current, { taps: current.taps + 1, tappedAt: Date.now(), noticed: null });
    refuse();
    keep(isWorthKeeping(current) ? current : null);
    if (result.save) save(current, result.save);
    changed();
    if (result.shifts || (result.save && !result.save.gap)) guardTappedKey();
  };

  // Posts the entry's latest declaration, if that is unsent, and resolves to the answer.
  function declare() {
    const { current } = entry,
      sent = current && current.unsent;
    if (!sent) return null;
    const key = `${current.ticket.key}.${sent}`;
    if (!current.sentCall || current.sentCall.key !== key)
      current.sentCall = { ...pad.declared(current.draft), key };
    return live.post("declare", key, { ...current.ticket, ...current.sentCall }).then((reply) => {
      if (!reply) return null;
      catchUp();
      const latest = entry.current;
      if (latest && latest.ticket.key === current.ticket.key && latest.unsent === sent) {
        Object.assign(latest, { unsent: 0, stored: reply.status === 200 });
        keep(isWorthKeeping(latest) ? latest : null);
      }
      if (reply.status === 422) refuse(reply.text);
      else live.show(reply);
      return reply;
    });
  }

  // A hand that was ruled or corrected with no server has only its fields.
  const entryOf = ({ entry: own, ticket, fields }) => own || { ...begin(), ticket, draft: pad.fromFields(fields) };

  function takeUpRefused() {
    const [first, ...behind] = outbox.items();
    if (entry.current || !first || !first.refusal) return;
    keep({ ...seatedAsHere(entryOf(first), pad, live.seated), unsent: 0 });
    refuse(first.refusal);
    if (!behind.length) outbox.remove(first);
  }

  // Whether the entry holds only what the server has as declared.
  const isAtRest = (current) =>
    pad.isBlank(current.draft) &&
    !current.asked &&
    !outbox.isBygone(current.ticket, live.state) &&
    !now().ahead.length &&
    agrees(declaredOn(current), coming().declared);

  // Returns what the rest of the screen must say of the entry.
  function draw() {
    catchUp();
    takeUpRefused();
    if (entry.current && !isWaiting(entry.current)) {
      keep(isLeftBehind(entry.current, now(), rules, pad, coming()) ? null : entry.current);
    }
    const { current } = entry,
      view = viewOf(current),
      atRest = !current || isAtRest(current);
    pad.draw(current ? current.draft : pad.start(view), view);
    const undoes = atRest || (current.unsent && pad.isBlank(current.draft));
    put(byId("undo").lastChild, words[undoes ? "undo" : "clear"]);
    byId("undo").disabled = !(current || view.declared || outbox.hands().length || live.state.last);
    const own = current && !current.unsent && declaredOn(current);
    const disputed = Boolean(own && view.declared && !agrees(own, view.declared));
    return { view, busy: !atRest || Boolean(current && current.unsent), disputed };
  }

  async function undoLastRow({ last, version, era }) {
    const reply = await live.post("undo", hex(3), { ...last, version, era });
    if (reply) live.show(reply);
    else if (live.state.last === last && !goOnAlone("undo")) alert(words.undoFailed);
  }

  // Takes back the latest thing: what is on the pad, a waiting hand, what was declared, or a row.
  function undo() {
    taps++;
    const { current } = entry,
      waiting = outbox.hands().pop(),
      { state } = live;
    refuse();
    if (current && (current.unsent || !isAtRest(current))) {
      if (isWaiting(current) && !confirm(words.discard)) return;
      outbox.withdraw(current.ticket);
      keep(null);
    } else if (waiting) {
      outbox.withdraw(waiting);
      // It is still the entry for the same place, under a key that isn't barred.
      const ticket = { ...waiting.ticket, key: hex(3), id: hex(2) };
      keep({ ...entryOf(waiting), ticket, calls: 1, unsent: 0, tappedAt: Date.now() });
    } else if (state.ask && !confirm(state.ask)) {
      return;
    } else if (state.declared) {
      takeBack(current || begin());
    } else if (state.last) {
      undoLastRow(state);
    }
    changed();
  }

  // A database copied back by hand keeps its era, and may reach a ticket's version again.
  // Another tab may have begun a later entry since the poll was `asked`.
  addEventListener("polled", ({ detail: asked }) => {
    catchUp();
    for (const each of [...outbox.hands(), entry.current].filter(Boolean)) {
      const { ticket, tappedAt } = each.entry || each;
      if (ticket.version <= live.state.version || ticket.era === BYGONE || tappedAt > asked) continue;
      each.ticket.era = ticket.era = BYGONE;
      (each.action ? outbox.place : keep)(each);
      changed();
    }
  });

  if (Object.keys(game.entered).length && !entry.current) {
    const current = { ...begin(), draft: pad.fromFields(game.entered) };
    const { version, era } = byId("entry");
    Object.assign(current.ticket, { version: +version.value, era: era.value });
    keep(current);
  }
  return entry;
}
