import json
import re
from pathlib import Path

from companion.exchange.importing.files import read_file
from companion.exchange.sheet_json import game_json

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "formats.md"
EXAMPLES = re.findall(r"```json\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def test_the_documented_record_is_legal_and_scores_as_the_documented_sheet():
    record, sheet, _event = EXAMPLES
    hearts, pidro = read_file(record.encode()).games
    assert (hearts.sheet.totals, hearts.flags, hearts.notes) == ((26, 13, 11), 0, ())
    assert game_json(pidro) == json.loads(sheet)


def test_the_documented_event_is_legal():
    contents = read_file(b'{"format": 1, "games": [], "events": [%b]}' % EXAMPLES[2].encode())
    assert (contents.warnings, len(contents.events[0].event.rounds)) == ((), 1)
