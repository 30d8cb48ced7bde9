"""Othello for two agents, in PettingZoo's turn-based interface. It needs `outflank[rl]`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._native import Position
from ._spaces import action_mask, after_pass, board_text, checked_render_mode

__all__ = ["OthelloEnv", "env"]

Observation = dict[str, NDArray[np.int8]]


class OthelloEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is Black. An action is a square's index, row by row, and passes are made for you.

    As in PettingZoo's board games, an observation has an `action_mask`, and an `observation` of
    shape (size, size, 2) with the agent's own discs first. The winner gets 1 and the loser -1.
    An illegal action raises ValueError, and changes nothing.
    """

    metadata = {"name": "othello_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, size: int = 8, render_mode: str | None = None) -> None:
        super().__init__()
        self.position = Position.start(size)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(size * size) for agent in self.possible_agents}
        shapes = {"observation": (size, size, 2), "action_mask": (size * size,)}
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, it, np.int8) for key, it in shapes.items()})
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.position = Position.start(self.position.size)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._mover()

    def _mover(self) -> str:
        return self.possible_agents[self.position.turn == "white"]

    def observe(self, agent: str) -> Observation:
        planes, is_mover = self.position.to_array(), agent == self._mover()
        own_first = planes if is_mover else planes[::-1]
        return {
            "observation": np.ascontiguousarray(own_first.transpose(1, 2, 0)),
            "action_mask": action_mask(self.position) * np.int8(is_mover),
        }

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position = after_pass(self.position.play(action))
        if self.position.is_over():
            black = int(np.sign(self.position.margin("black")))
            self.rewards = dict(zip(self.possible_agents, (black, -black), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self._mover()

    def render(self) -> str | None:
        return board_text(self.position) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def env(size: int = 8, render_mode: str | None = None) -> OthelloEnv:
    """The environment, under the name that PettingZoo's own modules give theirs."""
    return OthelloEnv(size, render_mode)
