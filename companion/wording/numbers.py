"""Whole numbers as people type them."""

import re
from collections.abc import Mapping

_WHOLE = re.compile("[-+]?[0-9]{1,30}")


def whole(fields: Mapping[str, str], name: str) -> int | None:
    value = number_or_text(fields.get(name, ""))
    return value if isinstance(value, int) and abs(value) < 2**31 else None


def number_or_text(text: str) -> int | str:
    """Text that is no whole number goes on as text, for the engine to refuse by name."""
    digits = text.strip().replace("−", "-").replace("–", "-")
    return int(digits) if _WHOLE.fullmatch(digits) else text
