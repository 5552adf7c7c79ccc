// A game's options as a form, as `web/setup/option_fields.py` has them.
import { faultInOption, faultInOptions } from "../../engine/record.js";
import { field, form } from "../forms.js";
import { kit } from "../kit.js";
import { defaultsOf, rulesOf, rulesSummary, valueLabel } from "../rules.js";
import { explain } from "../wording.js";

export const asText = (value) => (typeof value === "boolean" ? `${+value}` : `${value ?? ""}`);

export const textsOf = (options) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, asText(value)]));

export function nearestSize(kind, players) {
  const wanted = +players || kit.games[kind].usual,
    sizes = Object.keys(kit.games[kind].sizes).map(Number);
  return sizes.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0];
}

function fromText(option, typed) {
  const word = typed.trim().toLowerCase();
  if (!word) return option.default;
  return option.choices.find((each) => asText(each) === word) ?? (/^-?\d{1,9}$/.test(word) ? +word : word);
}

function fieldOf(kind, option, typed) {
  const { name, title: label, choices } = option,
    id = `${kind}-${name}`;
  if (choices.length) {
    const labelled = choices.map((value) => [asText(value), valueLabel(kind, name, value)]);
    return field(name, typed, { id, label, choices: labelled });
  }
  const placeholder = asText(option.default) || valueLabel(kind, name, null);
  return field(name, typed, { id, label, inputmode: "numeric", placeholder });
}

export function optionsForm(kind, players, texts) {
  const game = kit.games[kind],
    chosen = defaultsOf(kind),
    fields = {};
  for (const option of game.options) {
    const { name, rule, title } = option,
      typed = texts[name] ?? asText(option.default);
    const value = fromText(option, typed),
      fault = faultInOption({ ...option, name: title }, value);
    fields[name] = fieldOf(kind, option, typed);
    if (fault) fields[name].errors.push({ message: explain(fault), rule });
    else chosen[name] = value;
  }
  const impossible = faultInOptions(game, players, chosen);
  if (impossible) fields[impossible.option].errors.push(impossible);
  const ruleset = rulesOf(kind, players, impossible ? {} : chosen),
    whole = form({ fields: Object.values(fields) });
  const isIdle = (name) => chosen[name] === ruleset.options[name] && !fields[name].errors.length;
  const groups = Object.entries(game.groups).map(([title, names]) => [title, names.map((name) => fields[name])]);
  return Object.assign(whole, {
    ...{ kind, players, chosen, ruleset, known: Object.keys(fields) },
    groups: Object.fromEntries(groups),
    idle: ruleset.idle_options.filter(isIdle),
    summary: whole.refused ? whole.refused.message : rulesSummary(ruleset),
    suggestion({ name }) {
      const option = game.options.find((each) => each.name === name);
      const suited = option.suggestions.find(([other, choice]) => chosen[other] === choice);
      return asText(suited ? suited[2] : option.default);
    },
  });
}
