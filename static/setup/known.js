// The club's players: finding one by a few letters, and telling a slip as `near_names.py` does.

const SHORTEST = 4;

export let known;
let active;

export function readKnown() {
  known = Array.from(document.querySelectorAll("#known option"), (option) => ({
    name: option.value,
    id: option.dataset.id,
    colour: Number(option.dataset.colour),
    retired: option.disabled,
  }));
  active = known.filter((player) => !player.retired);
}

const lower = (name) => name.toLowerCase();
const wordsOf = (name) => ` ${lower(name)}`.normalize("NFD").replace(/\p{M}/gu, "").replace(/-/g, " ");
const marks = (name) =>
  String([name.match(/\d/g), name.split(/[ .]/).filter((word) => [...word].length === 1)]);

export const playerCalled = (name) => known.find((player) => lower(player.name) === lower(name));

// One letter added, dropped, changed, or swapped with the next.
function isSlip(typed, name) {
  const [one, other] = [[...typed], [...name]].sort((a, b) => b.length - a.length);
  const at = one.findIndex((letter, place) => letter !== other[place]);
  if (at < 0 || other.length < SHORTEST || marks(typed) !== marks(name)) return false;
  const rest = (letters, skipped) => letters.slice(at + skipped).join("");
  const swapped = one[at] === other[at + 1] && one[at + 1] === other[at];
  return (
    rest(one, 1) === rest(other, 0) ||
    rest(one, 1) === rest(other, 1) ||
    (swapped && rest(one, 2) === rest(other, 2))
  );
}

export const likelyMeant = (typed) =>
  playerCalled(typed) ? [] : active.filter(({ name }) => isSlip(lower(typed), lower(name)));

export function matching(typed) {
  return typed ? active.filter(({ name }) => wordsOf(name).includes(wordsOf(typed))) : [];
}
