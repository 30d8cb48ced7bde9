"""Matches between Python functions and any seat."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import SupportsIndex

from . import _native
from ._command import program

Player = Callable[[_native.Position], str | SupportsIndex] | str
LEVELS = range(1, 11)


@dataclass(frozen=True)
class MatchResult:
    """A match from the first player's side. Elo figures are None where they are unbounded."""

    wins: int
    draws: int
    losses: int
    elo: float | None
    elo_interval: tuple[float | None, float | None]
    """At 95%, from the pairs of games."""
    games: list[_native.Game] = field(repr=False)

    @property
    def score(self) -> float:
        """The share of the points, from 0 to 1."""
        return (self.wins + self.draws / 2) / len(self.games)


@dataclass(frozen=True)
class Rating:
    """Where a player stands among the engine's levels."""

    level: int
    """The last level against which it scores half or more, or 0 if it loses to the first."""
    scores: dict[int, float]
    """Its share of the points against each level that it met."""


def match(
    player: Player, opponent: Player, games: int = 100, *, size: int = 8, seed: int = 0
) -> MatchResult:
    """Plays pairs of games from random openings, with the colours swapped.

    A player is a seat as on the command line, such as "greedy", "engine:level=5" or
    "gtp:edax -gtp"; or a function from a `Position` to a square or its index. A function is never
    asked to pass. Its exception or illegal move ends the match, and a seat's forfeit is a warning.
    """
    played, (elo, lower, upper) = _native.play_match(
        (player, opponent), games, size, seed, program()
    )
    wins, draws, losses = (sum(half == wanted for _, half in played) for wanted in (2, 1, 0))
    return MatchResult(wins, draws, losses, elo, (lower, upper), [game for game, _ in played])


def rate(player: Player, games: int = 60, *, size: int = 8, seed: int = 0) -> Rating:
    """Says which level a player plays at: it meets each in turn, until one beats it."""
    scores = {}
    for level in LEVELS:
        scores[level] = match(player, f"engine:level={level}", games, size=size, seed=seed).score
        if scores[level] < 0.5:
            return Rating(level - 1, scores)
    return Rating(LEVELS[-1], scores)
