// What this phone keeps, in local storage.
//
// `club:ID` is a club's copy, as `web/offline/copies.py` gives it. The pocket edition has one too.
// `game:ID` is a game as the server last had it (`web/table/copy.py`), and `outbox:ID` the steps
// that it still lacks. A game that is `unstarted` is not on the server at all.
import { isUnstored, recall, remember } from "../table/keys.js";

const KEPT_MS = 2 * 24 * 3600 * 1000;

export class StorageFull extends Error {}

// All or none: a change that can't be kept must not seem to have happened.
export function keep(changes) {
  const undo = [];
  const set = (name, json) =>
    json === null ? localStorage.removeItem(name) : localStorage.setItem(name, json);
  try {
    for (const [name, value] of Object.entries(changes)) {
      const before = localStorage.getItem(name);
      set(name, value === null ? null : JSON.stringify(value));
      undo.unshift([name, before]);
    }
  } catch (_) {
    for (const [name, before] of undo) set(name, before);
    throw new StorageFull();
  }
  // What the page had to hold in its memory would hide what is stored now.
  for (const name of Object.keys(changes).filter(isUnstored)) remember(name, changes[name]);
}

// For what the server has too, and so is no loss.
export function keepIfRoom(changes) {
  try {
    keep(changes);
  } catch (_) {}
}

export function idsOf(kind) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(`${kind}:`));
    return names.map((name) => name.slice(kind.length + 1));
  } catch (_) {
    return [];
  }
}

export const clubOf = (id) => recall(`club:${id}`);
export const stepsOf = (id) => recall(`outbox:${id}`) || [];
export const isWaiting = (game) => !game.deleted && Boolean(game.unstarted || stepsOf(game.id).length);

// One that the club took for a game of its own has `movedTo` that.
export function gameOf(id) {
  const game = recall(`game:${id}`);
  return game?.movedTo ? gameOf(game.movedTo) : game;
}

// In the order of play.
export const gamesOf = (club) =>
  idsOf("game")
    .map((id) => recall(`game:${id}`))
    .filter((game) => game && !game.movedTo && (!club || game.club === club))
    .sort((one, other) => one.started - other.started);

export const latestClub = (test) =>
  idsOf("club")
    .map(clubOf)
    .filter((club) => club && test(club))
    .sort((one, other) => other.seen - one.seen)[0];

// A slow answer may be older than what is kept.
export function keepCopy(copy) {
  const kept = recall(`game:${copy.id}`),
    ahead = kept && !kept.unstarted && kept.era === copy.era ? kept.version - copy.version : -1;
  if (ahead > 0 || (ahead === 0 && isWaiting(kept))) return;
  const { waitingSince, dealsNext } = kept || {};
  keepIfRoom({ [`game:${copy.id}`]: { ...copy, waitingSince, dealsNext, seen: Date.now() } });
}

// The steps of a deleted game that the club has stay, as it may be restored.
export function forgotten(id) {
  const parts = ["game", "entry", "answered", ...(recall(`game:${id}`)?.unstarted ? ["outbox"] : [])];
  return Object.fromEntries(parts.map((part) => [`${part}:${id}`, null]));
}

export function keepClub({ club, games, deleted = [] }) {
  keepIfRoom({ [`club:${club.id}`]: { ...club, seen: Date.now() } });
  games.forEach(keepCopy);
  for (const id of deleted) if (!stepsOf(id).length && !recall(`entry:${id}`)) keepIfRoom(forgotten(id));
  for (const id of idsOf("game")) {
    const game = recall(`game:${id}`);
    const isOld = game?.club === club.id && Date.now() - game.seen > KEPT_MS;
    if (isOld && !isWaiting({ ...game, id }) && !recall(`entry:${id}`)) keepIfRoom(forgotten(id));
  }
}

// Games that the club lacks stay, to be saved as a file or sent after joining again.
export function forgetClub(id) {
  const games = gamesOf(id);
  for (const game of games) if (!isWaiting(game)) keepIfRoom(forgotten(game.id));
  const stub = { id, players: [], houseRules: [], defaults: {}, notes: {}, seen: 0, out: true };
  keepIfRoom({ [`club:${id}`]: games.some(isWaiting) ? stub : null });
}
