"""From Python's values to a request of batch mode."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from ._answers import Side
from ._native import Error
from ._record import Record, Rows, Size

Points = str | Iterable[str | Sequence[int]]


class Setting(TypedDict, total=False):
    """What names a position, beside its moves."""

    rule: str | int | None
    size: Size | None
    rows: Rows | None
    after: int | None
    side: Side | None
    black: Points | None
    white: Points | None


def encode(moves: Points | Record | None, setting: Setting, **fields: object) -> str:
    if unknown := setting.keys() - Setting.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    fields.update(setting)
    if isinstance(moves, Record):
        fields.update(moves=moves.to_sgf(), rows=setting.get("rows") or moves.rows)
    elif moves is not None:
        fields["moves"] = moves
    elif fields.get("black") is None and fields.get("white") is None:
        fields["moves"] = ""
    try:
        return json.dumps(fields, default=_plain, allow_nan=False)
    except ValueError as cause:
        raise Error(cause) from None


def _plain(value: Any) -> object:  # noqa: ANN401
    """Generators, and NumPy's arrays and integers."""
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    if hasattr(value, "__index__"):
        return operator.index(value)
    raise TypeError(f"fivefold cannot take {type(value).__name__} here")
