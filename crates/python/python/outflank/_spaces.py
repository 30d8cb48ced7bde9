"""What the Gymnasium and PettingZoo environments share."""

import numpy as np
from numpy.typing import NDArray

from . import batch
from ._native import Position


def action_mask(position: Position) -> NDArray[np.int8]:
    return batch.legal_moves(position.to_array()[None]).ravel().astype(np.int8)


def after_pass(position: Position) -> Position:
    return position.play("pass") if position.must_pass() else position


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f'render_mode is {mode!r}: use "ansi" or None')
    return mode


def board_text(position: Position) -> str:
    size, squares = position.size, str(position)
    rows = (f"{row + 1:2} {' '.join(squares[row * size :][:size])}" for row in range(size))
    letters = " ".join(chr(ord("a") + column) for column in range(size))
    return "\n".join([f"   {letters}", *rows, f"{position.turn} to move"])
