// The discs that a table will have once its game has begun: see `Roster` and `wording/faces.py`.

// The server goes by id. These come after any.
const [NEWCOMER, GUEST] = ["y", "z"];

const lettersOf = (name) => name.match(/[\p{L}\p{N}]/gu) || [...name];
export const initialOf = (name) => [...lettersOf(name)[0].toUpperCase()][0];

const coloursUpTo = (count) => [...Array(count).keys()];

// Who sits at these names: one of the `known`, a newcomer with a colour, or null for a guest.
export function sittersCalled(names, known, colours) {
  const called = (name) => known.find((each) => each.name.toLowerCase() === name.toLowerCase());
  const wearers = (colour) => known.filter((each) => !each.retired && each.colour === colour).length;
  const worn = names.map((name) => called(name)?.colour);
  const spare = coloursUpTo(colours)
    .filter((colour) => !worn.includes(colour))
    .sort((a, b) => wearers(a) - wearers(b) || a - b);
  return names.map((name) => (name ? called(name) || { name, colour: spare.shift() } : null));
}

function ownFace(player, seat) {
  if (!player) return { name: "", id: GUEST + seat, colour: seat, initial: String(seat + 1) };
  return { ...player, id: player.id || NEWCOMER + seat, initial: initialOf(player.name) };
}

function longerInitials(face, namesakes) {
  const ofWords = (face.name.match(/[ -][\p{L}\p{N}]/gu) || []).map((start) => start.slice(1));
  const letters = lettersOf(face.name);
  const isOwn = (letter, at) => at && namesakes.every(({ name }) => lettersOf(name)[at] !== letter);
  return [...ofWords, ...letters.filter(isOwn), ...letters.slice(1)].map((it) => face.initial + it);
}

export function toldApart(players, colours) {
  const faces = players.map(ownFace);
  const free = coloursUpTo(colours).filter((colour) => faces.every((face) => face.colour !== colour));
  const shown = new Map();
  const isShown = (part, value) => [...shown.values()].some((face) => face[part] === value);
  for (const face of [...faces].sort((a, b) => (a.id < b.id ? -1 : 1))) {
    const namesakes = faces.filter((other) => other !== face && other.initial === face.initial);
    const longer = namesakes.length ? longerInitials(face, namesakes) : [];
    shown.set(face, {
      name: face.name,
      colour: isShown("colour", face.colour) ? free.shift() : face.colour,
      initial: longer.find((initial) => !isShown("initial", initial)) || face.initial,
    });
  }
  return faces.map((face) => shown.get(face));
}
