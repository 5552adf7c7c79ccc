"""A pasted list of entrants, one to a line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.events import checks
from companion.events.event import System
from companion.limits import NAME_LENGTH, Refusal, clean_line
from companion.wording.language import _

_NUMBERING = re.compile(r"^\s*(?:[-–—*•·]+|#?\d+(?:[.):]|(?=[\s,;]|$)))[\s,;]*(?:[-–—]\s)?")
_COLUMNS = re.compile(r"[\t,;]")
_AND = re.compile(r"[&+/]|(?<=\s)(?:and|ja|och|o\.?)(?=\s)|(?<=\s)(?:AND|JA|OCH)(?=\s)")
_DASH = re.compile(r"\s[-–—]\s")
_BRACKETED = re.compile(r"\(([^()]*)\)\s*$")
_TEAM_HEADING = re.compile(r"team( name)?|pair|joukkue(en nimi)?|pari|lag(namn)?|par", re.I)
_HEADING = re.compile(
    r"(players?|pelaajat?|spelare|name|nimi|namn|partner)\s*[12]?|#|n(o|ro?)\.?", re.I
)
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


def read_entrants(text: str, system: System, entered: Iterable[str] = ()) -> list[Listed]:
    """`entered` names the players who are in the event already."""
    lines = [(n, _NUMBERING.sub("", line)) for n, line in enumerate(text.splitlines(), 1)]
    lines = [(n, line) for n, line in lines if any(map(str.isalnum, line))]
    team_column = _team_column([_parts(_COLUMNS, line) for _n, line in lines])
    if lines and _is_heading(_parts(_COLUMNS, lines[0][1])):
        del lines[0]
    seen = {name.casefold() for name in entered}
    checks.check_room(system, len(lines) + len(seen) // system.players_each)
    listed, faults = [], {}
    for number, line in lines:
        try:
            name, players = ("", _names(line))
            if system.players_each > 1:
                name, players = _pair(line, team_column)
            listed.append(tidied(Listed(tuple(players), name), system))
            for player in listed[-1].players:
                if player.casefold() in seen:
                    raise checks.entered_twice(player)
                seen.add(player.casefold())
        except Refusal as refusal:
            where = {"line": number, "text": " ".join(line.split())[:30], "cause": refusal}
            faults[number] = _("Line %(line)d, “%(text)s”: %(cause)s") % where
    if faults:
        raise BadList(faults)
    return listed


def tidied(listed: Listed, system: System) -> Listed:
    players = tuple(filter(None, (clean_line(each, NAME_LENGTH) for each in listed.players)))
    checks.check_players(system, len(players))
    return Listed(players, clean_line(listed.name, NAME_LENGTH))


def _pair(line: str, team_column: int | None) -> tuple[str, list[str]]:
    """The team's name, and the players."""
    if ":" in line:
        name, _colon, rest = line.partition(":")
        return name, _names(rest)
    if bracketed := _BRACKETED.search(line):
        players = _names(line[: bracketed.start()])
        # With two brackets they tell of the players, and are part of their names.
        if len(players) == 2 and line.count("(") == 1:
            return bracketed[1], players
    cells = _parts(_COLUMNS, line)
    if len(cells) == 3 and (team_column is not None or "\t" in line):
        return cells.pop(team_column or 0), cells
    for parts in (_parts(re.compile("\t"), line), _parts(_DASH, line), cells):
        if len(parts) == 2:
            first, second = map(_names, parts)
            if (len(first), len(second)) == (1, 1):
                return "", first + second
            if len(first) + len(second) == 3:
                return (parts[0], second) if len(second) == 2 else (parts[1], first)
    return "", _names(line)


def _team_column(rows: Sequence[list[str]]) -> int | None:
    """Of three: the one that is headed so, or else the only one with digits."""
    threes = [row for row in rows if len(row) == 3]
    if rows and _is_heading(rows[0]):
        headings = [cell for cell in rows[0] if not re.fullmatch(r"#|n(o|ro?)\.?", cell, re.I)]
        for column, cell in enumerate(headings[:3]):
            if _TEAM_HEADING.fullmatch(cell):
                return column
    found = [at for at in range(3) if any(re.search(r"\d", row[at]) for row in threes)]
    return found[0] if len(found) == 1 else None


def _is_heading(cells: Sequence[str]) -> bool:
    return all(_HEADING.fullmatch(cell) or _TEAM_HEADING.fullmatch(cell) for cell in cells)


def _names(text: str) -> list[str]:
    return [name for cell in _parts(_COLUMNS, text) for name in _parts(_AND, cell)]


def _parts(between: re.Pattern[str], text: str) -> list[str]:
    return [part.strip() for part in between.split(text) if part.strip()]
