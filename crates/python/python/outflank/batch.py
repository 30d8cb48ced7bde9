"""The rules and the engine on many boards at once, on all cores.

Boards have the shape (count, 2, size, size): ones for the discs of the side to move, then for the
other side's. `Position.to_array` and `VectorEnv` give them in that form. An action is a square's
index, row by row, and `size * size` is a pass.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import checked_actions, checked_boards

__all__ = ["evaluate", "legal_moves", "play", "solve", "symmetries"]


def legal_moves(boards: ArrayLike) -> NDArray[np.bool_]:
    """A mask of shape (count, size * size). A side that must pass has no move in it."""
    flat, count, size = checked_boards(boards)
    return _native.batch_legal_moves(flat, size).view(np.bool_).reshape(count, size * size)


def play(boards: ArrayLike, actions: ArrayLike) -> NDArray[np.int8]:
    """The boards after one action each, with the other side to move. No pass is made for you."""
    flat, count, size = checked_boards(boards)
    after = _native.batch_play(flat, size, checked_actions(actions, count))
    return after.view(np.int8).reshape(count, 2, size, size)


def symmetries(boards: ArrayLike) -> NDArray[np.int8]:
    """Each board's eight images, in the shape (count, 8, 2, size, size).

    They are the board itself; turned right, half round and left; mirrored left to right and top to
    bottom; and mirrored in the main diagonal and in the other one.
    """
    flat, count, size = checked_boards(boards)
    return _native.batch_symmetries(flat, size).view(np.int8).reshape(count, 8, 2, size, size)


def evaluate(boards: ArrayLike) -> NDArray[np.float32]:
    """Each board's static evaluation, in discs for the side to move."""
    flat, _, size = checked_boards(boards)
    return _native.batch_evaluate(flat, size)


def solve(boards: ArrayLike) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Each board's exact score, and a best action, which is -1 if the game is over."""
    flat, _, size = checked_boards(boards)
    return _native.batch_solve(flat, size)
