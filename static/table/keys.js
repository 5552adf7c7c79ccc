// What the pads of all games share: their keys, and the phone's memory.

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const byId = (id) => document.getElementById(id);
export const shown = (number) => String(number).replace("-", "−");
export const signed = (number) => (number < 0 ? shown(number) : `+${number}`);
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const keys = (action) => all(`[data-do=${action}]`);
export const press = (key, on) => key.setAttribute("aria-pressed", Boolean(on));

// `crypto.randomUUID` is missing on plain HTTP.
export const hex = (words) =>
  [...crypto.getRandomValues(new Uint32Array(words))]
    .map((part) => part.toString(16).padStart(8, "0"))
    .join("");

// The added mark keeps a phone from drawing a suit as an emoji.
export const asText = (text) => `${text}`.replace(/([♠♣♥♦])\ufe0e?/g, "$1\ufe0e");
export const put = (parent, text) => (parent.textContent = asText(text));
export const copyOf = (template) => byId(template).content.firstElementChild.cloneNode(true);

// Whoever changes what this phone knows says so, and the screen and the sending follow.
export const changed = () => dispatchEvent(new Event("changed"));

// Whether the phone takes the game over from the server's page, and does what `detail` names.
export const goOnAlone = (detail) =>
  !dispatchEvent(new CustomEvent("stranded", { cancelable: true, detail }));

// The pad's question, on the pages that have room for it.
export function ask(question, aside = "") {
  if (!byId("asks")) return;
  put(byId("asks").firstChild, question);
  put(byId("asks").lastChild, aside);
}

export function showOnly(parts) {
  const focused = byId("keys").contains(document.activeElement) && document.activeElement;
  for (const each of all("[data-when]")) each.hidden = !parts[each.dataset.when];
  if (focused && !focused.offsetParent) byId("keys").focus({ preventScroll: true });
}

// Storage may be full or switched off, and then the page's own memory has to do.
const unstored = {};

export const isUnstored = (name) => Boolean(unstored[name]);

export function recall(name) {
  try {
    return name in unstored ? unstored[name] : JSON.parse(localStorage.getItem(name));
  } catch (_) {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    delete unstored[name];
  } catch (_) {
    unstored[name] = value;
  }
}

// When the keys change under a finger, its second tap must not hit what is there now.
const guarded = new Set();
const KEY = "button, .button";
let tapped = null;

function hold(keys, milliseconds) {
  guarded.add(keys);
  mark();
  setTimeout(() => guarded.delete(keys) && mark(), milliseconds);
}

export const guard = (part, milliseconds) => hold(all(KEY, part), milliseconds);

export function guardTappedKey() {
  const covers = (box) =>
    box.right > tapped.left &&
    box.left < tapped.right &&
    box.bottom > tapped.top &&
    box.top < tapped.bottom;
  if (tapped)
    hold(
      all(KEY).filter((key) => covers(key.getBoundingClientRect())),
      900,
    );
}

function mark() {
  for (const key of all("[aria-disabled]")) key.removeAttribute("aria-disabled");
  for (const keys of guarded) for (const key of keys) key.setAttribute("aria-disabled", true);
}

addEventListener(
  "click",
  (tap) => {
    const key = tap.detail && tap.target.closest(KEY);
    if (key && key.hasAttribute("aria-disabled")) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      tapped = key && key.getBoundingClientRect();
    }
  },
  true,
);
