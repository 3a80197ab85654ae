"""Searches, proofs and reviews."""

from __future__ import annotations

import json
import os
import threading
from array import array
from collections.abc import Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from . import _native
from ._answers import (
    Analysis,
    Balance,
    Games,
    Review,
    Ruling,
    Score,
    Sheet,
    Side,
    Solution,
    SwapTable,
    Tournament,
    build,
)
from ._game import Game, Position, request
from ._record import Record, read
from ._request import Points, Setting

if TYPE_CHECKING:
    from typing_extensions import Unpack

Collection = str | os.PathLike[str] | Iterable[Record | Game]


class Engine:
    """A network and its settings. With `remember`, each analysis builds on the ones before it,
    as in a game, and calls from several threads take turns. Results are kept in the `book`,
    which is made if it is missing.
    """

    def __init__(
        self,
        *,
        network: str | os.PathLike[str] | None = None,
        threads: int = 1,
        table_mb: int = 256,
        remember: bool = True,
        book: str | os.PathLike[str] | None = None,
    ) -> None:
        if threads < 1 or table_mb < 1:
            raise _native.Error("threads and table_mb are at least 1")
        self._analyst = _native.Analyst(network, threads, table_mb << 20, remember, book)
        self._turn = threading.Lock() if remember else nullcontext()
        self._running: set[_native.Stop] = set()

    def analyze(
        self,
        position: Position = None,
        *,
        time_ms: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int | None = None,
        only: Points | None = None,
        avoid: Points | None = None,
        static: bool = False,
        **setting: Unpack[Setting],
    ) -> Analysis:
        """Scores the `lines` best moves, or three. With no limit it takes five seconds."""
        fields = {"time_ms": time_ms, "nodes": nodes, "depth": depth}
        asked = request(
            position, setting, lines=lines, only=only, avoid=avoid, static=static, **fields
        )
        return build(Analysis, self._ask(asked))

    def solve(
        self,
        position: Position = None,
        *,
        time_ms: int | None = None,
        nodes: int | None = None,
        vcf: bool = False,
        shortest: bool = False,
        all: bool = False,
        sgf: bool = False,
        **setting: Unpack[Setting],
    ) -> Solution:
        """Proves a win or a loss. With no limit it gives up after ten seconds."""
        fields = {"time_ms": time_ms, "nodes": nodes, "vcf": vcf, "sgf": sgf}
        asked = request(position, setting, task="solve", shortest=shortest, all=all, **fields)
        return build(Solution, self._ask(asked))

    def review(
        self,
        game: Position,
        *,
        time_ms: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        opening_moves: int | None = None,
        sgf: bool = False,
        **setting: Unpack[Setting],
    ) -> Review:
        """Judges every move. The limits are for each position: half a second without any."""
        fields = {"time_ms": time_ms, "nodes": nodes, "depth": depth, "sgf": sgf}
        asked = request(game, setting, task="review", opening_moves=opening_moves, **fields)
        return build(Review, self._ask(asked))

    def balance(
        self,
        position: Position = None,
        *,
        stones: int | None = None,
        time_ms: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        **setting: Unpack[Setting],
    ) -> Balance:
        """Finds the next stone, or up to three `stones`, after which the game is most even."""
        fields = {"time_ms": time_ms, "nodes": nodes, "depth": depth, "stones": stones}
        return build(Balance, self._ask(request(position, setting, task="balance", **fields)))

    def swaps(
        self,
        position: Position = None,
        *,
        opening: str | None = None,
        declare: int | None = None,
        time_ms: int | None = None,
        nodes: int | None = None,
        **setting: Unpack[Setting],
    ) -> SwapTable:
        """The playable fourth moves under an `opening` rule, or else under Soosõrv-8."""
        fields = {"opening": opening, "declare": declare, "time_ms": time_ms, "nodes": nodes}
        return build(SwapTable, self._ask(request(position, setting, task="swaps", **fields)))

    def games(
        self,
        position: Position = None,
        *,
        player: str | None = None,
        colour: Side | None = None,
        event: str | None = None,
        from_: int | str | None = None,
        to: int | str | None = None,
        pattern: str | None = None,
        limit: int | None = None,
        sgf: bool = False,
        **setting: Unpack[Setting],
    ) -> Games:
        """The games in this engine's book that reach the position."""
        fields = {"player": player, "colour": colour, "event": event, "from": from_, "to": to}
        fields |= {"pattern": pattern, "limit": limit, "sgf": sgf}
        return build(Games, self._ask(request(position, setting, task="games", **fields)))

    def tournament(
        self,
        games: Collection,
        *,
        time_ms: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        opening_moves: int | None = None,
        report: bool = False,
        puzzles: bool = False,
        **setting: Unpack[Setting],
    ) -> Tournament:
        """Reviews many games, one on each of the engine's threads."""
        fields = {"time_ms": time_ms, "nodes": nodes, "depth": depth}
        fields |= {"opening_moves": opening_moves, "report": report, "puzzles": puzzles}
        asked = request(_as_text(games, setting), setting, task="tournament", **fields)
        return build(Tournament, self._ask(asked))

    def sheet(
        self, games: Collection, *, nodes: int | None = None, **setting: Unpack[Setting]
    ) -> Sheet:
        """Diagrams to print. A position whose record has no solution is searched for one."""
        asked = request(_as_text(games, setting), setting, task="sheet", nodes=nodes)
        return build(Sheet, self._ask(asked))

    def referee(self, position: Position = None, **setting: Unpack[Setting]) -> Ruling:
        """The legal moves, the fouls and the result."""
        return Game(position, **setting).ruling

    def value(self, position: Position = None, **setting: Unpack[Setting]) -> Score:
        """The network's score for the side to move, with no search."""
        score, _ = self._analyst.evaluate(Game(position, **setting)._game)
        return build(Score, json.loads(score))

    def policy(self, position: Position = None, **setting: Unpack[Setting]) -> memoryview[float]:
        """For `[y, x]` from the top left, the network's chance that the point is the best move."""
        game = Game(position, **setting)
        _, chances = self._analyst.evaluate(game._game)
        return memoryview(array("d", chances)).cast("B").cast("d", game.size[::-1])

    def stop(self) -> None:
        """From another thread, makes the calls under way return what they have. A review raises."""
        for flag in self._running.copy():
            flag.set()

    def forget(self) -> None:
        """Makes the next analysis go as in a new engine."""
        with self._turn:
            self._analyst.forget()

    def _ask(self, asked: str) -> dict[str, Any]:
        flag = _native.Stop()
        self._running.add(flag)
        try:
            with self._turn:
                return dict(json.loads(self._analyst.ask(asked, flag)))
        finally:
            self._running.discard(flag)


def _as_text(games: Collection, setting: Setting) -> str:
    if isinstance(games, str):
        return games
    if isinstance(games, os.PathLike):
        games = read(games, size=setting.get("size"), rows=setting.get("rows") or "top")
    return "".join(game.to_sgf() for game in games)
