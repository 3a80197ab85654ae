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
    Dual,
    Foul,
    Line,
    MoveReview,
    Review,
    Ruling,
    Score,
    Solution,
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
    "Dual",
    "Engine",
    "Error",
    "Foul",
    "Game",
    "Line",
    "MoveError",
    "MoveReview",
    "Record",
    "RecordError",
    "Review",
    "Ruling",
    "Score",
    "Solution",
    "analyze",
    "balance",
    "parse",
    "read",
    "referee",
    "review",
    "solve",
]

_plain = Engine(remember=False)
analyze = _plain.analyze
solve = _plain.solve
review = _plain.review
balance = _plain.balance
referee = _plain.referee
