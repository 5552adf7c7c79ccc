// What to call the seats and sides, as `wording/names.py` does. A test holds the two together.
import { _ } from "./wording.js";

export function tableNames(players, sides) {
  const seats = players.map((name, seat) => name || _("Guest %(n)d", { n: seat + 1 }));
  const labels = sides.map((side, index) => {
    if (sides.length !== 2 || side.length !== 2 || side.some((seat) => players[seat]))
      return side.map((seat) => seats[seat]).join(" & ");
    const label = index ? _("Them") : _("Us");
    side.forEach((seat, place) => (seats[seat] = `${label} ${place + 1}`));
    return label;
  });
  return { seats, sides: labels };
}

const length = (name) => [...name].length;
const part = (name, ...range) => [...name].slice(...range).join("");

function cut(name, names, width) {
  const start = part(name, 0, width - 1);
  const alike = names.filter((other) => other !== name && other.startsWith(start));
  const shared = alike.map((other) => [...name, null].findIndex((it, at) => it !== [...other][at]));
  const [telling] = alike.length ? part(name, Math.max(...shared)).trim() : [];
  return telling ? `${part(name, 0, width - 2).trim()}·${telling}` : `${start.trim()}.`;
}

export function shortened(names, width) {
  const initialled = names.map((name) =>
    length(name) > width ? name.replace(/^([\p{L}\p{N}])[\p{L}\p{N}]+-/u, "$1-") : name,
  );
  if (new Set(initialled).size === new Set(names).size) names = initialled;
  return names.map((name) => (length(name) <= width ? name : cut(name, names, width)));
}

const LETTERS_ACROSS = 38;
const share = (count) => Math.floor(LETTERS_ACROSS / count);

export const shortNames = ({ seats }) => shortened(seats, share(seats.length));

export function headingsOf(names, sides) {
  const { length: players } = names.seats;
  const seats = shortened(names.seats, share(players) - (sides.length === players ? 0 : 2));
  return names.sides.map((whole, at) =>
    length(whole) <= share(sides.length) ? whole : sides[at].map((seat) => seats[seat]).join(" & "),
  );
}
