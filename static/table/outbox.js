// Hands wait here, in order, until a reply names their key.
import { isTakenOver } from "../core/start.js";
import { game } from "./game.js";
import { byId, changed, isUnstored, recall, remember } from "./keys.js";

const NAME = `outbox:${game.id}`,
  ANSWERED = `answered:${game.id}`,
  RETRY = 2000;
let conflict = null;

// Read afresh each time: another tab may have the same game open.
export const items = () => recall(NAME) || [];
export const hands = () => items().filter((item) => item.action === "hand");

function keep(list) {
  remember(NAME, list.length ? list : null);
}

// An item with the same key keeps its place.
export function place(item) {
  const list = items(),
    at = list.findIndex(({ key }) => key === item.key);
  list[at < 0 ? list.length : at] = item;
  keep(list);
}

export const remove = (item) => keep(items().filter(({ key }) => key !== item.key));

// The hand may have got through, so the server is told as well.
export function withdraw({ key }) {
  const hand = hands().find((each) => each.key === key);
  if (hand) place({ action: "withdraw", key, ticket: hand.ticket });
}

// The first release's tickets name no era, and neither does a club that was never restored.
export const isBygone = (ticket, { era }) => (ticket.era || "") !== era;

// Takes the server's answer, unless the item has been withdrawn on the way.
function answer(sent, { status, text, version, follow }, era) {
  const item = items().find(({ key, action }) => key === sent.key && action === sent.action);
  conflict = item && status === 409 ? { key: item.key, text, version } : null;
  if (status === 200 && sent.action === "hand") {
    const ids = [...lastAnswered().ids.slice(-20), sent.ticket.id];
    remember(ANSWERED, { key: sent.key, fields: sent.fields, version: follow, era, ids });
  }
  if (item && status === 200) remove(item);
  else if (item && !conflict) place({ ...item, refusal: text });
}

// The hand that last went in, with the version that follows it, and the ids of the latest to do so.
export const lastAnswered = () => recall(ANSWERED) || { ids: [] };

// A hand that can be neither sent nor stored goes back on the pad, rather than seem safe.
function refuseUnstored(item, refusal) {
  if (isUnstored(NAME) && item.entry) place({ ...item, refusal });
}

export const dropConflict = () => (conflict = null);

export function openConflict() {
  const [first] = items();
  if (conflict && !(first && first.key === conflict.key && first.action !== "withdraw")) conflict = null;
  return conflict;
}

// When the game moves on under an open conflict, the hand is sent again for a fresh look.
function nextToSend(version) {
  const [first] = items(),
    open = openConflict();
  return first && !first.refusal && !(open && open.version >= version) ? first : null;
}

// Sends the outbox in order, and then what the open entry has declared.
export function keepSending(live, entry) {
  let sending = false,
    timer;

  async function deliver(item, fields = { ...item.fields, ...item.ticket, ...item.also }) {
    // The phone's own screens may rewrite a step that is still `fresh`.
    if (item.fresh) place({ ...item, fresh: false });
    const reply = await live.post(item.action, item.key, fields);
    if (isTakenOver()) return null;
    if (reply) answer(item, reply, live.state.era);
    else if (items()[0]?.action === "hand") refuseUnstored(item, byId("unstored").innerHTML);
    if (reply && reply.status === 200) live.show(reply);
    return reply;
  }

  function sendNext() {
    const item = nextToSend(live.state.version);
    return item ? deliver(item) : !items().length && entry.declare();
  }

  async function send() {
    if (sending || isTakenOver()) return;
    clearTimeout(timer);
    sending = true;
    try {
      for (let reply; (reply = sendNext()); changed()) if (!(await reply)) return changed();
    } finally {
      sending = false;
      timer = setTimeout(send, RETRY);
    }
  }

  addEventListener("changed", send);
  addEventListener("online", send);
  addEventListener("beforeunload", (leaving) => {
    if (!items().length || isTakenOver()) return;
    leaving.preventDefault();
    leaving.returnValue = true;
  });

  // Sends the choice that was made about the conflict at the head of the 
  return (fields) => deliver(items()[0], fields).then(changed);
}
