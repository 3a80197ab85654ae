"""Records of games, in every format that `fivefold convert` reads."""

from __future__ import annotations

import json
import os
import warnings
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._answers import Side

Rows = Literal["top", "bottom"]
Size = int | str | tuple[int, int]


class Record:
    """A game or a library with all that its file said. `read` and `parse` make them."""

    def __init__(self, tree: _native.Tree, rows: Rows) -> None:
        self._tree = tree
        self.rows = rows

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return dict(json.loads(self._tree.write("json")[0])["games"][0])

    @property
    def rule(self) -> str | None:
        """The rule, unless neither the file nor the caller named one."""
        rule: str | None = self._fields["rule"]
        return rule

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self._fields["width"], self._fields["height"]

    @property
    def black(self) -> str | None:
        """The name of Black's player."""
        name: str | None = self._fields["black"]
        return name

    @property
    def white(self) -> str | None:
        """The name of White's player."""
        name: str | None = self._fields["white"]
        return name

    @property
    def result(self) -> Side | Literal["draw"] | None:
        """The result that the record states, or that its last move brings about."""
        result: Side | Literal["draw"] | None = self._fields["result"]
        return result

    @property
    def moves(self) -> list[str]:
        """The main line. `--` is a pass."""
        return list(self._fields["moves"])

    @property
    def nodes(self) -> list[dict[str, Any]]:
        """The whole tree with its comments, as in `fivefold convert --to json`."""
        return list(self._fields["nodes"])

    def to_sgf(self) -> str:
        """The whole record as SGF."""
        return self._tree.write("sgf")[0].decode()

    def convert(self, to: Literal["sgf", "psq", "lib", "moves", "json", "svg"]) -> bytes:
        """The content of a file. It warns of what the format has no place for."""
        content, left_out = self._tree.write(to)
        if left_out:
            warnings.warn(left_out, stacklevel=2)
        return content

    def _repr_svg_(self) -> str:
        return self._tree.write("svg")[0].decode()

    def __repr__(self) -> str:
        return f"<Record of {len(self.moves)} moves, {self.black!r} against {self.white!r}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.to_sgf(), self.rows)


def read(
    path: str | os.PathLike[str],
    *,
    rule: str | int | None = None,
    size: Size | None = None,
    rows: Rows = "top",
) -> list[Record]:
    """The games of a file. `rule` and `size` are for those that state none."""
    with open(path, "rb") as file:
        content = file.read(_native.MAX_RECORD_BYTES + 1)
    try:
        return _records(content, rule, size, rows)
    except _native.RecordError as cause:
        raise _native.RecordError(f"{os.fspath(path)}: {cause}") from None


def parse(
    content: str | bytes,
    *,
    rule: str | int | None = None,
    size: Size | None = None,
    rows: Rows = "top",
) -> list[Record]:
    """As `read`, from a file's content."""
    return _records(content.encode() if isinstance(content, str) else content, rule, size, rows)


def _size_text(size: Size | None) -> str | None:
    if isinstance(size, tuple | list):
        return "x".join(map(str, size))
    return None if size is None else str(size)


def _records(content: bytes, rule: str | int | None, size: Size | None, rows: Rows) -> list[Record]:
    rule = None if rule is None else str(rule)
    trees, remarks = _native.Tree.read(content, rule, _size_text(size), rows)
    for remark in remarks:
        warnings.warn(remark, stacklevel=3)
    return [Record(tree, rows) for tree in trees]


def _restore(sgf: str, rows: Rows) -> Record:
    return parse(sgf, rows=rows)[0]
