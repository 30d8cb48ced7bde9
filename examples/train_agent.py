"""Trains a small Othello agent by self-play, and rates it against the engine's levels.

    pip install .
    python examples/train_agent.py [STEPS]

The agent is an n-tuple network (Lucas, 2008): a table of values for each of a few lines of squares.
It learns the value of the position after its move by temporal differences, with NumPy alone.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import outflank
from outflank import batch

GAMES = 256
EXPLORATION = 0.1
RATE = 0.003

# Rows, diagonals and the corner, each in the board's eight orientations. Square 64 is padding.
SHAPES = [
    *(list(range(8 * row, 8 * row + 8)) for row in range(4)),
    *([shift + 9 * step for step in range(8 - shift)] + [64] * shift for shift in range(4)),
    [0, 1, 2, 8, 9, 10, 16, 17],
]
GRID = np.arange(64).reshape(8, 8)
IMAGES = [np.append(np.rot90(grid, turns), 64) for grid in (GRID, GRID.T) for turns in range(4)]
TUPLES = np.array([image[shape] for shape in SHAPES for image in IMAGES])
# A product with this turns the squares, as digits in base 3, into an index for each tuple.
POWERS = np.zeros((65, len(TUPLES)), np.float32)
POWERS[TUPLES, np.arange(len(TUPLES))[:, None]] = 3 ** np.arange(8)
OFFSETS = np.repeat(np.arange(len(SHAPES)), 8) * 3**8


class Agent:
    def __init__(self) -> None:
        self.weights = np.zeros(len(SHAPES) * 3**8, np.float32)

    def features(self, boards: NDArray[np.int8]) -> NDArray[np.int64]:
        digits = (boards[:, 0] + 2 * boards[:, 1]).reshape(-1, 64).astype(np.float32)
        return np.asarray(digits @ POWERS[:64], np.int64) + OFFSETS

    def value(self, features: NDArray[np.int64]) -> NDArray[np.float32]:
        """From -1 to 1, for the side that has just moved."""
        return np.asarray(np.tanh(self.weights[features].sum(axis=1)))

    def move_values(
        self, boards: NDArray[np.int8], masks: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        games, actions = np.nonzero(masks)
        values = np.full(masks.shape, -np.inf)
        values[games, actions] = self.value(self.features(batch.play(boards[games], actions)))
        return values

    def __call__(self, position: outflank.Position) -> int:
        boards = position.to_array()[None]
        return int(self.move_values(boards, batch.legal_moves(boards)).argmax())


def train(steps: int) -> Agent:
    agent, env, random = Agent(), outflank.VectorEnv(GAMES, seed=1), np.random.default_rng(1)
    boards, masks = env.reset()
    values = agent.move_values(boards, masks)
    for step in range(steps):
        anyhow = (random.random(masks.shape) + masks).argmax(axis=1)
        actions = np.where(random.random(GAMES) < EXPLORATION, anyhow, values.argmax(axis=1))
        features, movers = agent.features(batch.play(boards, actions)), env.turns
        boards, masks, rewards, done = env.step(actions)
        values = agent.move_values(boards, masks)
        # After a pass the same side is to move again.
        ahead = values.max(axis=1) * np.where(env.turns == movers, 1, -1)
        errors = np.where(done, rewards, ahead) - agent.value(features)
        # The games share their first positions, whose steps would otherwise add up and overshoot.
        sums = np.bincount(features.ravel(), np.repeat(errors, len(TUPLES)), len(agent.weights))
        counts = np.bincount(features.ravel(), minlength=len(agent.weights))
        agent.weights += RATE * (1 - step / steps) * sums / np.sqrt(np.maximum(counts, 1))
    return agent


if __name__ == "__main__":
    rating = outflank.rate(train(int(sys.argv[1]) if sys.argv[1:] else 20_000))
    for level, score in rating.scores.items():
        print(f"against level {level}: {score:.0%}")
    print(f"It plays at level {rating.level}.")
