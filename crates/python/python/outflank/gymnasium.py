"""Othello against a level, as a Gymnasium environment. It needs `outflank[rl]`.

Importing this registers `outflank/Othello-v0`.
"""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Engine, Position
from ._spaces import action_mask, after_pass, board_text, checked_render_mode
from ._vector_env import Opponent, opponent_number

__all__ = ["OthelloEnv"]


class OthelloEnv(gymnasium.Env[NDArray[np.int8], np.int64]):
    """One agent against an `opponent`: a level from 1 to 10, or "random".

    The agent's `color` is drawn for each game unless it is given. An observation has the shape
    (2, size, size), with the agent's discs first, and `info["action_mask"]` has its legal moves.
    Passes are made for you. A game ends with a reward of 1, 0 or -1.

    Gymnasium's tools draw actions without the mask, so by default an illegal one loses the game.
    With `illegal="raise"` it raises ValueError, and changes nothing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        size: int = 8,
        opponent: Opponent = 1,
        color: Literal["black", "white"] | None = None,
        illegal: Literal["lose", "raise"] = "lose",
        render_mode: str | None = None,
    ) -> None:
        if color not in (None, "black", "white"):
            raise ValueError(f'color is {color!r}: use "black", "white" or None')
        if illegal not in ("lose", "raise"):
            raise ValueError(f'illegal is {illegal!r}: use "lose" or "raise"')
        self.position = Position.start(size)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = spaces.Box(0, 1, (2, size, size), np.int8)
        self.action_space = spaces.Discrete(size * size)
        self._level, self._chosen_color, self._illegal = opponent_number(opponent), color, illegal
        self._color = "black"
        self._engine = Engine(hash=16)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=seed)
        self._color = self._chosen_color or str(self.np_random.choice(["black", "white"]))
        self.position = self._after_replies(Position.start(self.position.size))
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        try:
            played = self.position.play(action)
        except ValueError as error:
            if self._illegal == "raise" or not self.action_space.contains(action):
                raise
            return self._observe(), -1.0, True, False, {**self._info(), "illegal": str(error)}
        self.position = self._after_replies(after_pass(played))
        is_over = self.position.is_over()
        reward = float(np.sign(self.position.margin(self._color))) if is_over else 0.0
        return self._observe(), reward, is_over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, under the name that Stable-Baselines3's maskable agents ask for."""
        return action_mask(self.position).astype(np.bool_)

    def render(self) -> Any:
        return board_text(self.position) if self.render_mode else None

    def _after_replies(self, position: Position) -> Position:
        while position.turn != self._color and not position.is_over():
            if self._level:
                seed = int(self.np_random.integers(1 << 63))
                reply = self._engine.choose(position, self._level, seed=seed)
            else:
                reply = str(self.np_random.choice(position.legal_moves()))
            position = after_pass(position.play(reply))
        return position

    def _observe(self) -> NDArray[np.int8]:
        planes = self.position.to_array()
        return planes if self.position.turn == self._color else planes[::-1].copy()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": action_mask(self.position), "color": self._color}


gymnasium.register("outflank/Othello-v0", entry_point="outflank.gymnasium:OthelloEnv")
