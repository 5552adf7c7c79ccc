"""Making a club from the web, once however often its form is sent."""

import base64
import hmac

from flask import current_app, session

from companion.club.hosting import found_once
from companion.limits import Refusal
from companion.store.models import Club
from companion.web.core.transaction import db, installation
from companion.web.home.chosen_club import chosen_club
from companion.wording.language import _


def check_new_clubs_allowed() -> None:
    if not current_app.config.get("NEW_CLUBS", True):
        raise Refusal(_("New clubs can't be started here. Ask for a link to join one."))


def found_by_form(key: str, time_zone: str) -> Club:
    # Settled now, the laptop's code stays on the club that was here first.
    chosen_club(installation(), db())
    return found_once(db(), base64.urlsafe_b64encode(stamp("club", key)[:18]).decode(), time_zone)


def stamp(*parts: object) -> bytes:
    """The same whenever this browser resends a form, and beyond anyone's guess."""
    message = ascii((session.get("csrf_token"), *parts)).encode()
    return hmac.digest(installation().secret_key.encode(), message, "sha256")
