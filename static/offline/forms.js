// Forms and their fields, as far as `components/form.html` needs them to be like WTForms'.
import { kit } from "./kit.js";
import { escape, safe, text } from "./values.js";
import { _ } from "./wording.js";

function tag(name, attributes, content) {
  const spelt = Object.entries(attributes)
    .filter(([, value]) => value !== false && (value ?? null) !== null)
    .map(([key, value]) => ` ${key.replace(/_/g, "-")}${value === true ? "" : `="${escape(value)}"`}`);
  return safe(`<${name}${spelt.join("")}>${content === undefined ? "" : `${content}</${name}>`}`);
}

// A field draws its control when it is called. With `choices`, of value and label, that is a list.
export function field(name, data, { id = name, label, choices, type = "text", ...usual } = {}) {
  function control(given) {
    const attributes = { id, name, autocomplete: type !== "hidden" && "off", ...usual, ...given };
    if (!choices) return tag("input", { type, value: text(data), ...attributes });
    const options = choices.map(([value, words]) =>
      tag("option", { value, selected: text(value) === text(data) }, escape(words)),
    );
    return tag("select", attributes, options.join(""));
  }
  Object.defineProperty(control, "name", { value: name });
  return Object.assign(control, { id, data, errors: [], label: { text: label }, flags: { hidden: type === "hidden" } });
}

export const hidden = (name, data = "") => field(name, data, { type: "hidden" });
export const numberField = (name, data) => field(name, data, { type: "number" });

// `parts` are fields, lists of fields, and whatever else the template asks of the form.
export function form(parts) {
  const fields = Object.values(parts)
    .flat()
    .filter((part) => part?.flags);
  const whole = { ...parts, [Symbol.iterator]: () => fields[Symbol.iterator]() };
  for (const each of fields) each._form = whole;
  return Object.defineProperty(whole, "refused", {
    configurable: true,
    get: () => whole.problem || fields.flatMap(({ errors }) => errors)[0],
  });
}

export const refuse = (refused, message) => void refused.errors.push({ message });

// A blank is null.
export function wholeNumber(typed, [min, max] = [-kit.limits.POINTS, kit.limits.POINTS]) {
  const spelt = text(typed.data).trim().replace(/^[−–]/, "-");
  if (!spelt) return null;
  if (/^[-+]?\d+$/.test(spelt) && min <= +spelt && +spelt <= max) return +spelt;
  refuse(typed, _("Give a number from %(min)s to %(max)s.", { min, max }));
  return null;
}

export function line(typed, limit) {
  const words = text(typed.data).normalize().replace(/[\s\p{Cc}]+/gu, " ").trim(),
    { length } = [...words];
  const said = { start: [...words].slice(0, 15).join(""), length, limit };
  if (length > limit) refuse(typed, _("“%(start)s…” is too long: %(length)d characters, and %(limit)d fit.", said));
  return /[^\p{Cf} ]/u.test(words) ? words : "";
}
