"""The figures that an event's standings show, in the order in which they decide."""

from dataclasses import dataclass

from companion.events.event import System
from companion.events.standings import Ground, Line
from companion.events.words import figure
from companion.wording.formats import signed
from companion.wording.language import _, pgettext

_SHOWN = {
    System.MONRAD: (Ground.WINS, Ground.BUCHHOLZ, Ground.DIFFERENCE),
    System.ROUND_ROBIN: (Ground.WINS, Ground.MUTUAL, Ground.DIFFERENCE, Ground.PLAYED),
    System.ROTATION: (Ground.AVERAGE, Ground.WINS, Ground.PLAYED),
}


@dataclass(frozen=True)
class Column:
    ground: Ground
    title: str
    short: str
    meaning: str

    def of(self, line: Line) -> str:
        value = getattr(line, self.ground)
        return signed(value) if value and self.ground is Ground.DIFFERENCE else figure(value)


def columns_of(system: System) -> list[Column]:
    wins = {
        System.MONRAD: _("Games won. A bye is a win."),
        System.ROUND_ROBIN: _("Games won. A bye counts for nothing."),
        System.ROTATION: _("Tables won, alone or shared."),
    }
    played = _("Rounds played.")
    if system is System.ROTATION:
        played += " " + _("Whoever played under half of them comes after the rest.")
    words = {
        Ground.WINS: (_("Wins"), _("Wins"), wins[system]),
        Ground.BUCHHOLZ: (
            "Buchholz",
            "Buchh.",
            _("The wins of all the opponents met, added up."),
        ),
        Ground.MUTUAL: (
            pgettext("tie-break", "Mutual wins"),
            pgettext("short heading", "Mutual"),
            _("Wins against those with as many wins."),
        ),
        Ground.DIFFERENCE: (
            pgettext("tie-break", "Difference"),
            "+/−",
            _("Own points less the opponents' points."),
        ),
        Ground.AVERAGE: (
            pgettext("tie-break", "Average"),
            pgettext("short heading", "Average"),
            _("Points for each round played."),
        ),
        Ground.PLAYED: (_("Rounds"), _("Rounds"), played),
    }
    return [Column(ground, *words[ground]) for ground in _SHOWN[system]]
