"""A pasted list of entrants, one to a line."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from companion.events import checks
from companion.events.event import System
from companion.events.list_columns import Headings, is_title, team_column, unquoted
from companion.limits import NAME_LENGTH, Refusal, clean_line
from companion.wording.language import _

_NUMBERING = re.compile(
    r"^\s*(?:[-–—*•·☐☑✓✔]+|[a-z]\)|[#(]?\d+(?:[.):]|(?=[\s,;]|$)))[\s,;]*(?:[-–—]\s)?"
)
_COLUMNS = re.compile(r"[\t,;]")
# A phone gives each word a capital.
_AND = re.compile(r"[&+/|]|(?<=\s)(?:(?i:and|ja|och)|o\.?)(?=\s)")
_DASH = re.compile(r"\s[-–—]\s")
_GAP = re.compile(r"[–—]|\s\s")
_BRACKETED = re.compile(r"\(([^()]*)\)\s*$")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_FAULTS_TOLD = 5


@dataclass(frozen=True)
class Listed:
    """An entrant by its players' names, and its team's if it has one."""

    players: tuple[str, ...]
    name: str = ""


class BadList(Refusal):
    """`faults` has a sentence for each bad line, by its number from 1."""

    def __init__(self, faults: dict[int, str]) -> None:
        super().__init__(" ".join(list(faults.values())[:_FAULTS_TOLD]))
        self.faults = faults


def read_entrants(
    text: str, system: System, entered: Iterable[str] = (), members: Collection[str] = ()
) -> list[Listed]:
    """`entered` names the players who are in the event already, and `members` those of the club."""
    lines, headings = _lines(text, system)
    seen = {name.casefold() for name in entered}
    checks.check_room(system, len(lines) + len(seen) // system.players_each)
    known = {name.casefold() for name in members}
    rows = [_cells(line) for _number, line in lines]
    team_at = team_column(rows, lambda name: name.casefold() in known)
    listed, faults = [], {}
    for number, line in lines:
        try:
            name, players = _entrant(line, system, headings, team_at)
            listed.append(tidied(Listed(tuple(players), name), system))
            for player in listed[-1].players:
                if player.casefold() in seen:
                    raise checks.entered_twice(player)
                seen.add(player.casefold())
        except Refusal as refusal:
            where = {"line": number, "text": " ".join(line.split())[:30], "cause": refusal}
            faults[number] = _("Line %(line)d, “%(text)s”: %(cause)s") % where
    are_pairs = lines[1:] and all(len(_names(line)) == 2 for _number, line in lines)
    if faults and are_pairs and system.players_each == 1:
        raise Refusal(
            _("These are pairs, but here everyone plays alone. Change the game under Settings.")
        )
    if faults:
        raise BadList(faults)
    return listed


def tidied(listed: Listed, system: System) -> Listed:
    players = tuple(filter(None, (clean_line(each, NAME_LENGTH) for each in listed.players)))
    checks.check_players(system, len(players))
    return Listed(players, clean_line(listed.name, NAME_LENGTH))


def own_name(team: str, taken: Collection[str]) -> str:
    """A second team from Malax is Malax 2. `taken` is casefolded."""
    stem, number = team.rstrip("0123456789 ")[: NAME_LENGTH - 4], 1
    while team and team.casefold() in taken:
        number += 1
        team = f"{stem} {number}".strip()
    return team


def _lines(text: str, system: System) -> tuple[list[tuple[int, str]], Headings | None]:
    """Those that have an entrant, by their numbers."""
    every = enumerate(_UNSEEN.sub("", text).splitlines(), 1)
    lines = [(n, line) for n, line in every if any(map(str.isalnum, _NUMBERING.sub("", line)))]
    if lines and is_title(lines[0][1]) and len(_names(lines[0][1])) == 1:
        del lines[0]
    if headings := Headings.of(lines[0][1]) if lines else None:
        del lines[0]
    elif len(lines) == 1 and system.players_each == 1 and len(names := _names(lines[0][1])) > 2:
        return [(lines[0][0], name) for name in names], None
    return lines, headings


def _entrant(
    line: str, system: System, headings: Headings | None, team_at: int | None
) -> tuple[str, list[str]]:
    """The team's name, and the players."""
    for_pairs = system.players_each > 1
    if headings and (headed := headings.read(line)):
        team, players = headed
        players[0] = _NUMBERING.sub("", players[0])
        if not for_pairs:
            return "", players
        return team, players if len(players) > 1 else _names(players[0])
    line = _NUMBERING.sub("", line)
    return _pair(line, team_at) if for_pairs else ("", _names(line))


def _pair(line: str, team_at: int | None) -> tuple[str, list[str]]:
    if ":" in line:
        name, _colon, rest = line.partition(":")
        return name, _names(rest)
    if bracketed := _BRACKETED.search(line):
        players = _names(line[: bracketed.start()])
        # With two brackets they tell of the players, and are part of their names.
        if len(players) == 2 and line.count("(") == 1:
            return bracketed[1], players
    cells = _parts(_COLUMNS, line)
    if len(cells) == 3 and (team_at is not None or "\t" in line):
        return cells.pop(team_at or 0), cells
    for parts in (_parts(re.compile("\t"), line), _parts(_DASH, line), cells):
        if len(parts) == 2:
            first, second = map(_names, parts)
            if (len(first), len(second)) == (1, 1):
                return "", first + second
            if len(first) + len(second) == 3:
                return (parts[0], second) if len(second) == 2 else (parts[1], first)
    names = _names(line)
    return "", names if len(names) > 1 else _parts(_GAP, line)


def _cells(line: str) -> list[str]:
    return [unquoted(cell).strip() for cell in _COLUMNS.split(_NUMBERING.sub("", line))]


def _names(text: str) -> list[str]:
    return [name for cell in _parts(_COLUMNS, text) for name in _parts(_AND, cell)]


def _parts(between: re.Pattern[str], text: str) -> list[str]:
    return [unquoted(part.strip()) for part in between.split(text) if part.strip()]
