"""The columns of a pasted list, by its headings or else by what they hold."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

_WHICH = r"\s*(?:[12ab]|one|two)?"
_PLAYER = re.compile(
    r"(?:players?|pelaajat?|spelare|names?|nimi|nimet|namn|partner|entrants?|participants?"
    r"|osallistujat?|deltagare|ilmoittautuneet|anmälda|first name|etunimi|förnamn)" + _WHICH,
    re.I,
)
_SURNAME = re.compile(r"(?:surname|last name|sukunimi|efternamn)" + _WHICH, re.I)
_TEAM = re.compile(r"teams?( name)?|joukkue(et|en nimi)?|lag(namn)?|pairs?|parit?|par", re.I)
_CLUB = re.compile(r"club|seura|kerho|yhdistys|klubb|förening", re.I)
_NUMBER = re.compile(r"#|n(o|ro?)\.?", re.I)
_HEADINGS = (_PLAYER, _SURNAME, _TEAM, _CLUB, _NUMBER)
_QUOTED = re.compile(r'^\s*"(.*)"\s*$')


def cells_of(line: str, separator: str) -> list[str]:
    """A spreadsheet may have put them in quotes."""
    if '"' not in line or len(line) > csv.field_size_limit():
        return [cell.strip() for cell in line.split(separator)]
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ]


def unquoted(text: str) -> str:
    return _QUOTED.sub(r"\1", text)


def is_title(line: str) -> bool:
    """Such as "Entrants", or anything that ends in a colon."""
    text = unquoted(line).strip(" \t,;")
    return text.endswith(":") or (_is_heading(text) and not text[-1].isdigit())


def _is_heading(cell: str) -> bool:
    return any(each.fullmatch(cell) for each in _HEADINGS)


@dataclass(frozen=True)
class Headings:
    """Each player has the columns of their name. Columns of other things are left out."""

    separator: str
    width: int
    players: list[tuple[int, ...]]
    team: int | None

    @classmethod
    def of(cls, line: str) -> Self | None:
        separator = next((each for each in "\t;," if each in line), None)
        cells = [cell.rstrip(":") for cell in cells_of(line, separator)] if separator else []
        players, surnames, teams, clubs, _numbers = (
            [at for at, cell in enumerate(cells) if each.fullmatch(cell)] for each in _HEADINGS
        )
        if not players and all(map(_is_heading, filter(None, cells))):
            players, teams = teams[-1:], teams[:-1]
        elif len(players) == 3 and not teams:
            players, teams = players[1:], players[:1]
        if not (separator and players):
            return None
        names: list[tuple[int, ...]] = [(at,) for at in players]
        if len(surnames) == len(players):
            names = [*zip(players, surnames, strict=True)]
        return cls(separator, len(cells), names, next(iter(teams + clubs), None))

    def read(self, line: str) -> tuple[str, list[str]] | None:
        """The team's name, and what stands under each player's heading. None if it doesn't fit."""
        cells = dict(enumerate(cells_of(line.rstrip("\t;, "), self.separator)))
        if self.separator not in line or len(cells) > self.width:
            return None
        names = [" ".join(cells.get(at, "") for at in each).strip() for each in self.players]
        team = "" if self.team is None else cells.get(self.team, "")
        return "" if team.rstrip(".").isdigit() else team, names


def team_column(rows: Sequence[Sequence[str]], is_member: Callable[[str], bool]) -> int | None:
    """Of three with no headings: the only one that looks unlike a column of people."""
    columns = [*zip(*(row for row in rows if len(row) == 3), strict=True)]
    signs: list[Callable[[Sequence[str]], bool]] = [
        lambda cells: any(re.search(r"\d", cell) for cell in cells),
        lambda cells: not any(map(is_member, cells)),
        lambda cells: not all(cells),
        lambda cells: len(cells) > 2 and not any(" " in cell for cell in cells),
    ]
    for sign in signs:
        found = [at for at, cells in enumerate(columns) if sign(cells)]
        # Nobody puts the team between its players.
        if found in ([0], [2]):
            return found[0]
    return None
