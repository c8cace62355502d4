"""Titles and descriptions, which can change without any rescoring."""

from typing import Literal

import msgspec

from elevant.records import Metadata
from elevant.storage.connection import Connection, scalar


def update_metadata(
    connection: Connection, kind: Literal["benchmark", "experiment"], key: int, metadata: Metadata
) -> bool:
    """Store the values that are given, and say whether any was new."""
    given = {
        name: value
        for name, value in msgspec.structs.asdict(metadata).items()
        if value is not None and (kind == "experiment" or name in ("title", "description"))
    }
    return bool(given) and bool(
        scalar(
            connection,
            f"UPDATE facts.{kind}s SET {', '.join(f'{name} = ${name}' for name in given)} "
            f"WHERE {kind}_key = $key "
            f"AND ({' OR '.join(f'{name} IS DISTINCT FROM ${name}' for name in given)})",
            {**given, "key": key},
        )
    )
