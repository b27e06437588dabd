"""Opens the database and brings it up to date."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_random_exponential

from judge.errors import BadInput
from judge.settings import Settings
from judge.store.failures import DiskFull, StoreFailure, Unreachable, noticing_full_disk

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x6A75646765
_CONNECTIONS = 10  # Each is held for a statement or three; nine processes then fit PostgreSQL's default of 100.
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")

patiently = retry(
    retry=retry_if_exception_type(Unreachable),
    wait=wait_random_exponential(0.1, max=2),
    stop=stop_after_delay(300),
    reraise=True,
)
"""For repeatable steps of a verdict that is being paid for: they outlast a restart or failover of the database."""


class Database:
    """Connections whose failures are ours."""

    def __init__(self, settings: Settings) -> None:
        self.engine = open_database(settings)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite has one writer, and makes the others sleep and try again. A lock hands over at once.
        self._turn: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with translating(self.engine.url), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction."""
        with self._turn, translating(self.engine.url), self.engine.begin() as connection:
            yield connection

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert with this database's `on_conflict_` methods."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)


@contextmanager
def translating(url: URL) -> Iterator[None]:
    try:
        yield
    except PoolTimeout:
        raise Unreachable("The database is too busy to answer.") from None
    except (OperationalError, InterfaceError) as error:
        code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
        if code in _NO_ROOM:
            raise DiskFull("the database") from error
        may_pass = url.get_backend_name() != "sqlite" or code.startswith("SQLITE_BUSY")
        cause = str(error.orig).partition("\n")[0]
        raise (Unreachable if may_pass else StoreFailure)(f"The database does not answer: {cause}") from error


def as_column(text: str) -> str:
    """PostgreSQL's text holds no NUL, and its indexes no long value. The record itself keeps both."""
    return text[:500].replace("\0", "\ufffd")


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / "judge.db"))
    try:
        url = make_url(settings.database_url)
    except ArgumentError, ValueError:
        raise BadInput("The database URL is not valid; it looks like postgresql://user@host/name.") from None
    if url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise BadInput(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    return url if url.get_backend_name() == "sqlite" else url.set(drivername="postgresql+psycopg")


def open_database(settings: Settings) -> Engine:
    url = database_url(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(
        url,
        connect_args={} if is_sqlite or "connect_timeout" in url.query else {"connect_timeout": 10},
        pool_size=_CONNECTIONS,
        max_overflow=0,
        pool_timeout=120,
        pool_pre_ping=not is_sqlite,
        hide_parameters=True,
    )
    if is_sqlite:
        event.listen(engine, "connect", _tune_sqlite)
    try:
        with noticing_full_disk(settings.home), translating(url):
            settings.home.mkdir(parents=True, exist_ok=True)
            with FileLock(settings.home / "migrate.lock"), engine.begin() as connection:
                _migrate(connection)
    except (DBAPIError, OSError) as error:
        raise BadInput(f"Cannot open the database {url}: {getattr(error, 'orig', error)}") from None
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript(
        "PRAGMA busy_timeout=60000; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON"
    )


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
