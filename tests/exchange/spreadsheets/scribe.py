"""Plays random games, and writes them down with a random mix of people's habits."""

import datetime as dt
from dataclasses import dataclass
from itertools import accumulate

from tests.exchange.spreadsheets.files import as_csv, as_ods, as_xlsx

PEOPLE = ["Aino", "Väinö", "Åsa", "Matti K", "Anna-Liisa", "Dag", "Per", "Ilta", "Mum", "Jack"]
WORDS = [
    ("Game", "Hand", "Player", "Points", "Total", "Date", "Dealer", "Notes", "Us", "Them"),
    ("game_id", "round", "name", "score", "total_score", "date", "dealer", "comment", "We", "They"),
    ("Peli", "Jako", "Pelaaja", "Pisteet", "Yhteensä", "Pvm", "Jakaja", "Huom", "Me", "He"),
    ("Spel", "Giv", "Spelare", "Poäng", "Summa", "Datum", "Givare", "Kommentar", "Vi", "De"),
]
DATES = ["{:%Y-%m-%d}", "{0.day}.{0.month}.{0.year}", "{:%d/%m/%Y}", "{:%m/%d/%y}", "{:%d %b %Y}"]


@dataclass
class Game:
    kind: str
    sides: list
    hands: list
    date: dt.date


def hearts_hand(random, count):
    if random.random() < 0.08:
        shooter = random.randrange(count)
        return [0 if seat == shooter else 26 for seat in range(count)]
    points = [0] * count
    for worth in (13, 4, 3, 2, 1, 1, 1, 1):
        points[random.randrange(count)] += worth
    return points if max(points) < 26 else hearts_hand(random, count)


def pidro_hand(random, _count):
    bid, taken = random.randint(6, 10), random.randint(3, 14)
    return [taken if taken >= bid else -bid, 14 - taken][:: random.choice((1, -1))]


def play(random, kind, sides, date, *, finish, slips=0.1):
    deal, target = (hearts_hand, 100) if kind == "hearts" else (pidro_hand, 62)
    length = 40 if finish else random.randint(1, 4)
    hands = []
    while len(hands) < length and max(map(sum, zip(*hands, strict=True)), default=0) < target:
        hands.append(deal(random, len(sides)))
        if random.random() < slips:
            hands[-1][random.randrange(len(sides))] += random.choice((1, 2, 3))
    return Game(kind, sides, [tuple(hand) for hand in hands], date)


