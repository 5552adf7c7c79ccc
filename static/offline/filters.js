// Those of Jinja's own filters and tests that the phone's templates use.
import { attribute, contains, equal, escape, escapeAll, isSafe, items, safe, text, truthy } from "./values.js";

export const TESTS = {
  defined: (value) => value !== undefined,
  undefined: (value) => value === undefined,
  none: (value) => value === null,
  sameas: (value, other) => value === other,
  in: (value, whole) => contains(whole, value),
};

const dig = (value, path) => (path ? path.split(".").reduce(attribute, value) : value);

const picking =
  (wanted) =>
  (list, path, test, ...args) =>
    items(list).filter((each) => (test ? TESTS[test] : truthy)(dig(each, path), ...args) === wanted);

// Where any part is HTML, the others are escaped to join it.
const mixing = (parts, combine) =>
  parts.some(isSafe) ? safe(combine(parts.map(escape))) : combine(parts.map(text));

const json = (value) =>
  JSON.stringify(value ?? null).replace(/[<>&']/g, (sign) => `\\u00${sign.charCodeAt().toString(16)}`);

export const FILTERS = {
  abs: Math.abs,
  first: (list) => items(list)[0],
  forceescape: (value) => safe(escapeAll(value)),
  join: (list, between = "") =>
    mixing([between, ...items(list)], ([glue, ...parts]) => parts.join(glue)),
  last: (list) => items(list).pop(),
  length: (list) => items(list).length,
  list: items,
  lower: (value) => text(value).toLowerCase(),
  map: (list, how) => items(list).map((each) => (how.attribute ? dig(each, how.attribute) : FILTERS[how](each))),
  max: (list) => Math.max(...list),
  reject: (list, ...test) => picking(false)(list, "", ...test),
  rejectattr: picking(false),
  replace: (...parts) => mixing(parts, ([whole, old, fresh]) => whole.split(old).join(fresh)),
  safe,
  select: (list, ...test) => picking(true)(list, "", ...test),
  selectattr: picking(true),
  string: (value) => (isSafe(value) ? value : text(value)),
  sum: (list, path) => items(list).flatMap((each) => dig(each, path)),
  tojson: (value) => safe(json(value)),
  trim: (value) => text(value).trim(),
  unique: (list) => items(list).filter((each, at, all) => all.findIndex((it) => equal(it, each)) === at),
  upper: (value) => text(value).toUpperCase(),
  xmlattr(attributes) {
    const given = Object.entries(attributes).filter(([, value]) => (value ?? null) !== null);
    return safe(given.map(([name, value]) => ` ${name}="${escape(value)}"`).join(""));
  },
};
