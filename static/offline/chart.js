// Places a game's running totals on the elements of `components/chart.html`.
import { shortened } from "./names.js";
import { macrosOf } from "./screen.js";
import { _, number, pgettext } from "./wording.js";

const [WIDTH, HEIGHT, TEXT_SIZE, LINE_HEIGHT, LETTER] = [340, 190, 12, 14, 8.6];
const [TOP, BOTTOM, NAME_LETTERS] = [22, HEIGHT - 22, 8];

function roundValues(low, high, most) {
  for (let power = 1; ; power *= 10)
    for (const step of [power, 2 * power, 5 * power]) {
      const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
      if (last - first < most)
        return Array.from({ length: last - first + 1 }, (_it, at) => (first + at) * step);
    }
}

// Heights for the names, near their lines' ends and clear of each other.
function spread(wanted, room) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]),
    heights = [...wanted];
  let [top, bottom] = [TOP, BOTTOM - room + LINE_HEIGHT];
  for (const at of order) top = (heights[at] = Math.max(heights[at], top)) + room;
  for (const at of order.reverse()) bottom = (heights[at] = Math.min(heights[at], bottom)) - room;
  return heights;
}

export function chartOf({ sheet, ruleset, names, side_faces: faces }) {
  const svg = macrosOf("components/chart.html"),
    { target, sides } = ruleset;
  const lines = sheet.lines.filter(({ counted }) => counted),
    start = lines[0].number ? [[0, sides.map(() => 0)]] : [];
  let hands = 0;
  const steps = [...start, ...lines.map((line) => [(hands = line.number || hands + (line.row.entry.hands || 0)), line.totals])];
  const totals = steps.flatMap(([, each]) => each),
    level = target && Math.max(...totals) >= (target * 2) / 3 ? [target] : [];
  const [low, high] = [Math.min(...totals), Math.max(...totals, ...level, Math.min(...totals) + 2)];
  const short = shortened(names.seats, NAME_LETTERS),
    labels = sides.map((side) => side.map((seat, at) => short[seat] + (at + 1 < side.length ? " &" : "")));
  const [left, right] = [32, WIDTH - 11 - LETTER * Math.max(...labels.flat().map(({ length }) => length), 4)];
  const [[first]] = steps;
  const x = (hand) => Math.round(left + ((right - left) * (hand - first)) / (hands - first || 1)),
    y = (total) => Math.round(BOTTOM - ((BOTTOM - TOP) * (total - low)) / (high - low));
  const across = (total, ...pen) => svg.stroke(`${left} ${y(total)} ${right} ${y(total)}`, ...pen);

  const rules = roundValues(low, high, 4).filter((it) => !level.some((at) => Math.abs(y(it) - y(at)) < LINE_HEIGHT));
  const axes = [
    ...rules.flatMap((total) => [across(total, "line"), svg.label(left - 4, y(total) + 4, number(total), "end")]),
    ...level.flatMap((at) => [across(at, "edge", 1, "3 4"), svg.label(left + 2, y(at) - 4, _("Target %(target)d", { target }))]),
    ...roundValues(Math.max(first, 1), hands, 6).map((hand) => svg.label(x(hand), HEIGHT - 4, hand, "middle")),
    svg.label(right + 11, HEIGHT - 4, pgettext("chart axis", "hand")),
  ];
  const heights = spread(sheet.totals.map(y), LINE_HEIGHT * sides[0].length);
  const drawn = sheet.totals.map((total, side) =>
    svg.players(faces[side][0].colour, [
      svg.stroke(steps.map(([hand, each]) => `${x(hand)} ${y(each[side])}`).join(" "), "tone", 2.5),
      svg.dot(x(hands), y(total)),
      ...labels[side].map((label, row) => svg.name(right + 10, heights[side] + 4 + row * 13, label)),
    ]),
  );
  const listed = names.sides.map((name, side) => `${name} ${number(sheet.totals[side])}`).join(", ");
  const summary = _("Chart of the running totals: %(totals)s.", { totals: listed });
  return svg.drawing(summary, [...axes, ...drawn], WIDTH, HEIGHT, TEXT_SIZE);
}
