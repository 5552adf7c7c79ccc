import gc
import os
import re
import secrets
import shutil
import uuid
from functools import cache
from random import Random
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, event, make_url, text

from companion.cli import pocket
from companion.store import prepared
from companion.store.database import Database
from companion.store.installation import DATABASE_FILE, Installation, open_installation
from companion.web.app import create_app
from tests.drivers import Phone, Venue

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    # This one measures the machine's load, and not the test.
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# With this URL set, each test's `installation` gets a fresh schema on that PostgreSQL server.
POSTGRESQL = os.environ.get("COMPANION_TEST_POSTGRESQL")

# The settings of a real installation must never reach a test.
for name in list(os.environ):
    if re.match("COMPANION_(?!CHROMIUM|TEST_)", name):
        del os.environ[name]


def pytest_collection_finish():
    """Searching the imported modules for garbage, again and again, took a sixth of the time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A test gets the same ids and lots on every run. `COMPANION_TEST_SEED` tries others."""
    seed = f"{os.environ.get('COMPANION_TEST_SEED')} {item.nodeid}"
    # A stream for each size, so that the keys of a browser's polls don't move the ids.
    stream = cache(lambda size: Random(f"{seed} {size}"))
    with (
        patch.object(secrets, "token_bytes", lambda size: stream(size).randbytes(size)),
        patch.object(secrets, "randbelow", lambda limit: stream(limit).randrange(limit)),
    ):
        return (yield)


def pytest_runtest_setup(item):
    if POSTGRESQL and item.get_closest_marker("sqlite"):
        pytest.skip("about SQLite alone")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, as a copy is far quicker."""
    folder = tmp_path_factory.mktemp("empty")
    open_installation(folder).database.close()
    return folder / DATABASE_FILE


@pytest.fixture
def postgresql_schema(monkeypatch):
    """Named in the environment, so that the commands and servers that a test starts use it too."""
    schema, url = f"test_{uuid.uuid4().hex}", make_url(POSTGRESQL)
    server = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    own = url.update_query_dict({"options": f"-csearch_path={schema}"})
    monkeypatch.setenv("COMPANION_DATABASE_URL", own.render_as_string(hide_password=False))
    with server.connect() as connection:
        connection.execute(text(f"CREATE SCHEMA {schema}"))
        yield
        connection.execute(text("SET lock_timeout = '20s'"))
        connection.execute(text(f"DROP SCHEMA {schema} CASCADE"))
    server.dispose()


@pytest.fixture
def blank_folder(tmp_path, request):
    """A data folder whose database has no tables yet."""
    if POSTGRESQL:
        request.getfixturevalue("postgresql_schema")
    return tmp_path / "data"


@pytest.fixture(scope="session")
def share_compiled_sql():
    """Each test's engine would compile every query afresh. The cache is keyed by dialect."""
    dialects, compiled = {}, {}

    def share(database):
        for engine in (database.engine, database.writer):
            engine.dialect = dialects.setdefault(engine.name, engine.dialect)
            engine.update_execution_options(compiled_cache=compiled)

    return share


@pytest.fixture
def installation(blank_folder, share_compiled_sql, request):
    if not POSTGRESQL:
        blank_folder.mkdir(exist_ok=True)
        if not (blank_folder / DATABASE_FILE).exists():
            shutil.copy(request.getfixturevalue("empty_database"), blank_folder)
    opened = open_installation(blank_folder)
    share_compiled_sql(opened.database)
    yield opened
    opened.database.close()


@pytest.fixture
def database(installation):
    return installation.database


@pytest.fixture
def statements(database, monkeypatch):
    """The SQL that is run from now on, through SQLAlchemy or past it."""
    seen, prepare = [], prepared._prepared

    def noted(*arguments):
        seen.append(prepare(*arguments).sql)
        return prepare(*arguments)

    monkeypatch.setattr(prepared, "_prepared", noted)
    event.listen(database.engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
    return seen


@pytest.fixture(scope="session")
def built_app(tmp_path_factory):
    """Built once, as compiling its routes and templates takes longer than most tests."""
    folder = tmp_path_factory.mktemp("unused")
    return create_app(Installation(folder, "", Database.in_file(folder / DATABASE_FILE)))


@pytest.fixture
def app(built_app, installation):
    """What a test does to its attributes, config, extensions or views is undone afterwards."""
    with (
        patch.dict(vars(built_app)),
        patch.dict(built_app.config, TESTING=True, SECRET_KEY=installation.secret_key),
        patch.dict(built_app.extensions, installation=installation),
        patch.dict(built_app.view_functions),
    ):
        yield built_app


@pytest.fixture(scope="session")
def pocket_edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pocket")
    assert CliRunner().invoke(pocket.command, [str(folder)]).exit_code == 0
    return folder


@pytest.fixture
def venue(database):
    """A club with no games yet."""
    return Venue(database)


@pytest.fixture
def phone(app, venue):
    """Makes a browser that came by one of the club's links, or with `None` a stranger's."""

    def joined(role="player"):
        browser = Phone(app)
        if role:
            browser.get(venue.links[role])
        return browser

    return joined
