// Ties the table screen together.
import { isScripted, isTakenOver, start } from "../core/start.js";
import { cheer, drawBoard, drawTurn, drawWaiting } from "./board.js";
import { createEntry } from "./entry.js";
import { comingHand, load, loadRules } from "./game.js";
import { all, byId, changed, fill, goOnAlone, guard, guardTappedKey, put, recall, remember } from "./keys.js";
import { createLive } from "./live.js";
import * as outbox from "./outbox.js";
import { standing } from "./places.js";

const screen = byId("table"),
  table = JSON.parse(screen.dataset.table),
  scoring = Boolean(byId("entry"));
let live,
  rules,
  entry,
  settle,
  busy,
  declared,
  followed,
  reloading,
  shown = false;

function statusLine(current, { sheet, ahead }, disputed) {
  const { words } = table,
    [first] = outbox.hands(),
    news = words[live.trouble] || (live.restored && !outbox.openConflict() ? words.restored : "");
  if (!scoring) return news || (first ? words.elsewhere : "");
  if (live.unsent && (outbox.items().length || (current && current.unsent))) {
    const overHere = live.unsent === words.offlineWaiting && sheet.outcome && sheet.lines.length;
    return overHere ? words.overHere : live.unsent;
  }
  if (live.trouble || !current) return news;
  const needsAnswer = first && (first.refusal || outbox.openConflict());
  if (needsAnswer) return first.key === current.ticket.key ? "" : words.held;
  if (outbox.isBygone(current.ticket, live.state)) return `${words.restored} ${words.compare}`;
  if (ahead.length) return fill(words.overtaken, { n: ahead[0].number });
  return disputed ? words.disputed : "";
}

// A panel that takes the pad's place must not catch a tap that was meant for the pad.
function showPanel(id, content) {
  if (content === shown) return;
  shown = content;
  byId("conflict").innerHTML = id === "conflict" ? content.text : "";
  guard(byId(id), 900);
}

function draw() {
  if (isTakenOver()) return;
  const { state } = live;
  // A busy phone isn't reloaded when the rules change, and must not end the game by the old ones.
  Object.assign(rules, rules.changed(state.options));
  const onPad = scoring ? entry.draw() : { view: comingHand(rules, state.sheet) };
  declared = JSON.stringify(onPad.view.declared);
  const current = scoring && entry.current,
    waiting = scoring ? outbox.hands() : [];
  const now = standing(rules, state, waiting, current);
  // Only the phone's own screens can end a game without the server.
  const ended = now.sheet.outcome && now.sheet.lines.length && !onPad.busy;
  if (ended && live.unsent === table.words.offlineWaiting && goOnAlone()) return;
  const conflict = !onPad.busy && outbox.openConflict(),
    asked = Boolean(current && current.asked);
  busy = onPad.busy || (scoring && outbox.items().length > 0);
  const rivalled = now.rivalled.filter(({ key }) => !conflict || key !== conflict.key);
  drawWaiting(table, now.sheet, rivalled);
  drawBoard(table, rules, now.sheet);
  drawTurn(table, onPad.view);
  screen.classList.toggle("busy", busy);
  screen.classList.toggle("waits", waiting.length > 0);
  screen.classList.toggle("disputed", Boolean(onPad.disputed));
  screen.classList.toggle("ends", Boolean(now.sheet.outcome) && !onPad.busy);
  screen.classList.toggle("scoring", scoring && (busy || !state.closed));
  const panel = conflict ? "conflict" : asked ? "question" : "next";
  showPanel(panel, conflict || asked);
  for (const each of all("#conflict, #question, #next")) each.hidden = each.id !== panel;
  if (state.closed && !busy) byId("next").hidden = true;

  // Sent with no connection, these would swap the sheet for the browser's error page.
  const cutOff = live.trouble === "unreached" && !("standby" in document.documentElement.dataset);
  for (const each of all("#live button:not([type])")) each.disabled = cutOff;

  const status = statusLine(current, now, onPad.disputed);
  if (byId("status").textContent !== status) put(byId("status"), status);
  if (reloading) return;
  // A hand that new rules have refused may need their keys, and it survives the reload.
  if (busy && (outbox.items().length || !byId("refusal").firstElementChild)) return;
  const movedOn = !busy && state.rematch && state.rematch !== followed;
  if (!busy) followed = state.rematch;
  if (movedOn) location.assign(state.rematch + table.follow);
  // The rules, the names or the app itself have changed.
  else if (state.page !== table.page && !live.trouble) {
    table.page = state.page;
    location.replace(table.urls.page + table.follow);
  }
}

// At once, as the page may be closed before the phone has the rest of what it needs to go on alone.
function keepGame() {
  const { copy } = live.state,
    name = `game:${copy?.id}`;
  if (!copy || !screen.dataset.club) return;
  remember(name, { ...copy, waitingSince: recall(name)?.waitingSince, seen: Date.now() });
  remember("playing", copy.id);
}

function updated({ detail: before }) {
  keepGame();
  const { closed } = live.state;
  // Should a script fail later, the plain form is for the hand after those on the sheet.
  if (scoring) [byId("entry").version.value, byId("entry").era.value] = [live.seated, live.era];
  const showing = () => `${all("[data-when]").map((part) => part.hidden)}`,
    [keysBefore, declaredBefore] = [showing(), declared];
  if (live.restored) outbox.dropConflict();
  else cheer(before, live.state);
  draw();
  if (showing() !== keysBefore || (declared !== declaredBefore && !entry.current)) guard(byId("keys"), 900);
  if (closed && !before.closed) {
    guard(byId("afterwards"), 1500);
    // The hands were asked for the last time that it ended.
    if (location.hash === "#live") location.replace("#table");
    if (!document.activeElement.offsetParent)
      (screen.querySelector(".ending") || screen.querySelector(".sheet")).focus({ preventScroll: true });
  }
}

function tapped(tap) {
  if (tap.target.closest("[data-undo]")) {
    entry.undo();
    guardTappedKey();
  }
  const answer = tap.target.closest("[data-answer]");
  if (answer) entry.answer(answer.dataset.answer === "new");
  const choice = tap.target.closest("#conflict [name=keep]");
  if (choice) {
    tap.preventDefault();
    guard(byId("conflict"), 900);
    settle({ keep: choice.value, ...Object.fromEntries(new FormData(choice.form)) });
  }
}

// Polls bring the page up to date after Back, but would follow the rematch that was just left.
function restored(event) {
  if (!isScripted()) return;
  event.preventDefault();
  reloading = live.state.closed && !busy;
  if (reloading) location.reload();
}

start([loadRules(), scoring && load("pad")], (loaded, pad) => {
  // The pad keeps the rules that its keys were drawn for.
  rules = { ...loaded };
  live = createLive(table);
  followed = live.state.rematch;
  addEventListener("restored", restored);
  addEventListener("changed", draw);
  addEventListener("updated", updated);
  addEventListener("storage", changed);
  if (scoring) {
    entry = createEntry(table, rules, pad.createPad(loaded), live);
    settle = outbox.keepSending(live, entry);
    screen.addEventListener("click", tapped);
  }
  // Called outright, as an event would hide a failure from `start`.
  draw();
  changed();
  screen.dataset.ready = "";
  keepGame();
  // The pad does without these extras if they fail.
  if (screen.dataset.club) setTimeout(() => import("../offline/standby.js").catch(() => null), 2000);
  if (location.protocol === "https:")
    import("./installed.js").then(({ install }) => install(live)).catch(() => null);
});
