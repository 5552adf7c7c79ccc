// This phone's games as a game record: saved, shared, or opened again.
import { readGame, tidied } from "../engine/record.js";
import { addRow, isHand, scoreSheet } from "../engine/sheet.js";
import { sittersCalled } from "../setup/faces.js";
import { hex } from "../table/keys.js";
import { eveningDate } from "./changes.js";
import { kit } from "./kit.js";
import { isSame } from "./rows.js";
import { scripts } from "./rules.js";
import { playedOn, sheetOf } from "./steps.js";
import { gameOf, gamesOf, keep, keepIfRoom, stepsOf } from "./store.js";
import { _, explain } from "./wording.js";

const MOST_BYTES = 5 * 1024 * 1024;

export class BadFile extends Error {}

function recordOf(kept) {
  const { id, kind, players, dealer, date, options, rows } = playedOn(kept),
    now = players.map((each) => each?.name ?? null);
  const seatings = rows.map(({ sat }) => sat || now),
    first = seatings[0] || now;
  const records = rows.map(({ record }, at) =>
    `${seatings[at]}` === `${seatings[at - 1] || first}` ? record : { ...record, players: seatings[at] },
  );
  return { game: kind, id, players: first, dealer, date, rules: options, rows: records };
}

function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Chrome's share sheet takes text files, but no JSON.
export async function saveGames(games, { share }) {
  const text = JSON.stringify({ format: 1, games: games.map(recordOf) }),
    name = `companion-${games[games.length - 1].date}`;
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  const shared =
    share &&
    navigator.canShare?.({ files }) &&
    (await navigator.share({ files }).then(() => "yes", (error) => error.name === "AbortError" && "closed"));
  if (shared === "closed") return;
  if (!shared) download(new File([text], `${name}.json`, { type: "application/json" }));
  games.forEach(({ id }) => noteFiled(gameOf(id)));
}

// Its steps go on waiting, and tell the club what the file held: see `web/table/filed.py`.
function noteFiled(kept) {
  const game = playedOn(kept),
    scores = sheetOf(game).lines.map((line) => line.scores);
  const steps = stepsOf(game.id).map((step) => {
    const place = game.rows.findIndex(({ id }) => id === step.ticket.id);
    return { also: { filed: JSON.stringify({ scores, ...(place >= 0 && { place }) }) }, ...step };
  });
  const filed = { ...kept, filed: Date.now() };
  keepIfRoom({ [`game:${game.id}`]: filed, [`outbox:${game.id}`]: steps.length ? steps : null });
}

function parsed(text) {
  try {
    const { format, games } = JSON.parse(text);
    if (format === 1 && Array.isArray(games)) return games;
  } catch (_error) {}
  throw new BadFile(_("That is not a game record. Spreadsheets can be brought into a club, but not here."));
}

function checkedNames(players, refused) {
  const isName = (name) => name === null || (typeof name === "string" && name.length <= 2 * kit.limits.NAME_LENGTH);
  if (!players.every(isName)) throw refused(_("“players” must be a list of names, with null for a guest."));
  return players.map((name) => (name || "").normalize().trim());
}

function gameFrom(record, place, club, opened) {
  const refused = (cause, row) =>
    new BadFile(`${row ? _("Game %(game)d, row %(row)d", { game: place, row }) : _("Game %(n)d", { n: place })}: ${cause}`);
  const kind = Object.keys(kit.games).find((each) => each === record?.game),
    unknown = { text: `${record?.game}`.slice(0, 40), choices: Object.keys(kit.games).join(", ") };
  if (!kind) throw refused(explain({ kind: "unknown_game", figures: unknown }));
  const { rules, fault, row } = readGame({ ...kit.games[kind], ...scripts[kind] }, record);
  if (fault) throw refused(explain(fault), row);
  const date = record.date || eveningDate();
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || !new Date(date).toJSON()?.startsWith(date))
    throw refused(_("“%(text)s” is not a date such as 2026-03-14.", { text: `${date}`.slice(0, 20) }));
  let sheet = scoreSheet(rules, [], record.dealer ?? 0),
    names = checkedNames(record.players, refused);
  const rows = record.rows.map(tidied).map(({ players, note, ...entry }) => {
    if (players?.length === names.length) names = checkedNames([...players], refused);
    const dealt = { ...(isHand(entry) && { dealer: sheet.dealer }), ...entry, ...(note && { note: `${note}` }) };
    sheet = addRow(rules, sheet, dealt);
    return { id: hex(2), revision: 0, record: dealt, sat: names.map((name) => name || null) };
  });
  const players = sittersCalled(names, club.players, kit.colours),
    [id] = `${record.id || record.stored?.id}`.match(/^[0-9a-f]{16}$/) || [];
  club.players.push(...players.filter((each) => each && !club.players.includes(each)));
  for (const each of rows) if (`${each.sat}` === `${names}`) delete each.sat;
  const started = Math.min(new Date(`${date}T18:00`).getTime(), opened) + place;
  return { id, club: club.id, kind, options: record.rules || {}, players, dealer: record.dealer ?? 0, date, started, rows };
}

const begins = (game, start) => start.rows.every((row, at) => game.rows[at] && isSame(game.rows[at].record, row.record));
const tableOf = ({ kind, date, players }) => `${[kind, date, ...players.map((each) => each?.name)]}`;

// A game that is here already adds nothing, and a longer one carries it on. Gives how many did either.
export async function openRecord(file, known) {
  if (file.size > MOST_BYTES)
    throw new BadFile(_("That file is too big for a phone: at most %(size)d KB.", { size: MOST_BYTES / 1024 }));
  const club = { ...known, players: [...known.players] },
    now = Date.now(),
    games = parsed(await new Response(file).text()).map((record, at) => gameFrom(record, at + 1, club, now));
  const here = new Map(gamesOf(club.id).map((game) => [game.id, game])),
    byTable = new Map(),
    ids = new Set(),
    changes = {};
  for (const game of here.values()) byTable.set(tableOf(game), [...(byTable.get(tableOf(game)) || []), game]);
  for (const game of games) {
    // A game that was copied in an editor must not take the place of its original.
    if (ids.has(game.id)) delete game.id;
    ids.add(game.id);
    const isAlike = (other) => here.has(other.id) && (begins(game, other) || begins(other, game));
    const twin = here.get(game.id) || (!game.id && byTable.get(tableOf(game))?.find(isAlike));
    here.delete(twin?.id);
    if (twin && !twin.deleted && begins(twin, game)) continue;
    const question = _("This phone has another version of a game of %(date)s. Use the file's instead?", game);
    if (twin && !begins(game, twin) && !confirm(question)) continue;
    const { id = hex(2), started } = twin || game;
    changes[`game:${id}`] = { ...game, id, started, changed: Math.min(started, now), filed: now };
  }
  keep({ ...changes, [`club:${club.id}`]: club });
  return Object.keys(changes).length;
}
