// Changing who sits in a game that is only on this phone.
import { sittersCalled } from "../../setup/faces.js";
import { clubAt } from "../club.js";
import { field, form, hidden, line, refuse } from "../forms.js";
import { isPocket, kit } from "../kit.js";
import { pathTo } from "../routes.js";
import { posts, views } from "../screen.js";
import { gameOf, gamesOf, keep } from "../store.js";
import { _ } from "../wording.js";
import { atTable, isOnlyHere } from "./table.js";

const isCalled = (player, name) => player?.name.toLowerCase() === name.toLowerCase();

const formsOf = ({ players }, texts = {}) =>
  players.map((player, seat) => {
    const own = +texts.seat === seat ? texts : {};
    return form({
      ...{ seat: hidden("seat", seat), was: hidden("was", player?.name) },
      name: field("name", own.name, { id: `name-${seat}` }),
      change: field("change", own.change, { id: `change-${seat}` }),
    });
  });

// A club learns only who sat there in the end, so there nobody can take over.
function screenOf(table, seats) {
  const { game } = table,
    names = clubAt(game.club).players.map(({ name }) => name);
  const others = names.filter((name) => !game.players.some((each) => isCalled(each, name)));
  const context = { table, seats, others, game: { ...game, live_rows: isPocket && game.rows } };
  return { template: "table/seats.html", context, club: game.club };
}

function renamed(club, was, name) {
  const called = (each) => (isCalled(each, was) ? { ...each, name } : each),
    sat = (row) => (row.sat ? { ...row, sat: row.sat.map((each) => (each === was ? name : each)) } : row);
  const games = gamesOf(club.id)
    .filter(({ players, rows }) => players.some((each) => isCalled(each, was)) || rows.some((row) => row.sat))
    .map((game) => [`game:${game.id}`, { ...game, players: game.players.map(called), rows: game.rows.map(sat) }]);
  return { ...Object.fromEntries(games), [`club:${club.id}`]: { ...club, players: club.players.map(called) } };
}

function reseated(club, game, seat, name, takesOver) {
  const before = game.players.map((each) => each?.name ?? null),
    names = Object.assign([...before], { [seat]: name });
  const sitter = sittersCalled(names.map((each) => each || ""), club.players, kit.colours)[seat];
  const players = Object.assign([...game.players], { [seat]: sitter }),
    rows = game.rows.map((row) => (takesOver ? { sat: before, ...row } : row));
  const newcomers = sitter && !club.players.includes(sitter) ? [sitter] : [];
  return {
    [`game:${game.id}`]: { ...game, players, rows, changed: Date.now() },
    [`club:${club.id}`]: { ...club, players: [...club.players, ...newcomers] },
  };
}

views["seats.page"] = atTable((table) => isOnlyHere(table.game) && screenOf(table, formsOf(table.game)));
views["seats.page"].offers = ({ game_id: id }) => isOnlyHere(gameOf(id));

posts["seats.page"] = atTable((table, _args, texts) => {
  const [game, seat] = [gameOf(table.game.id), +texts.seat],
    club = clubAt(game.club);
  if (!isOnlyHere(game)) return null;
  const seats = formsOf(game, texts),
    name = line(seats[seat].name, kit.limits.NAME_LENGTH),
    renames = texts.change === "rename";
  const isTaken = (players) => name && players.some((each) => isCalled(each, name) && !isCalled(each, texts.was));
  if (isTaken(game.players))
    refuse(seats[seat].name, _("%(name)s is in two seats. If they are two people, add an initial.", { name }));
  else if (renames && (!name || isTaken(club.players)))
    refuse(seats[seat].name, _("Give a name that nobody else has."));
  if (seats[seat].refused) return screenOf(table, seats);
  keep(renames ? renamed(club, texts.was, name) : reseated(club, game, seat, name, texts.change === "take_over"));
  return pathTo("table.page", { game_id: game.id });
});
