// Sends a club what waits on this phone: game by game in the order of play, and step by step.
// A step that the server questions is left for the game's own page, which shows the choices.
import { recall } from "../table/keys.js";
import { isInLine } from "./changes.js";
import { ROOT } from "./kit.js";
import { pathTo } from "./routes.js";
import { afterStep } from "./steps.js";
import { clubOf, gameOf, gamesOf, isWaiting, keep, keepClub, keepIfRoom, stepsOf } from "./store.js";

const ENDPOINTS = { hand: "entry.hand", withdraw: "entry.withdraw", mend: "mending.mend" };

// Resolves to null unless it is our server that answers: a Wi-Fi sign-in page says 200 too.
export async function ask(path, patience, fields) {
  const stop = new AbortController(),
    timeout = setTimeout(() => stop.abort(), patience);
  const headers = { "HX-Request": "true", Accept: "application/json" };
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  try {
    const reply = await fetch(ROOT + path.slice(1), { ...post, headers, signal: stop.signal });
    if (!reply.headers.get("Companion-Release")) return null;
    return { status: reply.status, headers: reply.headers, text: await reply.text() };
  } catch (_) {
    return null;
  } finally {
    clearTimeout(timeout);
  }
}

export const isReachable = async () => Boolean(await ask(pathTo("site.health"), 3000));

// Resolves to whether the club answered, and still has this phone in it.
export async function refresh(id) {
  const reply = await ask(pathTo("copies.club", { club_id: id }), 8000);
  if (reply?.status === 200) keepClub(JSON.parse(reply.text));
  else if ([403, 404].includes(reply?.status) && clubOf(id))
    keepIfRoom({ [`club:${id}`]: { ...clubOf(id), out: true } });
  return reply?.status === 200;
}

function causeOf({ text }) {
  return text.startsWith("{") ? JSON.parse(text).error.message : "";
}

// `held` says why the game waits for a person. It is blank where the club has a page for it, which
// will ask, or offer to restore it.
function hold(id, reply) {
  if (reply.status === 400 || reply.status >= 500) throw new Error("Try later");
  const hasPage = !gameOf(id).unstarted && ![403, 404].includes(reply.status);
  keepIfRoom({ [`game:${id}`]: { ...gameOf(id), held: hasPage ? "" : causeOf(reply) } });
}

async function post(club, path, fields) {
  const reply = await ask(path, 10000, { ...fields, csrf_token: clubOf(club).csrf });
  if (!reply) throw new Error("Try later");
  return reply;
}

async function sendStart({ id, club, kind, options, players, dealer, started, unstarted }) {
  const age = Math.round((Date.now() - started) / 1000),
    after = gameOf(unstarted.after)?.id;
  const game = JSON.stringify({ ...unstarted, id, kind, options, players, dealer, age, after });
  const reply = await post(club, pathTo("starts.start", { club_id: club }), { game });
  if (reply.status !== 200) return hold(id, reply);
  // Another tab may have got this far first.
  if (!gameOf(id).unstarted) return gameOf(id).id;
  const copy = JSON.parse(reply.text),
    { rematch, waitingSince, dealsNext } = gameOf(id);
  const own = stepsOf(id).map((step) => ({ ...step, ticket: { ...step.ticket, era: copy.era } }));
  const steps = copy.id === id ? own : [...stepsOf(copy.id), ...own];
  keep({
    [`game:${id}`]: { club, movedTo: copy.id, seen: Date.now() },
    [`outbox:${id}`]: null,
    [`game:${copy.id}`]: { ...copy, rematch: copy.rematch || rematch, waitingSince, dealsNext, seen: Date.now() },
    [`outbox:${copy.id}`]: steps.length ? steps : null,
  });
  return copy.id;
}

// As `table/outbox.js` notes it, so that this phone's own rows aren't taken for another's.
function answeredWith({ id, era }, { action, key, fields, ticket }, version) {
  const before = recall(`answered:${id}`) || { ids: [] },
    ids = [...before.ids.slice(-20), ticket.id];
  return action === "hand" ? { key, fields, version, era, ids } : { ...before, ids };
}

async function sendSteps(id) {
  for (let first; ([first] = stepsOf(id)).length; ) {
    // From here on it may have got through, and so may not be rewritten.
    const { fresh: _fresh, ...step } = first;
    keep({ [`outbox:${id}`]: [step, ...stepsOf(id).slice(1)] });
    const path = pathTo(ENDPOINTS[step.action], { game_id: id });
    const fields = Object.entries({ ...step.fields, ...step.ticket, ...step.also });
    const spelt = Object.fromEntries(fields.map(([name, it]) => [name, it === true ? 1 : it]));
    const reply = await post(gameOf(id).club, path, spelt);
    if (reply.status !== 200 || reply.headers.get("Entry-Key") !== step.key) return hold(id, reply);
    const [head, ...rest] = stepsOf(id);
    if (head?.key !== step.key || head.action !== step.action) continue;
    const { held: _held, ...game } = gameOf(id),
      inLine = isInLine(step);
    // Where another phone's hand stands for it, the copy may have that already.
    const version = +reply.headers.get("Entry-Version"),
      isThere = step.action === "hand" && version <= game.version;
    // The outbox shrinks first, so that a full storage can empty.
    keep({
      [`outbox:${id}`]: rest.length ? rest : null,
      [`answered:${id}`]: answeredWith(game, step, version),
      [`game:${id}`]: { ...(isThere ? game : afterStep(game, step)), ...(inLine && { after: step.key }) },
    });
  }
}

let sending = null;

// `own` is a game whose page is open, and sends for itself. Resolves to whether the club answered.
export function sendAll(club, own) {
  async function send() {
    if (!(await refresh(club))) return false;
    const waiting = gamesOf(club).filter((game) => isWaiting(game) && game.id !== own);
    for (const game of waiting) {
      const id = game.unstarted ? await sendStart(game) : game.id;
      if (!id || id === own) continue;
      await sendSteps(id);
      if (game.unstarted && game.setAside) await post(club, pathTo("table.set_aside", { game_id: id }));
    }
    return !waiting.length || refresh(club);
  }
  sending = (sending || Promise.resolve()).then(send).catch(() => false);
  return sending;
}
