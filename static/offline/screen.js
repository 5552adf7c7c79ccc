// Draws the phone's own screens in the open page, and takes its links and forms as a server would.
//
// A view gets the parts of its address, and a post also the form's fields. Each gives an address to
// go to, null if only the server can do it, or a screen: a `template` with its `context`, `ready` to
// start its scripts, and `handsBack` to name the server's page for it once that would do as well.
import { all, asText, byId, put } from "../table/keys.js";
import { createGlobals } from "./globals.js";
import { createJinja } from "./jinja.js";
import { STATIC, kit } from "./kit.js";
import { addressOf, match, onPhone, pathTo } from "./routes.js";
import { StorageFull } from "./store.js";
import { _ } from "./wording.js";

// Where a link leads that isn't offered here.
const NOWHERE = "#nowhere";
export const views = {};
export const posts = {};
export let shown = null;
let jinja,
  styles,
  drawing = "";

export function urlFor(name, values = {}) {
  const endpoint = name[0] === "." ? drawing.split(".")[0] + name : name;
  const isOffered = views[endpoint] ? views[endpoint].offers?.(values) ?? true : posts[endpoint];
  return isOffered ? onPhone(pathTo(endpoint, values)) : NOWHERE;
}

// The styles wait in the page, as they could not be fetched when they are wanted.
export function prepare() {
  jinja = createJinja(kit.templates, createGlobals(urlFor));
  styles = kit.styles.map((name) =>
    Object.assign(document.createElement("link"), { rel: "stylesheet", media: "not all", href: STATIC + name }),
  );
  const loading = styles.map((link) => new Promise((done) => (link.onload = link.onerror = done)));
  document.head.append(...styles);
  return Promise.all(loading);
}

function tidy(part) {
  for (const link of all(`[href="${NOWHERE}"]`, part))
    (link.parentNode.matches("li") ? link.parentNode : link).remove();
  for (const list of all("h2 + ul", part))
    if (!list.children.length && !list.id) [list.previousElementSibling, list].forEach((each) => each.remove());
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = asText(texts.currentNode.data);
}

// Takes the links and scripts out of what was drawn, and gives the styles that it asked for.
function stylesOf(part) {
  const wanted = all(":not(noscript) > link[rel=stylesheet]", part).map(({ href }) => href);
  for (const each of all("link, script", part)) each.remove();
  return wanted;
}

function applyStyles() {
  const wanted = [...Object.values(shown.styles).flat(), `${STATIC}offline/offline.css`];
  for (const link of styles) link.media = wanted.includes(link.href) ? "all" : "not all";
}

function parse(template, context) {
  const page = new DOMParser().parseFromString(jinja.render(template, context), "text/html");
  tidy(page.body);
  return page;
}

export const macrosOf = (template) => jinja.macros(template);

// A template that is no whole page, as elements.
export const part = (template, context) => parse(template, context).body;

export function redraw(id, template, context) {
  const page = parse(template, context);
  shown.styles[id] = stylesOf(page);
  byId(id).textContent = "";
  byId(id).append(...page.body.childNodes);
  applyStyles();
}

function draw(screen, address) {
  const page = parse(screen.template, screen.context),
    live = page.getElementById("live");
  shown = { ...screen, address, styles: { live: live ? stylesOf(live) : [], page: stylesOf(page) } };
  const root = document.documentElement;
  Object.assign(root.dataset, { alone: "", scripts: "on" });
  root.lang = kit.language;
  for (const link of all("link[rel=stylesheet]")) if (!styles.includes(link)) link.remove();
  applyStyles();
  document.title = page.title;
  document.body.replaceWith(page.body);
  scrollTo(0, 0);
  screen.ready?.();
  const [, anchor] = address.split("#");
  (document.querySelector("[aria-invalid=true], .problem:not(:empty):not([hidden])") || byId(anchor))?.scrollIntoView({ block: "center" });
  dispatchEvent(new Event("drawn"));
}

// `how` is the history's `pushState` or `replaceState`.
export function go(address, how = "pushState") {
  const { endpoint, args } = match(address, views);
  drawing = endpoint || "";
  const screen = views[endpoint]?.(args) || views.needsServer(address);
  if (typeof screen === "string") return go(screen, how);
  history[how](null, "", onPhone(address));
  draw(screen, address);
}

export function tellFull() {
  const words = _("This phone can't keep any more: its storage is full or blocked. Nothing was saved.");
  if (byId("miscount")) put(byId("miscount"), words);
  else alert(words);
}

// Whether the phone could do it by itself.
export function post(action, fields) {
  const { endpoint, args } = match(addressOf(action), posts);
  drawing = endpoint || "";
  try {
    const answer = posts[endpoint]?.(args, fields);
    if (typeof answer === "string") go(answer, "replaceState");
    else if (answer) draw(answer, addressOf(location.href));
    return Boolean(answer);
  } catch (error) {
    if (!(error instanceof StorageFull)) throw error;
    tellFull();
    return true;
  }
}
