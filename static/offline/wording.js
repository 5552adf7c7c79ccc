// The kit's language: its messages, and the names and dates as `companion/wording` spells them.
import { putInWords } from "../engine/reasons.js";
import { shown } from "../table/keys.js";
import { kit } from "./kit.js";
import { format } from "./values.js";

export const gettext = (message) => kit.messages[message] ?? message;
export const inContext = (context, message) => kit.messages[`${context}\u0004${message}`];
export const plural = (singular, count) => kit.messages[`${singular}\0`][count === 1 ? 0 : 1];

export const _ = (message, values) => format(gettext(message), values);
export const pgettext = (context, message) => inContext(context, message);
export const ngettext = (singular, _plural, num) => format(plural(singular, num), { num });

export const number = shown;

export function listed(words) {
  if (words.length < 2) return words.join();
  return `${words.slice(0, -1).join(", ")}${kit.and}${words[words.length - 1]}`;
}

export function day(date, style = "long") {
  const month = style === "medium" ? (kit.language === "fi" ? "numeric" : "short") : "long";
  const parts = { day: "numeric", month, year: "numeric" };
  return new Date(`${date}T12:00`).toLocaleDateString(kit.locale, parts);
}

export function explain(reason, names) {
  const own = kit.games[(reason.rule || "").split(".")[0]]?.sentences;
  return putInWords(reason, { ...kit.sentences, ...own }, names);
}

export function announceWinners({ winners }, { seats, sides }) {
  const names = listed(winners.map((side) => sides[side]));
  if (winners.length > 1) return _("%(names)s share the win", { names });
  if (sides.length < seats.length) return _("Winners: %(names)s", { names });
  return _("%(name)s wins", { name: names });
}
