// What the set-up, the sheet and the rulebook say beside the scores. A test holds it to the engine.
import { cardFace } from "../../engine/reasons.js";
import { _ } from "../../offline/wording.js";

export const factsOf = (_rules, { overcall }) => ({
  idle: overcall === "nobody" ? ["overcall_made"] : [],
});

export function bySide({ sides, isMade }, hand, names) {
  const called = hand.overcall ? _("14 over 14") : hand.bid,
    bid = hand.trump ? `${called}${cardFace(` ${hand.trump}`)}` : called;
  const told = _("%(name)s bid %(bid)s", { name: names.seats[hand.bidder], bid });
  return sides.map((seats) => (seats.includes(hand.bidder) ? told + (isMade(hand) ? " ✓" : "") : ""));
}

export function cheerOf({ total, isMade }, { row: { entry } }, names) {
  if (entry.bid !== total || !isMade(entry)) return null;
  const words = _("%(name)s bid 14 and made it.", { name: names.seats[entry.bidder] });
  return { seat: entry.bidder, icon: "sparkles", words };
}
