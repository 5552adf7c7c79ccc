"""The app factory."""

from datetime import timedelta
from importlib import import_module

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.store.installation import Installation
from companion.web.core import (
    assets,
    errors,
    headers,
    jinja,
    languages,
    logs,
    navigation,
    phone,
    settings,
    suits,
    transaction,
)

MAX_FORM_BYTES = 128 * 1024
# Each feature's modules that have a `blueprint`.
_VIEWS = {
    "core": ("site",),
    "offline": ("views", "copies", "starts"),
    "home": ("views", "join", "start"),
    "setup": ("views", "options"),
    "table": (
        "views",
        "entry",
        "ending",
        "corrections",
        "mending",
        "rulings",
        "rule_change",
        "seats",
        "log",
        "what_if",
    ),
    "tonight": ("views", "screen"),
    "nights": ("views", "changes", "recap", "story"),
    "standings": ("views", "player", "records"),
    "seasons": ("views",),
    "events": ("views", "results", "follow", "picking", "guests", "standings", "hall"),
    "events.desk": ("views", "tables", "seats", "entrants", "printing"),
    "club": ("views", "me", "players", "share", "house_rules"),
    "rules": ("rulebook", "referee"),
    "paper": ("views",),
    "imports": ("views", "new_club", "overruling"),
    "exports": ("views",),
}


def create_app(installation: Installation) -> Flask:
    app = Flask(
        "companion",
        instance_path=str(installation.folder.resolve()),
        template_folder=assets.bundled("templates"),
        static_folder=None,
    )
    app.config.update(
        settings.from_environment(),
        # `companion serve` fills these in.
        LISTENS_ON="127.0.0.1",
        PORT=None,
        SECRET_KEY=installation.secret_key,
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_COOKIE_NAME="companion",
        # Strict would withhold the cookie after a link from a chat app.
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # A night outlasts the default hour, and any limit would trust the clock.
        WTF_CSRF_TIME_LIMIT=None,
        # `access` checks the token, once a route has had its say on the size of the request.
        WTF_CSRF_CHECK_DEFAULT=False,
    )
    app.jinja_environment = jinja.Templates
    app.extensions["installation"] = installation
    app.session_interface = phone.PhoneCookie()
    if proxies := app.config["PROXIES"]:
        trusting = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=proxies, x_host=proxies)
        app.wsgi_app = trusting  # type: ignore[method-assign]
    CSRFProtect(app)
    # Replies pass these in reverse, so `suits` sees a page before `headers` compresses it.
    for part in (assets, errors, headers, jinja, languages, logs, navigation, suits, transaction):
        part.install(app)
    add_views(app)
    return app


def add_views(app: Flask) -> None:
    for feature, modules in _VIEWS.items():
        for module in modules:
            app.register_blueprint(import_module(f"companion.web.{feature}.{module}").blueprint)
