#!/usr/bin/env python3
"""A starter bot that speaks GTP on any size. Change choose_move to make it your own.

outflank check 'gtp:python3 examples/gtp_bot.py'
outflank match 'gtp:python3 examples/gtp_bot.py' random --games 100 --out results

Print only responses to stdout. Anything written to stderr goes to the bot's log.
"""

import sys

Square = tuple[int, int]  # Row and column, from 0 at the top left.
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class Board:
    """The discs, each "b" or "w". The host says whose move it is, and sends no passes."""

    def __init__(self, size: int) -> None:
        self.size = size
        low, high = size // 2 - 1, size // 2
        self.discs = {(low, low): "w", (high, high): "w", (low, high): "b", (high, low): "b"}

    def flips(self, square: Square, colour: str) -> list[Square]:
        """The discs that a move would flip: none if it is illegal."""
        flips: list[Square] = []
        if square in self.discs:
            return flips
        for down, right in DIRECTIONS:
            run = []
            at = (square[0] + down, square[1] + right)
            while self.discs.get(at, colour) != colour:
                run.append(at)
                at = (at[0] + down, at[1] + right)
            if at in self.discs:
                flips += run
        return flips

    def moves(self, colour: str) -> list[Square]:
        squares = [(row, column) for row in range(self.size) for column in range(self.size)]
        return [square for square in squares if self.flips(square, colour)]

    def play(self, square: Square, colour: str) -> None:
        for at in [*self.flips(square, colour), square]:
            self.discs[at] = colour


def choose_move(board: Board, colour: str) -> Square:
    """A corner if there is one, else the move that flips most. There is always a legal move."""
    edges = (0, board.size - 1)

    def merit(square: Square) -> tuple[bool, int]:
        return square[0] in edges and square[1] in edges, len(board.flips(square, colour))

    return max(board.moves(colour), key=merit)


def main() -> None:
    board = Board(8)
    for line in sys.stdin:
        response = "="
        match line.lower().split():
            case []:
                continue
            case ["protocol_version"]:
                response = "= 2"
            case ["name"]:
                response = "= Starter"
            case ["boardsize", size]:
                board = Board(int(size))
            case ["clear_board"]:
                board = Board(board.size)
            case ["play", _, "pass"]:
                pass
            case ["play", colour, name]:
                board.play((int(name[1:]) - 1, ord(name[0]) - ord("a")), colour[0])
            case ["genmove", colour] if not board.moves(colour[0]):
                response = "= pass"
            case ["genmove", colour]:
                row, column = choose_move(board, colour[0])
                board.play((row, column), colour[0])
                response = f"= {chr(ord('a') + column)}{row + 1}"
            case ["quit"]:
                print("=\n")
                return
            case _:
                response = "? unknown command"
        # An empty line ends a response. Without the flush, the host would never see it.
        print(response + "\n", flush=True)


if __name__ == "__main__":
    main()
