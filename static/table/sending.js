// Sends what waits on this phone: the outbox in order, and then what the open entry has declared.
import { isTakenOver } from "../core/start.js";
import { byId, changed } from "./keys.js";
import * as outbox from "./outbox.js";

const RETRY = 2000;

export function keepSending(live, entry) {
  let sending = false,
    timer;

  async function deliver(item, fields = { ...item.fields, ...item.ticket, ...item.also }) {
    // The phone's own screens may rewrite a step that is still `fresh`.
    if (item.fresh) outbox.place({ ...item, fresh: false });
    const reply = await live.post(item.action, item.key, fields);
    if (isTakenOver()) return null;
    if (reply) outbox.answer(item, reply, live.state.era);
    else if (outbox.items()[0]?.action === "hand") outbox.refuseUnstored(item, byId("unstored").innerHTML);
    if (reply && reply.status === 200) live.show(reply);
    return reply;
  }

  function sendNext() {
    const item = outbox.nextToSend(live.state.version);
    return item ? deliver(item) : !outbox.items().length && entry.declare();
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
    if (!outbox.items().length || isTakenOver()) return;
    leaving.preventDefault();
    leaving.returnValue = true;
  });

  // Sends the choice that was made about the conflict at the head of the outbox.
  return (fields) => deliver(outbox.items()[0], fields).then(changed);
}
