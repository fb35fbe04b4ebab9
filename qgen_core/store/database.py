"""The connection to the database, its transactions and its migrations."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock

from qgen_core.errors import QGenError
from qgen_core.paths import data_home
from qgen_core.store import space
from qgen_core.store.failures import plain_failures

URL_VARIABLE = "QGEN_DATABASE_URL"
MIGRATIONS = Path(__file__).parent / "migrations"

# Alembic keeps its state in globals, so only one thread may migrate.
_connecting = threading.Lock()


class Database:
    """Transactions nest: an inner one is part of the outer, so several stores can save as one."""

    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._for_classes: Database | None = None
        self._current: ContextVar[sa.Connection | None] = ContextVar("transaction", default=None)
        # SQLite's waiting writers poll, and can starve; at a lock they take turns.
        self._turn: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()
        with plain_failures():
            self.engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)
        self._migrate()

    @property
    def for_classes(self) -> "Database":
        """Its own connections and, as SQLite has one writer, its own file: no answer waits for an edit."""
        with _connecting:
            if not self._for_classes:
                file = Path(str(self.url.database)).with_name("classes.sqlite3")
                self._for_classes = Database(self.url.set(database=str(file)) if self.is_sqlite else self.url)
        return self._for_classes

    def disconnect(self) -> None:
        self.engine.dispose()
        if self._for_classes:
            self._for_classes.disconnect()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view, which waits for no writer."""
        if connection := self._current.get():
            yield connection
            return
        with self._transaction("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ") as new:
            yield new

    @contextmanager
    def writing(self, lock: str) -> Iterator[sa.Connection]:
        """All or nothing, and one at a time among all the processes that name the same lock."""
        if connection := self._current.get():
            yield connection
            return
        with self._turn, self._transaction("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN") as new:
            if not self.is_sqlite:
                new.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(lock))))
            yield new

    def deleting(self) -> AbstractContextManager[None]:
        """Goes round transactions that delete: they work on a full disk, and their space is given back."""
        return space.reserve_released(Path(str(self.url.database))) if self.is_sqlite else nullcontext()

    def give_back_space(self) -> None:
        """PostgreSQL does this by itself."""
        if self.is_sqlite:
            space.give_back(Path(str(self.url.database)))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with plain_failures(), self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            token = self._current.set(connection)
            try:
                yield connection
            finally:
                self._current.reset(token)

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.writing("migrations") as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise QGenError("A newer QGen wrote this database. Update QGen to open it.") from error


def connect() -> Database:
    """The database that the environment names, migrated to this release."""
    with _connecting:
        return _database(_configured_url())


_database = cache(Database)


def _configured_url() -> sa.URL:
    text = os.environ.get(URL_VARIABLE, "").strip()
    if not text:
        return sa.URL.create("sqlite", database=str(data_home().resolve() / "qgen.sqlite3"))
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        # The value is not repeated, as it may hold a password.
        raise QGenError(
            f"{URL_VARIABLE} must look like postgresql://user:password@host/database, or be unset."
        )
    return url.set(drivername="postgresql+psycopg")


# Both drivers are left in autocommit, so that `Database` can say how each transaction begins.


def _postgres_engine(url: sa.URL) -> sa.Engine:
    arguments = {"autocommit": True, "connect_timeout": 10}
    return sa.create_engine(url, connect_args=arguments, pool_pre_ping=True, pool_size=10, max_overflow=20)


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    file = Path(str(url.database))
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = sa.create_engine(url, connect_args={"isolation_level": None, "timeout": 30}, max_overflow=-1)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")

    # SQLite does not wait for another process to finish this switch.
    with FileLock(file.with_suffix(".lock")):
        space.prepare(file)
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    return engine
