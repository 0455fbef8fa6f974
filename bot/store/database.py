"""The connections: one that writes, in group commits, and a pool that reads."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Executable
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.model.errors import AlreadyDone, StorageError
from bot.store import sqlite

Write = tuple[Executable, dict[str, Any]]
_Waiting = tuple[Sequence[Write], asyncio.Future[None]]


class Database:
    def __init__(self, path: Path, writer: AsyncConnection, readers: AsyncEngine) -> None:
        self.path = path
        self._writer, self._readers = writer, readers
        self._waiting: list[_Waiting] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(self, query: Executable, **values: object) -> list[dict[str, Any]]:
        try:
            async with self._readers.connect() as connection:
                result = await connection.execute(query, values)
                names = ["".join(name) for name in result.keys()]  # noqa: SIM118 (msgspec takes no subclass of str)
                return [dict(zip(names, row, strict=True)) for row in result]
        except DBAPIError as error:
            raise StorageError from error

    async def write(self, writes: Sequence[Write]) -> None:
        """Return once all of `writes` are on disk, or raise with none of them there.

        Writes that share a statement keep their order. Others may be reordered.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_all())
        await asyncio.shield(done)

    async def scrub(self) -> None:
        """Clear erased rows off the disk now, if no reader is in the way. SQLite does so later otherwise."""
        with suppress(sqlite.Error):
            await asyncio.to_thread(sqlite.empty_log, self.path)

    async def finish(self) -> None:
        if self._committer is not None and not self._committer.done():
            await self._committer

    async def _commit_all(self) -> None:
        # Whatever arrives during one commit shares the next, and so shares its wait for the disk.
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._commit(group)

    async def _commit(self, group: list[_Waiting]) -> None:
        try:
            await self._execute([write for writes, _ in group for write in writes])
        except Exception as error:  # noqa: BLE001 (each waiter raises it)
            if len(group) > 1 and not isinstance(_translated(error), StorageError):
                for one in group:  # One bad write must not sink its neighbours.
                    await self._commit([one])
                return
            for _, done in group:
                done.set_exception(_translated(error))
        else:
            for _, done in group:
                done.set_result(None)

    async def _execute(self, writes: list[Write]) -> None:
        by_statement: dict[Executable, list[dict[str, Any]]] = {}
        for statement, values in writes:
            by_statement.setdefault(statement, []).append(values)
        try:
            for statement, rows in by_statement.items():
                await self._writer.execute(statement, rows)
            await self._writer.commit()
        except Exception:
            # A failed COMMIT can leave the driver's transaction open where a rollback here would not reach it.
            await self._writer.invalidate()
            await self._writer.rollback()
            raise


def _translated(error: Exception) -> Exception:
    if isinstance(error, IntegrityError):
        return AlreadyDone() if "interaction" in str(error.orig) else error
    if not isinstance(error, DBAPIError):
        return error
    trouble = StorageError()
    trouble.__cause__ = error
    return trouble


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    writers, readers = sqlite.writing_engine(path), sqlite.reading_engine(path)
    try:
        async with writers.connect() as writer:
            database = Database(path, writer, readers)
            try:
                yield database
            finally:
                await database.finish()
    except DBAPIError as error:
        raise StorageError from error
    finally:
        await readers.dispose()
        await writers.dispose()
