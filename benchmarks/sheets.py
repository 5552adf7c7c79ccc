"""How long score sheets take to read, or to refuse."""

import io
import json
import subprocess
import sys
import zipfile
from random import Random

from benchmarks.rig import Figure
from tests.exchange.spreadsheets.files import NAMES, as_xlsx, lines, xlsx_of
from tests.exchange.spreadsheets.scribe import play


def reading(rig):
    random, few, many = Random(1), rig.scale.few_games, rig.scale.many_games
    played = [play(random, "hearts", NAMES, None, finish=True).hands for _ in range(many)]
    small = dict(_layouts(played[:few]))
    for layout, data in _layouts(played):
        baseline = f"{_cost(small[layout], few)}, {few} games"
        yield Figure(f"reading {many:,} games, {layout}", _cost(data, many), baseline)
    for cells in (4_000, 16_000):
        data = lines([range(cells), NAMES, *played[0]]).encode()
        yield Figure(f"reading a game under a line of {cells:,} cells", _cost(data, 1))
    for name, data in _past_a_limit(random, played[0][0], rig.scale.huge_files):
        yield Figure(f"refusing {name}", _cost(data, None))


def _cost(data, expected_games):
    command = [sys.executable, "-m", "benchmarks.read_sheet"]
    games, seconds, memory = json.loads(subprocess.check_output(command, input=data))
    assert games == expected_games, f"{games} games were read"
    return f"{seconds:.2f} s and {memory:.0f} MB"


def _layouts(games):
    hands = [(g, n, *h) for g, game in enumerate(games, 1) for n, h in enumerate(game, 1)]
    listed = [("Game", "Hand", *NAMES), *hands]
    long = [(g, n, *score) for g, n, *h in hands for score in zip(NAMES, h, strict=True)]
    down = [[("", *range(1, len(g) + 1)), *zip(NAMES, *g, strict=True)] for g in games]
    yield "a column of games", lines(listed).encode()
    yield "a column of games, XLSX", as_xlsx({"Scores": listed})
    yield "a row per player", lines([("Game", "Hand", "Player", "Points"), *long]).encode()
    yield "a header for each", "\n".join(lines([NAMES, *game]) for game in games).encode()
    yield "players down", "\n".join(map(lines, down)).encode()
    typed = (lines([NAMES, *game]).replace(",", " ") for game in games)
    yield "typed with spaces", "\n".join(typed).encode()


def _past_a_limit(random, hand, huge):
    yield "a distant cell", xlsx_of('<row><c r="A1"><v>1</v></c><c r="XFD99999"><v>1</v></c></row>')
    yield "XML nested 100,000 deep", xlsx_of("<a>" * 100_000)
    if huge:
        yield "a workbook that unpacks to 2 GB", _swollen(b" ", 2048)
        yield "a workbook of 16 million cells", _swollen(b"<c><v>1</v></c>", 240)
        yield "7 million rows of CSV", b"1,2\n" * 7_000_000
        noise = ([random.randrange(1000) for _ in NAMES] for _ in range(400_000))
        yield "400,000 rows of random numbers", lines([NAMES, *noise]).encode()
        yield "a game of 400,000 rows", lines([NAMES, *[hand] * 400_000]).encode()
        yield "one cell of 30 MB", b"a" * 30_000_000


def _swollen(filling, megabytes):
    file = io.BytesIO(xlsx_of(""))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet2.xml", "w", force_zip64=True) as part,
    ):
        for _ in range(megabytes):
            part.write(filling * (2**20 // len(filling)))
    return file.getvalue()
