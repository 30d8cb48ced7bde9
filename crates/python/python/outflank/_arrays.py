"""Checking the arrays that users give."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def checked_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions has type {array.dtype}: use integers")
    if array.shape != (count,):
        raise ValueError(f"actions has shape {array.shape}: use ({count},)")
    return np.ascontiguousarray(array, dtype=np.int64)


def checked_boards(boards: ArrayLike) -> tuple[NDArray[np.uint8], int, int]:
    """The boards as flat bytes, their number, and their size."""
    array = np.asarray(boards)
    if array.dtype.kind not in "biu":
        raise TypeError(f"boards has type {array.dtype}: use integers or bool")
    if array.ndim != 4 or array.shape[1] != 2 or array.shape[2] != array.shape[3]:
        raise ValueError(f"boards has shape {array.shape}: use (count, 2, size, size)")
    if array.itemsize > 1:
        # Narrowing must not turn a wrong number, such as 256, into a right one.
        array = np.where((array == 0) | (array == 1), array, 2)
    flat = np.ascontiguousarray(array, dtype=np.uint8).reshape(-1)
    return flat, array.shape[0], array.shape[2]
