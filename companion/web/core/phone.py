"""What a browser's cookie remembers: its clubs, the links it came by and which player it is."""

import secrets
from datetime import date
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

from companion.club.links import Role, token_of
from companion.store.models import Club, new_token

# A cookie holds 4 KB.
MAX_CLUBS = 20
_MARK_LENGTH = 8


class PhoneCookie(SecureCookieSessionInterface):
    """The phone alone times it, as a laptop's clock may be set back or be years out."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            content = _verified(
                self, app, app.secret_key, request.cookies[self.get_cookie_name(app)]
            )
        except (KeyError, BadSignature):
            return self.session_class()
        return self.session_class(self.serializer.loads(content))

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> None:
        """Flask would name a date by the server's clock, and offers no `Max-Age`."""

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        others = response.headers.getlist("Set-Cookie")
        super().save_session(app, session, response)
        if session.permanent and (own := response.headers.getlist("Set-Cookie")[len(others) :]):
            seconds = int(app.permanent_session_lifetime.total_seconds())
            response.headers.setlist("Set-Cookie", [*others, f"{own[0]}; Max-Age={seconds}"])

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


@lru_cache(maxsize=2048)
def _verified(cookies: PhoneCookie, app: Flask, _secret_key: object, cookie: str) -> str:
    """A phone sends the same cookie all evening, and its signature need only be checked once."""
    signer = cookies.get_signing_serializer(app)
    assert signer is not None
    return cookies.serializer.dumps(signer.loads(cookie))


def club_ids() -> list[str]:
    """The latest first. A link that let this browser in may since have been replaced."""
    return [membership["id"] for membership in session.get("clubs", [])]


def let_in(club: Club, role: Role) -> None:
    """Each link is remembered beside the others, so a weaker one never demotes."""
    _remember(club.id, **{role.key: link_mark(club, role)})


def link_mark(club: Club, role: Role) -> str:
    """Enough of a link to tell whether it has been replaced, and too little to use."""
    return token_of(club, role)[:_MARK_LENGTH]


def leave(club_id: str) -> None:
    session["clubs"] = [each for each in session.get("clubs", []) if each["id"] != club_id]


def role_in(club: Club) -> Role | None:
    membership = _membership(club.id)
    if membership.get("spare") == club.host_token:
        return Role.HOST
    strongest_first = (Role.HOST, Role.PLAYER, Role.WATCH)
    held = (role for role in strongest_first if membership.get(role.key) == link_mark(club, role))
    return next(held, None)


def came_as_host() -> bool:
    """To any club, by a link that may since have been replaced."""
    return any(Role.HOST.key in membership for membership in session.get("clubs", []))


def spare_host_token(club: Club) -> str:
    """The token that this browser would replace the host link with.

    The cookie holds it beforehand, so that a lost reply can't lock the host out.
    """
    mark = link_mark(club, Role.HOST)
    if _membership(club.id).get("spare_for") != mark:
        _remember(club.id, host=mark, spare=new_token(), spare_for=mark)
    return str(_membership(club.id)["spare"])


def player_id(club: Club) -> str | None:
    return _membership(club.id).get("me")


def has_said_who(club: Club) -> bool:
    """Skipping the question counts."""
    return "me" in _membership(club.id)


def say_who(club: Club, player: str | None) -> None:
    _remember(club.id, me=player)


def tag() -> str:
    """Tells phones apart in a game's log."""
    return str(session.get("tag", ""))


def stay_in(club: Club) -> None:
    """Renews the cookie once a day, and keeps the club in use first."""
    if session.get("day") != date.today().toordinal() or club_ids()[0] != club.id:
        _remember(club.id)


def keep_cookie() -> None:
    session["day"] = date.today().toordinal()
    session.setdefault("tag", secrets.token_hex(2).upper())
    session.permanent = True


def _membership(club_id: str) -> dict[str, Any]:
    return next((each for each in session.get("clubs", []) if each["id"] == club_id), {})


def _remember(club_id: str, **facts: str | None) -> None:
    membership = {**_membership(club_id), "id": club_id, **facts}
    leave(club_id)
    session["clubs"] = [membership, *session["clubs"]][:MAX_CLUBS]
    keep_cookie()
