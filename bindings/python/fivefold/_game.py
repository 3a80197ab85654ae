"""A refereed game."""

from __future__ import annotations

import json
import os
from functools import partial
from typing import TYPE_CHECKING, Literal

from . import _native
from ._answers import Foul, Ruling, Side, build
from ._record import Record, Rows, read
from ._request import Points, Setting, encode

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Game:
    """A position, and the moves that have led to it. A notebook draws it."""

    def __init__(self, position: Position = None, **setting: Unpack[Setting]) -> None:
        self._game = _native.Game(request(position, setting))
        inherited = position.rows if isinstance(position, Game | Record) else "top"
        self.rows: Rows = setting.get("rows") or inherited

    def play(self, move: str | tuple[int, int]) -> None:
        """Plays a name such as `h8`, `(x, y)` from 0 at the top left, or `--` to pass.

        A foul is played too, and loses. `legal` has the moves that are none.
        """
        self._game.play(move.strip() if isinstance(move, str) else ",".join(map(str, move)))

    def undo(self) -> str:
        """Takes the last move back, and returns it."""
        return self._game.undo()

    def copy(self) -> Game:
        """A game that goes on by itself."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    @property
    def rule(self) -> str:
        return self._game.rule()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self._game.size()

    @property
    def moves(self) -> list[str]:
        """The moves so far, without the stones that were set up."""
        return self._game.moves()

    @property
    def ruling(self) -> Ruling:
        """All that the referee says, with the way that the game ended and the winning row."""
        return build(Ruling, json.loads(self._game.ruling()))

    @property
    def side(self) -> Side:
        """The side to move."""
        return self.ruling.side

    @property
    def result(self) -> Side | Literal["draw"] | None:
        """The winner or `draw`, once the game is over."""
        return self.ruling.result

    @property
    def legal(self) -> list[str]:
        """The moves that are no fouls."""
        return self.ruling.legal

    @property
    def fouls(self) -> list[Foul]:
        """The points that are forbidden to Black."""
        return self.ruling.fouls

    @property
    def board(self) -> memoryview:
        """For `[y, x]` from the top left: 0 if it is empty, 1 for Black and 2 for White."""
        return memoryview(bytearray(self._game.cells())).cast("b", self.size[::-1])

    def to_record(self) -> Record:
        return Record(self._game.tree(), self.rows)

    def to_sgf(self) -> str:
        return self.to_record().to_sgf()

    def _repr_svg_(self) -> str:
        return self.to_record()._repr_svg_()

    def __str__(self) -> str:
        return self._game.diagram()

    def __repr__(self) -> str:
        return f"<Game of {self.rule} after {' '.join(self.moves) or 'no move'}>"

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Game, after=len(self.moves), rows=self.rows), (self.to_sgf(),)


Position = Points | os.PathLike[str] | Game | Record | None


def request(position: Position, setting: Setting, **fields: object) -> str:
    if isinstance(position, os.PathLike):
        records = read(position, size=setting.get("size"), rows=setting.get("rows") or "top")
        if len(records) > 1:
            count = len(records)
            raise _native.RecordError(f"{position} has {count} games: choose one from read()")
        position = records[0]
    if not isinstance(position, Game):
        return encode(position, setting, **fields)
    # A record that sets stones up would stand for the position before its moves.
    if setting.get("after") is None and fields.get("task") != "review":
        setting = {**setting, "after": len(position.moves)}
    return encode(position.to_record(), setting, **fields)
