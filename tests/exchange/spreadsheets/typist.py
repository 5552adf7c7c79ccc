"""Types random legal games into a note or a chat, with a random mix of people's habits."""

from itertools import accumulate

from tests.exchange.spreadsheets.scribe import play

PEOPLE = ["Aino", "Väinö", "Åsa", "Eero", "Anna-Liisa", "Per", "Mum", "Jack", "Matti K", "Mummo"]
SIDES = [("Me", "Te"), ("Vi", "De"), ("Us", "Them"), ("Aino & Åsa", "Eero & Per")]
WORDS = [
    ("Game", "Hand", "Total", "Q", "moon", "pts", "coffee break"),
    ("Peli", "Jako", "Yhteensä", "akka", "kuu", "pistettä", "Saunan jälkeen jatkettiin"),
    ("Spel", "Giv", "Summa", "dam", "månen", "p", "Nu tar vi kaffe!"),
]
LABELS = ["", "", "", "{n}.", "{n})", "{n}:", "#{n}", "({n})", "{hand} {n}:", "{n}. {hand}:"]
STAMPS = [
    "[14.3.2024 19.{:02}.40] Aino: ",
    "14.3.2024 klo 19.{:02} - Aino Aho: ",
    "3/14/24, 7:{:02} PM - Mum: ",
    "[19:{:02}] Åsa: ",
]
QUEENS = ["{points}"] * 5 + ["{sign}{points}", "{points} ({sign})", "13+{rest}", "{rest}+{sign}"]
BOTH = ["{0} ({1})", "{0}/{1}", "{1} ({0:+})"]


class Typist:
    def __init__(self, random):
        self.random, pick = random, random.choice
        self.game, self.hand, self.total, self.sign, moon, unit, self.talk = pick(WORDS)
        self.layout = pick((self.lines, self.lines, self.aligned, self.table, self.named))
        self.layout = pick((self.layout, self.layout, self.layout, self.blocks, self.lists))
        self.kind = pick(("hearts", "hearts", "pidro"))
        self.numbers = pick(("points", "points", "points", "totals", "both"))
        self.label, self.queen, self.both = pick(LABELS), pick(QUEENS), pick(BOTH)
        self.zero, self.moon = pick(("0", "0", "0", "x", "-")), pick((None, None, moon))
        self.unit = pick(("", "", "", "", "", f" {unit}"))
        self.separator = pick((" ", ", ", ", ", " / ", " - ", "; ", " | ", "\t"))
        self.stamp = pick(STAMPS) if self.maybe(0.25) else ""
        self.bullet = pick(("", "", "", "", "- ", "• "))
        self.cycles, self.summed, self.ditto = self.maybe(0.15), self.maybe(0.3), self.maybe(0.2)

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def games(self):
        random, count = self.random, self.random.choice((3, 4, 4, 4, 5))
        sides = random.sample(PEOPLE, count) if self.kind == "hearts" else random.choice(SIDES)
        ends = [True] * random.choice((0, 0, 1, 2)) + [self.maybe()]
        return [play(random, self.kind, sides, None, finish=end, slips=0) for end in ends]

    def write(self, games):
        lines = ["Cards at the cottage", ""] * self.maybe(0.2)
        for number, game in enumerate(games, 1):
            lines += [f"{self.game} {number}"] * (len(games) > 1) + self.layout(game) + [""]
        if self.layout in (self.lines, self.named):
            lines = [line and self.stamp.format(n % 60) + line for n, line in enumerate(lines)]
        return "\n".join(lines)

    def lines(self, game):
        body = [f"{label} {self.separator.join(cells)}".strip() for label, cells in self.rows(game)]
        return [self.separator.join(game.sides), *self.chatty(body)]

    def aligned(self, game):
        self.zero = self.random.choice((self.zero, ""))
        rows = [(self.hand * bool(self.label and self.maybe()), game.sides), *self.rows(game)]
        width = 2 + max(len(cell) for _label, cells in rows for cell in cells)
        margin, justify = max(len(label) for label, _ in rows), self.random.choice("<>")
        return [
            label.ljust(margin + 2 * bool(margin)) + "".join(f"{c:{justify}{width}}" for c in cells)
            for label, cells in rows
        ]

    def table(self, game):
        rows = [(self.hand, game.sides), *self.rows(game)]
        rows = [[label] * bool(self.label or self.summed) + list(cells) for label, cells in rows]
        if self.maybe():
            return [";".join(row) for row in rows]
        header = [f"**{cell}**" for cell in rows[0]] if self.maybe() else rows[0]
        return [f"| {' | '.join(row)} |" for row in (header, [":-:"] * len(header), *rows[1:])]

    def named(self, game):
        return self.chatty(
            [
                f"{label} {self.separator.join(self.pairs(game, cells))}".strip()
                for label, cells in self.rows(game)
            ]
        )

    def blocks(self, game):
        return [
            line
            for label, cells in self.rows(game)
            for line in (label, *(self.bullet + pair for pair in self.pairs(game, cells)), "")
        ]

    def lists(self, game):
        summed = self.summed and len(game.hands) > 1
        columns = zip(*(cells for _label, cells in self.rows(game, summed=False)), strict=True)
        return [
            f"{self.bullet}{name}: {self.separator.join(column)}" + f" = {total}" * summed
            for name, column, total in zip(game.sides, columns, totals_of(game.hands), strict=True)
        ]

    def pairs(self, game, cells):
        colon = ":" * (self.separator in (" ", "; "))
        return [f"{name}{colon} {cell}" for name, cell in zip(game.sides, cells, strict=True)]

    def chatty(self, lines):
        lines = [self.bullet + line for line in lines]
        if self.maybe(0.2):
            lines.insert(self.random.randint(1, len(lines)), self.talk)
        return lines

    def rows(self, game, summed=True):
        totals = accumulate(game.hands, lambda a, b: totals_of([a, b]))
        for n, (hand, after) in enumerate(zip(game.hands, totals, strict=True)):
            label = self.label.format(n=(n % 4 if self.cycles else n) + 1, hand=self.hand)
            yield label, [self.cell(hand, side, after[side], n) for side in range(len(hand))]
        if summed and self.summed:
            yield f"{self.total}:", [str(total) for total in totals_of(game.hands)]

    def cell(self, hand, side, total, n):
        points, is_hearts = hand[side], self.kind == "hearts"
        if self.numbers == "both":
            return self.both.format(points, total)
        if self.numbers == "totals":
            return '"' if self.ditto and n and not points else f"{total}{self.unit}"
        if not points:
            return self.moon if self.moon and 26 in hand else self.zero
        if is_hearts and 13 <= points < 26 and side == hand.index(max(hand)):
            return self.queen.format(points=points, rest=points - 13, sign=self.sign)
        return f"{points}{self.unit}"


def totals_of(hands):
    return tuple(map(sum, zip(*hands, strict=True)))
