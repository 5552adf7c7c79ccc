"""Holding a game's score.js to its engine, on seeded random games."""

import json
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import playwright
from msgspec import to_builtins

from companion.engine.options import defaults_of
from companion.engine.rows import Row
from companion.engine.sheet import read_entry, score_sheet
from companion.engine.violation import Violation
from companion.web.core.assets import bundled

# Playwright brings its own, so the tests need none installed.
NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver")
RUNNER = Path(__file__).with_suffix(".mjs")


def _any_value(random, option):
    """Limits are drawn low, so that games end, and often exactly on them."""
    return random.choice(option.choices or [option.default, option.span[0] + random.randrange(45)])


def any_ruleset(random, rules):
    while True:
        options = {option.name: _any_value(random, option) for option in rules.known_options}
        with suppress(Violation):
            return rules.set_up(random.choice(rules.table_sizes), options)


def as_row(ruleset, record):
    fields = {name: value for name, value in record.items() if name != "dealer"}
    return Row(read_entry(ruleset, fields), record.get("dealer"))


def fault_in(sheet, record):
    try:
        sheet.add(as_row(sheet.ruleset, record))
    except Violation as violation:
        return [violation.reason.rule, violation.reason.kind]
    return None


def any_game(random, rules, any_hand):
    """`any_hand` makes a played hand's record for a ruleset. It need not be legal."""
    ruleset = any_ruleset(random, rules)
    dealer, rows = random.randrange(ruleset.players), []
    sheet = score_sheet(ruleset, dealer=dealer)
    for _ in range(random.randrange(14)):
        record = _any_row(random, sheet, any_hand(random, sheet.next_ruleset))
        if not fault_in(sheet, record):
            rows.append(record)
            sheet = sheet.add(as_row(ruleset, record))
    offered = [any_hand(random, sheet.next_ruleset) for _ in range(4)] + [{"points": [1] * 4}]
    chosen = dict(ruleset.options.items() - defaults_of(rules.known_options).items())
    game = {"players": ruleset.players, "options": chosen, "dealer": dealer}
    return game | {"rows": rows, "offered": offered}, sheet


def _any_row(random, sheet, hand):
    luck = random.random()
    free = [option for option in sheet.ruleset.known_options if option.changes_mid_game]
    if free and random.random() < 0.12:
        return {
            "rules": {each.name: _any_value(random, each) for each in random.choices(free, k=2)}
        }
    if not sheet.lines and random.random() < 0.2:
        return {
            "adjust": [random.randrange(20) for _ in sheet.totals],
            "hands": random.randrange(9),
        }
    if luck < 0.1:
        return hand | {"dealer": random.randrange(sheet.ruleset.players)}
    if luck < 0.6 or fault_in(sheet, hand):
        return hand
    scores = sheet.add(as_row(sheet.ruleset, hand)).lines[-1].scores
    if luck < 0.8:
        return {"points": list(scores)}
    # Puts each side where a hand like this one ties it, or lands it on the target.
    goal = sheet.ruleset.target or 0
    marks = [random.choice([goal + 9, goal, goal, goal - 1, goal // 2]) for _ in scores]
    steps = [
        mark - total - score for mark, total, score in zip(marks, sheet.totals, scores, strict=True)
    ]
    return {random.choice(["adjust", "adjust", "points"]): steps}


def by_the_engine(game, sheet):
    lines = [
        {
            "scores": line.scores,
            "totals": line.totals,
            "counted": line.counted,
            "remarks": [
                to_builtins(remark) for remark in line.remarks if _phone_says(record, remark)
            ],
        }
        for record, line in zip(game["rows"], sheet.lines, strict=True)
    ]
    return json.loads(
        json.dumps(
            {
                "lines": lines,
                "totals": sheet.totals,
                "dealer": sheet.dealer,
                "hands": sheet.hands,
                "outcome": sheet.outcome and to_builtins(sheet.outcome),
                "leaders": sheet.leaders,
                "pass": sheet.passing,
                "faults": [fault_in(sheet, record) for record in game["offered"]],
            }
        )
    )


def _phone_says(record, remark):
    """What written points say of the cards is the server's alone to judge."""
    return "points" not in record or remark.rule.endswith((".end", ".winner"))


def on_the_phone(rules, games, static=None):
    asked = json.dumps({"kind": rules.name, "tables": rules.tables, "games": games})
    command = [NODE, RUNNER, static or bundled("static")]
    return json.loads(
        subprocess.run(command, input=asked, text=True, stdout=subprocess.PIPE, check=True).stdout
    )


def compare(random, rules, any_hand, count, static=None):
    """Asserts that the two agree, and returns the kinds of reason that came up."""
    played = [any_game(random, rules, any_hand) for _ in range(count)]
    answers = on_the_phone(rules, [game for game, _ in played], static)
    kinds = set()
    for (game, sheet), answer in zip(played, answers, strict=True):
        assert answer == by_the_engine(game, sheet), game
        kinds |= {remark["kind"] for line in answer["lines"] for remark in line["remarks"]}
        kinds |= {fault[1] for fault in answer["faults"] if fault}
        kinds |= {sheet.outcome.reason.kind} if sheet.outcome else set()
    assert any(sheet.hands > sheet.played for _, sheet in played)
    for option in rules.known_options:
        assert option.changes_mid_game == any(
            sheet.ruleset.options[option.name] != sheet.first_ruleset.options[option.name]
            for _, sheet in played
        )
        drawn = {sheet.ruleset.options[option.name] for _, sheet in played}
        assert drawn >= {option.default, *option.choices}
    return kinds
