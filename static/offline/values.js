// Values as a template sees them, which is as Python does: an empty list is false, and so on.

// Text that is HTML already. Any other is escaped on its way into a page.
class Markup {
  constructor(html) {
    this.html = html;
  }
  toString() {
    return this.html;
  }
  toJSON() {
    return this.html;
  }
}

// The arguments that a call gives by name. They come last.
export class Named {}

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;" };
const isObject = (value) => typeof value === "object" && value !== null;

export const safe = (html) => new Markup(`${html}`);
export const isSafe = (value) => value instanceof Markup;
export const text = (value) => (value === undefined || value === null ? "" : `${value}`);
export const escapeAll = (value) => text(value).replace(/[&<>"']/g, (sign) => ESCAPES[sign]);
export const escape = (value) => (isSafe(value) ? value.html : escapeAll(value));
const plain = (value) => (isSafe(value) ? value.html : value);

export function items(value) {
  if (!value) return [];
  return plain(value)[Symbol.iterator] ? [...plain(value)] : Object.keys(value);
}

export const truthy = (value) => Boolean(isObject(value) ? items(value).length : value);

export function equal(one, other) {
  if (!Array.isArray(one) || !Array.isArray(other)) return plain(one) === plain(other);
  return one.length === other.length && one.every((each, at) => equal(each, other[at]));
}

export function contains(whole, part) {
  if (typeof plain(whole) === "string") return plain(whole).includes(part);
  return items(whole).some((each) => equal(each, part));
}

const METHODS = {
  items: (dict) => Object.entries(dict),
  get: (dict, key, otherwise) => dict[key] ?? otherwise,
  index: (list, item) => list.indexOf(item),
  isdigit: (word) => /^\d+$/.test(word),
};

export function attribute(whole, name) {
  if (whole === undefined || whole === null) return undefined;
  const owner = plain(whole),
    found = owner[name < 0 ? owner.length + name : name];
  if (found === undefined && name in METHODS) return (...args) => METHODS[name](owner, ...args);
  return typeof found === "function" && !isObject(owner) ? found.bind(owner) : found;
}

// Python's `%`, with a list of values or an object that names them.
export function format(pattern, given, spell = text) {
  const listed = [given].flat();
  return text(pattern).replace(/%(?:\((\w+)\))?([sd%])/g, (_all, name, kind) =>
    kind === "%" ? "%" : spell(name ? given[name] : listed.shift()),
  );
}
