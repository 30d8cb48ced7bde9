"""Data sets."""

from os import PathLike

from . import _native


def dataset(
    path: str | PathLike[str],
    games: int,
    *,
    size: int = 8,
    depth: int = 4,
    seed: int = 0,
    shard: tuple[int, int] = (1, 1),
) -> None:
    """Writes the `.npz` file that `outflank dataset` does, for `numpy.load`.

    `games` has the moves of each game as indices, padded with -1, and `scores` Black's margins.
    With `depth` 0 the games are random and that is all. Otherwise each position has a row in
    `boards`, `values` (NaN for an illegal move), `exact`, `played`, `turns` and `game`.
    `shard=(k, n)` writes only part k of n, from 1.
    """
    _native.write_dataset(path, games, size, depth, seed, shard)