class Scribe:
    """One person's habits, kept through a file."""

    def __init__(self, random):
        self.random = random
        self.case = random.choice((str, str.upper, str.lower))
        words = [self.case(word) for word in random.choice(WORDS)]
        self.game, self.hand, self.player, self.points, self.total = words[:5]
        self.date, self.dealer, self.note, *self.teams = words[5:]
        self.form = random.choice(("csv", "csv", "csv", "xlsx", "ods"))
        self.layout = random.choice((self.across, self.down, self.long, self.listed))
        self.running, self.dated, self.numbered = self.maybe(), self.maybe(), self.maybe(0.7)
        self.summed, self.checked, self.chatty = self.maybe(0.4), self.maybe(0.3), self.maybe(0.3)
        self.nothing = random.choice((0, 0, "", "-", "–"))
        self.minus = random.choice("-−–")
        self.decimals = random.choice(("", "", ".0", ",0"))
        self.spelling = random.choice(DATES)
        self.ordinal = random.choice(("{}", "{}", "{}.", f"{self.hand} {{}}"))

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def games(self):
        random, kind = self.random, self.random.choice(("hearts", "hearts", "pidro"))
        games, count = [], random.choice((3, 4, 4, 4, 5, 6))
        sides = random.sample(PEOPLE, count) if kind == "hearts" else self.teams
        for number in range(random.randint(1, 4)):
            if kind == "hearts" and self.layout != self.listed and self.maybe(0.3):
                sides = random.sample(PEOPLE, count)
            date = dt.date(2024, 3, 14 + number // 2)
            games.append(play(random, kind, sides, date, finish=not number or self.maybe(0.7)))
        return games

    def write(self, games):
        if self.layout in (self.long, self.listed):
            blocks = [self.layout(games)]
        else:
            blocks = [self.title(n, game) + self.layout(game) for n, game in enumerate(games, 1)]
        if self.form == "csv" or self.maybe():
            blocks = [[row for block in blocks for row in (*block, [])]]
        pages = {f"Sheet{n}": self.untidy(block) for n, block in enumerate(blocks, 1)}
        if self.form != "csv":
            return as_xlsx(pages) if self.form == "xlsx" else as_ods(pages)
        encodings = ["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * (self.minus != "−")
        return as_csv(pages["Sheet1"], self.random.choice(",;\t"), self.random.choice(encodings))

    def title(self, number, game):
        words = [f"{self.game} {number}"] * self.maybe()
        words += [self.spelling.format(game.date)] * self.dated
        return ([[" ".join(words)] if self.maybe() else words] + [[]] * self.maybe()) * bool(words)

    def across(self, game):
        def row(label, cells, check="", dealer="", note=""):
            chat = [dealer, note] * self.chatty
            return [label] * self.numbered + chat[:1] + cells + [check] * self.checked + chat[1:]

        corner = self.hand if self.maybe(0.7) else ""
        rows = [row(corner, game.sides, self.total, self.dealer, self.note)]
        for n, (values, cells) in enumerate(self.figures(game), 1):
            dealer = game.sides[n % len(game.sides)]
            note = "close one" if self.maybe(0.1) else ""
            rows.append(row(self.ordinal.format(n), cells, sum(values), dealer, note))
        if self.summed and self.numbered:
            totals = [sum(column) for column in zip(*game.hands, strict=True)]
            rows += [[]] * self.maybe(0.3) + [row(self.total, totals, sum(totals))]
        return rows

    def down(self, game):
        figures = list(self.figures(game))
        numbers = [self.ordinal.format(n) for n in range(1, len(figures) + 1)]
        corner = self.random.choice((self.player, self.hand, ""))
        rows = [[corner, *numbers] + [self.total] * self.summed]
        for side, name in enumerate(game.sides):
            total = sum(hand[side] for hand in game.hands)
            rows.append([name, *(cells[side] for _, cells in figures)] + [total] * self.summed)
        return rows + [[self.total, *(sum(values) for values, _ in figures)]] * self.checked

    def listed(self, games):
        header = [self.date] * self.dated + [self.game] + [self.hand] * self.numbered
        rows, merged = [header + games[0].sides], self.maybe(0.3)
        for number, game in enumerate(games, 1):
            for n, (_, cells) in enumerate(self.figures(game), 1):
                key = [self.day(game)] * self.dated + [number]
                key = [""] * len(key) if merged and n > 1 else key
                rows.append(key + [self.ordinal.format(n)] * self.numbered + cells)
        return rows

    def long(self, games):
        score = self.total if self.running and self.maybe(0.8) else self.points
        header = [self.game, self.hand, self.player, score]
        header += [self.date] * self.dated + [self.note] * self.chatty
        rows = [
            [number, n, name, cell] + [self.day(game)] * self.dated + [""] * self.chatty
            for number, game in enumerate(games, 1)
            for n, (_, cells) in enumerate(self.figures(game), 1)
            for name, cell in zip(game.sides, cells, strict=True)
        ]
        if self.maybe():
            self.random.shuffle(rows)
        elif self.maybe():
            rows.sort(key=lambda row: (row[0], row[2]))
        order = self.random.sample(range(len(header)), len(header))
        return [[row[column] for column in order] for row in (header, *rows)]

    def day(self, game):
        return self.spelling.format(game.date) if self.form == "csv" else game.date

    def figures(self, game):
        totals = accumulate(game.hands, lambda a, b: tuple(map(sum, zip(a, b, strict=True))))
        for hand, total in zip(game.hands, totals, strict=True):
            values = total if self.running else hand
            pairs = zip(hand, values, strict=True)
            yield (
                values,
                [self.figure(value) if point else self.zero(value) for point, value in pairs],
            )

    def zero(self, value):
        return self.figure(value) if value or self.nothing == 0 else self.nothing

    def figure(self, value):
        return f"{value}{self.decimals}".replace("-", self.minus) if self.form == "csv" else value

    def untidy(self, rows):
        margin = [""] * self.random.choice((0, 0, 1, 2))
        title = [["Card nights at the cottage"], []] * self.maybe(0.3)
        width = max(map(len, rows)) * self.maybe()
        messy = []
        for row in title + rows:
            cells = [f" {c} " if isinstance(c, str) and self.maybe(0.05) else c for c in row]
            messy.append(margin + cells + [""] * (width - len(cells)))
            messy += [[]] * self.maybe(0.02)
        return messy
