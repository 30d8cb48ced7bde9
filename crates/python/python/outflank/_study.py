"""Files of games, reviews and the library."""

import json
from collections.abc import Iterator
from os import PathLike
from typing import Any

from . import _native
from ._native import Book, Game, Position


def read_games(path: str | PathLike[str], size: int = 8) -> Iterator[Game]:
    """The games of a file in any format that `outflank convert` reads, as they are needed.

    A bad game raises ValueError with its place. After that, `next` goes on with the following one.
    """
    return _native.GameReader(path, size)


def review(game: Game, depth: int | None = None) -> dict[str, Any]:
    """Judges every move, on all cores. The fields are those of `outflank review --json`."""
    found: dict[str, Any] = json.loads(_native.review_json(game, depth))
    return found


class Library:
    """A library of games: by default the one that the `outflank` command uses."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self._file = _native.LibraryFile(path)

    def __len__(self) -> int:
        return self._file.count()

    def add(self, game: Game) -> bool:
        """Stores a game, and says whether it is new."""
        return self._file.add(game)

    def import_games(self, path: str | PathLike[str], size: int = 8) -> int:
        """Adds a file, a folder or a zip, and counts the new games. Bad ones are warnings."""
        return self._file.import_path(path, size)

    def explore(
        self,
        position: Position,
        *,
        player: str | None = None,
        color: str | None = None,
        since: int | None = None,
        until: int | None = None,
        book: Book | None = None,
    ) -> dict[str, Any]:
        """What was played in a position. The fields are those of `outflank explore --json`."""
        text = self._file.explore_json(position, (player, color, since, until), book or Book())
        found: dict[str, Any] = json.loads(text)
        return found

    def search(
        self,
        *,
        player: str | None = None,
        color: str | None = None,
        since: int | None = None,
        until: int | None = None,
        event: str | None = None,
        opening: str | None = None,
        result: str | None = None,
        position: Position | None = None,
    ) -> Iterator[Game]:
        """The games that meet all that is given, the latest first, as `outflank library search`."""
        ids = self._file.search((player, color, since, until), event, opening, result, position)
        return map(self._file.game, ids)
