"""What the reader has to say about a file, gathered as it goes."""

from dataclasses import dataclass, field

from companion.exchange.spreadsheets.cells.values import shortened
from companion.exchange.spreadsheets.reading import Place, Unreadable
from companion.wording.language import _


@dataclass
class Remarks:
    """Dictionaries keep the order and drop the repeats."""

    how: dict[str, None] = field(default_factory=dict)
    warnings: dict[str, None] = field(default_factory=dict)

    def tell(self, sentence: str, place: Place | None = None) -> None:
        self.how[place.says(sentence) if place else sentence] = None

    def warn(self, sentence: str, place: Place | None = None) -> None:
        self.warnings[place.says(sentence) if place else sentence] = None

    def take(self, other: "Remarks") -> None:
        self.how |= other.how
        self.warnings |= other.warnings


def left_out(remarks: Remarks, place: Place) -> None:
    remarks.warn(_("These numbers are not a hand, and were left out."), place)


def retracted(text: str, place: Place) -> Unreadable:
    cause = _("“%(text)s” may correct or cancel a hand. Keep only the hands that count.")
    return Unreadable(cause % {"text": shortened(text)}, place)


def not_read(remarks: Remarks, heading: str) -> None:
    """For a column that is known to hold no scores."""
    named = _("“%(heading)s” is not read as scores.") % {"heading": shortened(heading)}
    remarks.tell(named if heading else _("A column that only adds up each hand is not read."))
