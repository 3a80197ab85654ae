"""A gomoku, renju and caro engine, with a solver and a referee.

>>> import fivefold
>>> fivefold.solve("h8 a1 i8 a3 j8 a5").result
'win'
"""

from ._answers import (
    Advice,
    Analysis,
    Balance,
    BestMove,
    Candidate,
    Decision,
    Dual,
    Foul,
    Games,
    KeptGame,
    Line,
    Moment,
    MoveReview,
    NextMove,
    PlayerReview,
    Review,
    ReviewedGame,
    Ruling,
    Score,
    Sheet,
    SkippedGame,
    Solution,
    SwapRow,
    SwapTable,
    Tournament,
)
from ._engine import Engine
from ._game import Game
from ._native import VERSION, Error, MoveError, RecordError
from ._record import Record, parse, read

__version__ = VERSION
__all__ = [
    "Advice",
    "Analysis",
    "Balance",
    "BestMove",
    "Candidate",
    "Decision",
    "Dual",
    "Engine",
    "Error",
    "Foul",
    "Game",
    "Games",
    "KeptGame",
    "Line",
    "Moment",
    "MoveError",
    "MoveReview",
    "NextMove",
    "PlayerReview",
    "Record",
    "RecordError",
    "Review",
    "ReviewedGame",
    "Ruling",
    "Score",
    "Sheet",
    "SkippedGame",
    "Solution",
    "SwapRow",
    "SwapTable",
    "Tournament",
    "analyze",
    "balance",
    "parse",
    "read",
    "referee",
    "review",
    "sheet",
    "solve",
    "swaps",
    "tournament",
]

_plain = Engine(remember=False)
analyze = _plain.analyze
solve = _plain.solve
review = _plain.review
balance = _plain.balance
referee = _plain.referee
swaps = _plain.swaps
tournament = _plain.tournament
sheet = _plain.sheet
