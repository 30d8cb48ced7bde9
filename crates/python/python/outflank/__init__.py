"""Othello on every even board from 4x4 to 20x20: rules, engine, solver and environments.

>>> import outflank
>>> outflank.Position.start(8).play("f5").legal_moves()
['f4', 'd6', 'f6']
>>> outflank.Engine().solve(outflank.Position.start(4)).score
-10

Values are disc margins for the side to move, with empty squares going to the winner.
"""

from . import batch
from ._dataset import dataset
from ._matches import MatchResult, Rating, match, rate
from ._native import (
    VERSION,
    Analysis,
    Assessment,
    Book,
    Engine,
    Game,
    Position,
    Solution,
    write_games,
)
from ._study import Library, read_games, review
from ._vector_env import VectorEnv

__version__ = VERSION

__all__ = [
    "Analysis",
    "Assessment",
    "Book",
    "Engine",
    "Game",
    "Library",
    "MatchResult",
    "Position",
    "Rating",
    "Solution",
    "VectorEnv",
    "batch",
    "dataset",
    "match",
    "rate",
    "read_games",
    "review",
    "write_games",
]
