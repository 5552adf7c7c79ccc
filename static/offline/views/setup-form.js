// What `setup/page.html` is drawn from, as `web/setup/forms.py` has it.
import { initialOf } from "../../setup/faces.js";
import { field, form, hidden, numberField } from "../forms.js";
import { kit } from "../kit.js";
import { onPhone, pathTo } from "../routes.js";
import { defaultsOf } from "../rules.js";
import { gamesOf } from "../store.js";
import { _, ngettext } from "../wording.js";
import { nearestSize, optionsForm, textsOf } from "./options.js";

const CHIPS = 12;

function panelOf(club, kind, texts) {
  const typed = texts.rules_for === kind ? texts : textsOf(club.defaults[kind] || {});
  const options = optionsForm(kind, nearestSize(kind, texts.players), typed),
    standard = defaultsOf(kind);
  const sets = club.houseRules
    .filter((each) => each.kind === kind)
    .map((each) => [each.name, { ...standard, ...each.options }]);
  const chosen = sets.find(([, values]) => Object.keys(values).every((it) => values[it] === options.chosen[it]));
  const offered = [[_("Standard rules"), standard], ...sets].map(([name, values]) => [name, textsOf(values)]);
  return { options, sets: offered, chosen_name: chosen?.[0] };
}

export function setupForm(club, texts, sent = false) {
  const every = Object.values(kit.games).flatMap(({ sizes }) => Object.keys(sizes).map(Number));
  const sizes = [...new Set(every)].sort((a, b) => a - b),
    seats = [...Array(Math.max(...sizes)).keys()];
  const panels = Object.keys(kit.games).map((kind) => panelOf(club, kind, texts)),
    { options } = panels.find((panel) => panel.options.kind === texts.game);
  const typed = (make, name) => make(name, texts[name]);
  const choices = sizes.map((size) => [size, ngettext("%(num)d player", "%(num)d players", size)]);
  const deals = (seat) => ({ id: `dealer-${seat}`, type: "radio", checked: seat === (+texts.dealer || 0) });
  return form({
    ...{ options, panels, game: { data: texts.game }, final: {}, as_default: { data: texts.as_default } },
    ...{ rematch: typed(hidden, "rematch"), new_names: typed(hidden, "new_names") },
    players: field("players", options.players, { choices }),
    dealer: seats.map((seat) => field("dealer", seat, deals(seat))),
    seats: seats.map((seat) => typed(field, `seat-${seat}`)),
    totals: seats.map((side) => typed(numberField, `total-${side}`)),
    paper_hands: typed(numberField, "paper_hands"),
    rules_name: typed(field, "rules_name"),
    on_paper: Object.keys(texts).some((name) => /^(total|paper)/.test(name) && texts[name]),
    is_submitted: () => sent,
  });
}

// The chips are those who have played lately, and then the club's regulars.
export function setupContext(club, setup) {
  const lately = gamesOf(club.id).flatMap(({ players }) => players.map((each) => each?.name));
  const likelihood = ({ name, regular }) => 2 * lately.lastIndexOf(name) + Boolean(regular);
  const byName = (one, other) => one.name.localeCompare(other.name, kit.locale);
  const likely = club.players.filter(({ retired }) => !retired).sort((a, b) => likelihood(b) - likelihood(a));
  const face = (player) => ({ face: { ...player, initial: initialOf(player.name) } });
  return {
    ...{ club, form: setup, players: [...club.players].sort(byName), colours: kit.colours },
    chips: likely.slice(0, CHIPS).sort(byName).map(face),
    more_players: likely.length > CHIPS,
    request: { path: onPhone(pathTo("setup.page", { club_id: club.id })) },
  };
}
