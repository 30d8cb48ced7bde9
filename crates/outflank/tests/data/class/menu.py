"""Othello with a menu, colours, a pause at each pass, and the offer of another game."""

WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
Board = dict[tuple[int, int], str]


def flips(board: Board, row: int, col: int, me: str) -> list[tuple[int, int]]:
    found = []
    for down, right in WAYS:
        run, at = [], (row + down, col + right)
        while board.get(at, me) != me:
            run.append(at)
            at = (at[0] + down, at[1] + right)
        found += run if at in board else []
    return found


def moves(board: Board, size: int, me: str) -> list[tuple[int, int]]:
    near = {(row + down, col + right) for row, col in board for down, right in WAYS} - set(board)
    return sorted(at for at in near if min(at) >= 0 and max(at) < size and flips(board, *at, me))


def play(size: int, computer: str) -> None:
    mid, me = size // 2, "B"
    board = {(mid - 1, mid - 1): "W", (mid, mid): "W", (mid - 1, mid): "B", (mid, mid - 1): "B"}
    while moves(board, size, "B") or moves(board, size, "W"):
        legal = moves(board, size, me)
        show(board, size, legal)
        if not legal:
            input(f"{me} is stuck. Press Enter to continue")
        else:
            # The computer takes the move that flips most.
            at = max(legal, key=lambda at: len(flips(board, *at, me))) if me == computer else None
            while at not in legal:
                row, col = input(f"{me}, row: "), input("column: ")
                at = (ord(row) - 97, ord(col) - 97) if len(row) == len(col) == 1 else None
            board |= dict.fromkeys([at, *flips(board, *at, me)], me)
        me = "W" if me == "B" else "B"
    show(board, size, [])
    black, white = (list(board.values()).count(side) for side in "BW")
    print(f"{black} black discs, {white} white discs")
    print("Draw" if black == white else f"*** {'Black' if black > white else 'White'} wins ***")


def show(board: Board, size: int, legal: list[tuple[int, int]]) -> None:
    print("  " + " ".join(chr(97 + col) for col in range(size)))
    for row in range(size):
        marks = ["\033[32mX\033[0m" if (row, col) in legal else "-" for col in range(size)]
        print(chr(97 + row), *(board.get((row, col), marks[col]) for col in range(size)))


while True:
    mode = input("1) Against the computer\n2) Two players\nChoice: ")
    answer = ""
    while answer not in map(str, range(4, 21, 2)):
        answer = input("Size: ")
    play(int(answer), "W" if mode == "1" else "")
    if input("Play again? (y/n) ") != "y":
        break
