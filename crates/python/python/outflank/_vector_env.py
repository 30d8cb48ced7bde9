"""Many games that are stepped together."""

import secrets
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import checked_actions

Opponent = int | Literal["random"]


def opponent_number(opponent: Opponent) -> int:
    """A level, or 0 for random moves."""
    if opponent == "random":
        return 0
    if isinstance(opponent, str) or opponent not in range(1, 11):
        raise ValueError(f'opponent is {opponent!r}: use a level from 1 to 10, or "random"')
    return int(opponent)


class VectorEnv:
    """`count` games of Othello for reinforcement learning.

    Without an `opponent` the agent plays both sides. With one, which is a level from 1 to 10 or
    "random", the agent's colour is drawn for each game and a step includes the opponent's reply.

    Passes are made for you, so every mask has a move, and one side may move twice running. A game
    that ends starts again within the same step. The same `seed` and actions give the same games.
    """

    def __init__(
        self,
        count: int,
        size: int = 8,
        *,
        opponent: Opponent | None = None,
        seed: int | None = None,
    ) -> None:
        seed = secrets.randbits(64) if seed is None else seed
        number = None if opponent is None else opponent_number(opponent)
        self._games = _native.Environment(count, size, number, seed)
        self._games.reset(seed)
        self._count, self._size = count, size

    def __len__(self) -> int:
        return self._count

    @property
    def size(self) -> int:
        """The number of rows."""
        return self._size

    @property
    def turns(self) -> NDArray[np.int8]:
        """The side to move in each game: 0 for Black and 1 for White."""
        return self._games.turns()

    def positions(self) -> list[_native.Position]:
        """Where each game stands."""
        return self._games.positions()

    def reset(self, seed: int | None = None) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Starts every game afresh, and gives the observations and the masks of legal moves.

        Observations have the shape (count, 2, size, size): the discs of the side to move, then the
        other side's. Masks have the shape (count, size * size).
        """
        self._games.reset(seed)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]:
        """Plays a square's index in each game, and gives observations, masks, rewards and done.

        A reward is for the side that has just acted: 1, 0 or -1 when its game is done, and else 0.
        If any action is illegal, ValueError names it and no game changes.
        """
        rewards, done = self._games.step(checked_actions(actions, self._count))
        return *self._observe(), rewards, done

    def _observe(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        boards, masks = self._games.observe()
        return (
            boards.view(np.int8).reshape(self._count, 2, self._size, self._size),
            masks.view(np.bool_).reshape(self._count, -1),
        )
