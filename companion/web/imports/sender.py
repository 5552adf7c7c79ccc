"""Who is importing. The host sees every import, and a player only those from their own phone."""

import secrets
from typing import TypeVar

from flask import g, session

from companion.club.links import Role
from companion.exchange.importing.files import (
    Contents,
    Progress,
    read_file,
    read_phones_file,
    unwatched,
)
from companion.exchange.spreadsheets import Hints
from companion.store.imports import Import, Upload

Sent = TypeVar("Sent", Import, Upload)


def sender() -> str:
    """Empty for the host. The phone's tag won't do, as everyone sees that in the logs."""
    return "" if g.role >= Role.HOST else str(session.setdefault("sender", secrets.token_hex(8)))


def if_mine(sent: Sent | None) -> Sent | None:
    return sent if sent and sender() in ("", sent.sender) else None


def read_upload(
    upload: Upload, data: bytes, hints: Hints, progress: Progress = unwatched
) -> Contents:
    return read_phones_file(data) if upload.sender else read_file(data, hints, progress)
