"""The one way to a referee's secrets. Only their own scene, and each subject's `consulting`, may import it."""

from typing import Any

from msgspec import structs

from bot.journal.recording import Recorder, TableReader
from bot.model.secrets import NO_SECRETS, Secrets
from bot.model.table import TableState


def keepers(reader: TableReader) -> list[int]:
    """List everyone who keeps secrets at the table."""
    return list(reader._state.secrets)


def secrets_of(reader: TableReader, keeper: int | None = None) -> Secrets:
    """Return the sitting referee's secrets, unless another keeper is named."""
    return reader._state.secrets.get(keeper or reader.table.referee, NO_SECRETS)


def replace_secrets(recorder: Recorder, secrets: Secrets, keeper: int | None = None) -> None:
    """Set a keeper's secrets whole."""
    if secrets != secrets_of(recorder, keeper):
        kept = recorder._state.secrets | {keeper or recorder.table.referee: secrets}
        recorder._state = TableState(recorder.table, kept)


def change_secrets(recorder: Recorder, keeper: int | None = None, **fields: Any) -> None:
    """Set fields of a keeper's secrets."""
    replace_secrets(recorder, structs.replace(secrets_of(recorder, keeper), **fields), keeper)
