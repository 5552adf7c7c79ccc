"""Importing and exporting many games, each in a process of its own."""

import json
import subprocess
import sys
from datetime import date, timedelta
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZipFile

from benchmarks.rig import Figure, medians

# The baseline: the first release, from this checkout's own history.
RELEASE = "71941e7"
_TIMER = Path(__file__).with_name("time_command.py")
_TODAY = _TIMER.parent.parent


def importing(rig):
    games, sources = rig.scale.many_games, [_TODAY, *filter(None, [_release(rig)])]
    for form in ("json", "csv"):
        imports = [partial(_seconds_to_import, rig, _export(rig, form), each) for each in sources]
        times = medians(rig.scale.imports, *imports, warm_up=0)
        yield _halved(f"importing {games:,} games, {form.upper()}", *times)


def importing_the_most(rig):
    few, most = rig.scale.many_games, rig.scale.most_games
    baseline, _memory = _run(_folder(rig), "import", _record(rig, few))
    time, memory = _run(_most_games_folder(rig), "import", _record(rig, most))
    linear = 1.2 * most / few
    yield Figure(
        f"importing a record of {most:,} games",
        f"{time:.1f} s ({time / baseline:.1f} ×) and {memory:.0f} MB",
        f"{baseline:.1f} s, {few:,} games",
        f"at most {linear:.0f} ×; under 700 MB",
        time <= linear * baseline and memory < 700,
    )


def exporting(rig):
    """The release can't open today's database, so it is given a tenth of the games to scale up."""
    few, most, file = rig.scale.many_games, rig.scale.most_games, rig.scratch / "most.csv"
    if not any(_most_games_folder(rig).iterdir()):
        _run(_most_games_folder(rig), "import", _record(rig, most))
    time, memory = _run(_most_games_folder(rig), "export", file)
    baseline = None
    if release := _release(rig):
        folder = _folder(rig)
        _run(folder, "import", _record(rig, few), source=release)
        baseline = _run(folder, "export", file, source=release)[0] * most / few
    measure = f"exporting {most:,} games, CSV, in {memory:.0f} MB"
    yield _halved(measure, time, baseline, f", from {few:,} games")


def _halved(measure, time, baseline=None, how=""):
    if baseline is None:
        return Figure(measure, f"{time:.1f} s", f"no commit {RELEASE} here", "at most 0.5 ×")
    result, before = f"{time:.1f} s ({time / baseline:.2f} ×)", f"{baseline:.1f} s, release 1.0.0"
    return Figure(measure, result, before + how, "at most 0.5 ×", time <= baseline / 2)


def _seconds_to_import(rig, file, source):
    with TemporaryDirectory(dir=rig.scratch) as folder:
        return _run(folder, "import", file, source=source)[0]


def _run(folder, *arguments, source=_TODAY):
    """Seconds and megabytes."""
    command = [sys.executable, _TIMER, source, folder, *arguments]
    return json.loads(subprocess.check_output(command))


def _release(rig):
    folder = rig.scratch / "release"
    if not folder.exists():
        archive = ["git", "-C", _TODAY, "archive", "--format=zip", RELEASE]
        made = subprocess.run(archive, capture_output=True)
        if made.returncode:
            return None
        ZipFile(BytesIO(made.stdout)).extractall(folder)
    return folder


def _folder(rig):
    return Path(mkdtemp(dir=rig.scratch))


def _most_games_folder(rig):
    folder = rig.scratch / "most-games"
    folder.mkdir(exist_ok=True)
    return folder


def _export(rig, form):
    file = rig.scratch / f"club.{form}"
    if not file.exists():
        _run(rig.folder(rig.scale.many_games), "export", file)
    return file


def _record(rig, count):
    """The made-up club's games, over again in earlier years until there are enough."""
    games, record = json.loads(_export(rig, "json").read_bytes())["games"], []
    first, last = (date.fromisoformat(games[end]["date"]) for end in (0, -1))
    span = min(last - first + timedelta(days=1), (first - date(1800, 1, 1)) / (count / len(games)))
    for rounds_back in reversed(range(count // len(games))):
        for game in games:
            day = date.fromisoformat(game["date"]) - rounds_back * span
            plain = {name: game[name] for name in game if name != "stored"}
            record.append(plain | {"date": day.isoformat()})
    file = rig.scratch / f"record-{count}.json"
    file.write_text(json.dumps({"format": 1, "games": record}, separators=(",", ":")))
    return file
