// The phone's own front page, the page for what only the server can do, and the blank sheets.
import "../../core/sharing.js";
import { all, byId, recall, remember } from "../../table/keys.js";
import { eveningDate } from "../changes.js";
import { clubAt, roleIn } from "../club.js";
import { BadFile, openRecord, saveGames } from "../files.js";
import { isPocket, kit } from "../kit.js";
import { onPhone, onServer, pathTo } from "../routes.js";
import { go, posts, shown, tellFull, views } from "../screen.js";
import { onlyHere, signOf } from "../sign.js";
import { StorageFull, forgotten, gameOf, gamesOf, keep } from "../store.js";
import { nightOn, tableOf } from "../table.js";
import { _, ngettext } from "../wording.js";
import { nearestSize } from "./options.js";

const GAMES_SHOWN = 30,
  LIVE_MS = 12 * 3600 * 1000;
let news = null;

const isLive = ({ game, sheet }) =>
  !sheet.over && !game.setAside && !game.deleted && Date.now() - Math.max(game.changed || 0, game.seen || 0) < LIVE_MS;

function again(said) {
  news = said;
  go(shown.address, "replaceState");
}

async function open(file, club) {
  try {
    const count = await openRecord(file, club);
    const added = ngettext("%(num)d game was added or carried on.", "%(num)d games were added or carried on.", count);
    again({ words: count ? added : _("That file has nothing new.") });
  } catch (error) {
    if (error instanceof StorageFull) tellFull();
    else if (error instanceof BadFile) again({ words: error.message, bad: true });
    else throw error;
  }
}

function startFiles(club) {
  for (const key of all("[data-save]"))
    key.onclick = async () => {
      const night = key.dataset.save,
        kept = gamesOf(club.id).filter((game) => !game.deleted && (!night || game.date === night));
      const games = isPocket ? kept : onlyHere(club.id);
      if (games.length) await saveGames(games, { share: Boolean(night) });
      again(null);
    };
  byId("empty")?.addEventListener("click", () => {
    if (!confirm(_("Throw the deleted games away for good?"))) return;
    for (const { id, deleted } of gamesOf(club.id)) if (deleted) keep({ ...forgotten(id), [`outbox:${id}`]: null });
    again(null);
  });
  if (byId("record")) byId("record").onchange = ({ target }) => target.files[0] && open(target.files[0], club);
}

const waitingIn = (club) => JSON.stringify([clubAt(club)?.out, onlyHere(club).map(({ id, held }) => [id, held])]);

function home({ club_id: id, games: count = GAMES_SHOWN }) {
  const club = clubAt(id);
  if (!club) return null;
  const games = gamesOf(club.id).reverse(),
    tables = games.slice(0, +count).map(tableOf);
  const live = tables.filter(isLive),
    past = tables.filter((table) => !isLive(table) && !table.game.deleted);
  const nights = [...new Set(past.map(({ game }) => game.date))].sort().reverse();
  const tonight = pathTo("tonight.page", { club_id: club.id });
  const context = {
    ...{ club, news, on_server: onServer(tonight), g: roleIn(club), sign: signOf(club.id), me: club.me },
    ...{ evening: { live, night: nightOn(eveningDate()) }, tables: live, my_table: live[0] },
    again: past.find(({ game }) => !game.event),
    nights: nights.map((date) => [date, past.filter(({ game }) => game.date === date)]),
    deleted: tables.filter(({ game }) => game.deleted),
    more: games.length > count && +count + GAMES_SHOWN,
  };
  news = null;
  const handsBack = () => !onlyHere(club.id).length && tonight,
    drawnFor = waitingIn(club.id);
  const changed = () => waitingIn(club.id) !== drawnFor && again(null);
  return { template: "offline/home.html", context, club: club.id, handsBack, changed, ready: () => startFiles(club) };
}

views["tonight.page"] = views["home.page"] = home;
views["setup.first_game"] = (args) => clubAt() && pathTo("setup.page", { ...args, club_id: clubAt().id });

// The installed app opens here.
views["offline.last_game"] = () => {
  const game = gameOf(recall("playing"));
  return game && isLive(tableOf(game)) ? pathTo("table.page", { game_id: game.id }) : "/";
};

views.needsServer = (address) => {
  const club = clubAt(),
    [, id] = address.match(/^\/g\/(\w+)/) || [];
  const back = gameOf(id) ? pathTo("table.page", { game_id: id }) : club && "/";
  const context = { back: back && onPhone(back), wanted: !isPocket && onServer(address), at_table: gameOf(id) };
  return { template: "offline/needs_server.html", context, club: club?.id, handsBack: () => address, forAnyone: true };
};

views["paper.page"] = ({ kind, players }) => {
  if (!kit.games[kind]) return null;
  const { sizes } = kit.games[kind],
    size = nearestSize(kind, players);
  const context = { kind, size, sizes: Object.keys(sizes).map(Number), blank: sizes[size].paper };
  return { template: "offline/paper.html", context };
};

// The new language is a new kit, which the page fetches as it opens.
posts["site.choose_language"] = (_args, { language }) => {
  if (!isPocket) return null;
  remember("language", language);
  location.reload();
  return "/";
};
