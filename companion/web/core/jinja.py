"""What every template can use."""

from collections.abc import MutableMapping
from typing import Any

import msgspec
from flask import Flask
from flask.templating import Environment
from markupsafe import Markup

from companion import limits
from companion.club.links import Role
from companion.club.titles import club_title
from companion.games.option_words import table_title
from companion.games.words import describe, explain, game_title
from companion.stats.champions import WINS_FOR_A_TITLE
from companion.web.core.assets import fingerprint, static_url
from companion.web.core.drawn_once import drawn_once
from companion.web.core.icons import icon
from companion.web.core.transaction import db
from companion.wording import figures, formats
from companion.wording.language import LANGUAGES, gettext, language, ngettext, pgettext
from companion.wording.notes import note_words
from companion.wording.reasons import announce_winners


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, as Jinja's own view of them is slow to go through for each import and include."""
        return {**self.globals, **(d or {})}


def _as_json(value: object) -> str:
    """For `tojson`, where the standard library took ten times as long over a scoreboard."""
    plain = msgspec.to_builtins(value, str_keys=True, order="sorted", enc_hook=Markup.__str__)
    return msgspec.json.encode(plain).decode()


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.policies.update({"json.dumps_function": _as_json, "json.dumps_kwargs": {}})
    env.add_extension("jinja2.ext.i18n")
    env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext, ngettext, newstyle=True, pgettext=pgettext
    )
    env.globals.update(
        # Jinja's own `_` looks `gettext` up on each call.
        _=env.globals["gettext"],
        LANGUAGES=LANGUAGES,
        Role=Role,
        WINS_FOR_A_TITLE=WINS_FOR_A_TITLE,
        announce_winners=announce_winners,
        date_span=figures.date_span,
        describe=describe,
        drawn_once=drawn_once,
        explain=explain,
        icon=icon,
        language=language.get,
        limits=limits,
        release=fingerprint,
        static=static_url,
        zip=zip,
    )
    env.filters.update(
        card_face=formats.card_face,
        clock=formats.clock,
        club_title=lambda club: club_title(db(), club),
        day=formats.day,
        day_and_month=figures.day_and_month,
        game_title=game_title,
        listed=formats.listed,
        month_and_year=figures.month_and_year,
        note_words=note_words,
        number=formats.number,
        percent=figures.percent,
        signed=formats.signed,
        suit_name=formats.suit_name,
        table_title=table_title,
        tenths=figures.tenths,
        tenths_if_any=figures.tenths_if_any,
        weekday=figures.weekday,
    )
