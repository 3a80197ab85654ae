"""The answers of batch mode, as objects whose attributes are the JSON fields."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, Literal, TypeVar

Side = Literal["black", "white"]
Rule = Literal["freestyle", "standard", "renju", "caro-overline", "caro"]
Fault = Literal["inaccuracy", "mistake", "blunder", "missed_win"]


class Answer(SimpleNamespace):
    def to_dict(self) -> dict[str, Any]:
        """The fields, as `json.dumps` and pandas take them."""
        return {name: _plain(value) for name, value in vars(self).items()}


class Score(Answer):
    """What a position or a move is worth to the side that moves."""

    score: int
    winning_chance: float
    plies_to_five: int | None


class Line(Score):
    """A move, and the play that is expected to follow."""

    move: str
    line: list[str]


class BestMove(Line):
    """A line of an analysis, with the other moves that a symmetry makes equal to its first."""

    symmetric: list[str]


class Candidate(Answer):
    """What the network makes of a move with no search."""

    move: str
    score: int
    policy: float


class Analysis(Answer):
    """The best moves of a position. It has `candidates` only with `static=True`.

    Only the command line names an `engine`.
    """

    rule: Rule
    side: Side
    depth: int
    engine: str
    lines: list[BestMove]
    candidates: list[Candidate]
    nodes: int
    time_ms: int
    nodes_per_second: int
    deepest_ply: int
    cutoffs: int
    first_move_cutoffs: int
    table_probes: int
    table_hits: int

    @property
    def move(self) -> str:
        """The best move."""
        return self.lines[0].move

    @property
    def score(self) -> int:
        """Its score."""
        return self.lines[0].score


class Balance(Line):
    """The stones that make the game most even, as `line`, with the score for `side` after them."""

    rule: Rule
    side: Side


class Dual(Answer):
    """A move of the winner's in the main line, and the others that win too."""

    ply: int
    move: str
    others: list[str]


class Solution(Answer):
    """A checked win or loss for `side`, or the reason for neither.

    The plies come with `shortest=True`, the lists of moves with `all=True`, and `sgf` on request.
    """

    rule: Rule
    result: Literal["win", "loss", "unknown"]
    side: Side
    kind: Literal["vcf", "vct"] | None
    reason: str | None
    line: list[str]
    points: list[list[int]]
    nodes: int
    replies_checked: int
    time_ms: int
    plies: int
    plies_without_idle_fours: int
    shortest: bool
    winning_moves: list[str]
    open_moves: list[str]
    duals: list[Dual]
    sgf: str | None


class Advice(Line):
    """The move to play in place of a fault."""

    proved: bool


class MoveReview(Score):
    """The judgement of one move."""

    number: int
    side: Side
    move: str
    opening: bool
    black_chance: float
    fault: Fault | None
    better: Advice | None


class Decision(Score):
    """The judgement of a decision under an opening rule. `side` is its player's final colour."""

    number: int
    side: Side
    played: str
    fault: Fault | None
    better: str | None
    best_chance: float


class Review(Answer):
    """The judgement of a game. It has `sgf` on request."""

    rule: Rule
    moves: list[MoveReview]
    decisions: list[Decision]
    faults: dict[Side, dict[Fault, int]]
    sgf: str


class Foul(Answer):
    """A point that is forbidden to Black."""

    move: str
    foul: Literal["overline", "double_four", "double_three"]


class Ruling(Answer):
    """What the referee says of a position."""

    rule: Rule
    side: Side
    legal: list[str]
    fouls: list[Foul]
    result: Side | Literal["draw"] | None
    ending: str | None
    row: list[str]


class SwapRow(Score):
    """A fourth move with its fifth moves, or a Swap2 opening with its replies, scored for Black."""

    move: str
    symmetric: list[str]
    stones: list[str]
    playable: bool
    fifths: list[Line]
    replies: list[Line]
    good_replies: int | None
    declare: int | None
    colour: Side
    depth: int
    nodes: int


class SwapTable(Answer):
    """What can be played under an opening rule, the best first."""

    rule: Rule
    opening: str
    moves: list[SwapRow]
    by_offers: list[Score]
    complete: bool


class NextMove(Answer):
    """A move that games went on with, and how they ended for the side that made it."""

    move: str
    symmetric: list[str]
    games: int
    wins: int
    draws: int
    losses: int


class KeptGame(Answer):
    """A game of the book. It has `sgf` on request."""

    id: int
    black: str | None
    white: str | None
    result: Side | Literal["draw"] | None
    moves: list[str]
    after: int
    rule: Rule
    size: str
    event: str | None
    date: str | None
    opening_rule: str | None
    swaps: str | None
    sgf: str


class Games(Answer):
    """The games that were found, the newest first."""

    total: int
    black_wins: int
    draws: int
    white_wins: int
    players: list[str]
    moves: list[NextMove]
    games: list[KeptGame]


class PlayerReview(Answer):
    """How well a player played. The accuracy is from 0 to 100."""

    name: str
    games: int
    moves: int
    accuracy: float
    faults: dict[Fault, int]


class ReviewedGame(Answer):
    """How well each side played one game."""

    game: int
    black: PlayerReview
    white: PlayerReview


class Moment(Answer):
    """A fault, with the winning chance that it gave away."""

    game: int
    number: int
    side: Side
    player: str
    fault: Fault | None
    loss: float
    remark: str


class SkippedGame(Answer):
    """A record that cannot be reviewed."""

    game: int
    reason: str


class Tournament(Answer):
    """The review of many games. It has `report` and `puzzles` on request."""

    players: list[PlayerReview]
    games: list[ReviewedGame]
    worst: list[Moment]
    skipped: list[SkippedGame]
    resumed: int
    complete: bool
    report: str
    puzzles: str


class Sheet(Answer):
    """Pages of diagrams to print."""

    html: str


_Kind = TypeVar("_Kind", bound=Answer)
_PARTS: dict[type[Answer], dict[str, type[Answer]]] = {
    Analysis: {"lines": BestMove, "candidates": Candidate},
    Solution: {"duals": Dual},
    Review: {"moves": MoveReview, "decisions": Decision},
    SwapTable: {"moves": SwapRow, "by_offers": Score},
    SwapRow: {"fifths": Line, "replies": Line},
    Games: {"moves": NextMove, "games": KeptGame},
    Tournament: {
        "players": PlayerReview,
        "games": ReviewedGame,
        "worst": Moment,
        "skipped": SkippedGame,
    },
    ReviewedGame: {"black": PlayerReview, "white": PlayerReview},
    MoveReview: {"better": Advice},
    Ruling: {"fouls": Foul},
}


def build(kind: type[_Kind], fields: dict[str, Any]) -> _Kind:
    for name, part in _PARTS.get(kind, {}).items():
        match fields.get(name):
            case list(items):
                fields[name] = [build(part, item) for item in items]
            case dict(item):
                fields[name] = build(part, item)
    return kind(**fields)


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Answer) else value
