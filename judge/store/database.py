"""Opens the database and brings it up to date."""

import sqlite3
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from judge.errors import BadInput
from judge.settings import Settings

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x6A75646765


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / "judge.db"))
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        raise BadInput("The database URL is not valid; it looks like postgresql://user@host/name.") from None
    if url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise BadInput(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    return url if url.get_backend_name() == "sqlite" else url.set(drivername="postgresql+psycopg")


def open_database(settings: Settings) -> Engine:
    url = database_url(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(url, pool_pre_ping=not is_sqlite, pool_timeout=120, hide_parameters=True)
    if is_sqlite:
        event.listen(engine, "connect", _tune_sqlite)
    try:
        settings.home.mkdir(parents=True, exist_ok=True)
        with FileLock(settings.home / "migrate.lock"), engine.begin() as connection:
            _migrate(connection)
    except (DBAPIError, OSError) as error:
        raise BadInput(f"Cannot open the database {url}: {getattr(error, 'orig', error)}") from None
    return engine


def insert_if_new(connection: Connection, table: Table) -> Insert:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    statement: Insert = dialect.insert(table).on_conflict_do_nothing()
    return statement


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript("PRAGMA busy_timeout=60000; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")


def _migrate(connection: Connection) -> None:
    revisions = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == revisions[-1]:
        return
    if current and current not in revisions:
        raise BadInput(f"The database is at revision {current}, from a newer drama-judge. Upgrade this one.")
    # Imported only now: it would add a fifth of a second to every command.
    from alembic import command, config

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver opens no transaction for DDL by itself.
    setup = config.Config(attributes={"connection": connection})
    setup.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(setup, "head")
