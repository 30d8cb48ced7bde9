"""Positions, games, the engine, the book and the library."""

import json
import pickle
import signal
import subprocess
import sys
import threading

import pytest

import outflank
from outflank import Engine, Game, Position

PROBLEM = "----XXX--XX--OX- O"
WITH_A_PASS = "d3c3b3b2f5a3a1c1"


def command(*words):
    line = [sys.executable, "-m", "outflank", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, check=False)


def test_a_position_is_a_value():
    position = Position.start(8).play("F5")
    assert position.legal_moves() == ["f4", "d6", "f6"]
    assert position == Position.parse(str(position)) == Position.start().play(37)
    assert len({position, Position.parse("f5"), pickle.loads(pickle.dumps(position))}) == 1
    assert position.canonical() == Position.parse("d3").canonical()
    assert position._repr_svg_().count("<circle") == 5
    stuck = Position.parse(WITH_A_PASS)
    assert stuck.must_pass() and stuck.play("e3") == stuck.play("pass").play("e3")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Position.start(7), ValueError, "7"),
        (lambda: Position.start().play("a1"), ValueError, "a1 flips no disc for Black"),
        (lambda: Position.start().play(-1), ValueError, "action -1"),
        (lambda: Position.start().play(1.5), TypeError, "1.5 is not a move"),
        (lambda: Position.parse("f5a1"), ValueError, "move 2"),
        (lambda: Engine(threads=0), ValueError, "threads is 0"),
        (lambda: Engine(weights=__file__), ValueError, "test_engine.py"),
        (lambda: Engine().analyze(Position.start(), depth=99), ValueError, "depth is 99"),
        (lambda: Engine().analyze(Position.start(), time=-1), ValueError, "time is -1"),
        (lambda: outflank.Book(__file__), ValueError, "test_engine.py"),
        (lambda: outflank.Library(__file__), OSError, "not an Outflank library"),
        (lambda: outflank.read_games("absent.pgn"), FileNotFoundError, "absent.pgn"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_engine_answers_as_the_command_does():
    solution = Engine().solve(Position.parse(PROBLEM), all=True)
    assert (solution.move, solution.score) == ("d4", 8)
    assert solution.moves == {"d4": 8, "b1": -4, "d2": -16}
    printed = json.loads(command("analyze", "f5d6", "--depth", 6, "--threads", 1, "--json").stdout)
    moves = Engine().analyze(Position.parse("f5d6"), depth=6).moves
    assert [one.line for one in moves] == [one["line"] for one in printed["moves"]]
    reviewed = json.loads(command("review", WITH_A_PASS, "--depth", 4, "--json").stdout)
    assert outflank.review(Game(WITH_A_PASS), depth=4) == reviewed
    assert outflank.Book().moves(Position.parse("f5"))[2][0] == "f4"
    assert (command("solve", "nonsense").returncode, command("--nonsense").returncode) == (1, 2)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: Engine().solve(Position.start()),
        lambda: outflank.batch.solve([Position.start().to_array()] * 4),
        lambda: outflank.review(Game(WITH_A_PASS), depth=60),
        lambda: outflank.match("greedy", "random", 10_000_000),
        lambda: outflank.dataset("never.npz", 1000, depth=60),
    ],
)
def test_long_calls_let_other_threads_run_and_obey_ctrl_c(endless):
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_games_go_through_files_and_the_library(tmp_path):
    game = Game('[Black "Éva"]\n1. f5 {note} d6 (1... f6)').play("c3")
    assert (game.moves, game.black, game.positions[0]) == (
        ["f5", "d6", "c3"],
        "Éva",
        Position.start(),
    )
    assert pickle.loads(pickle.dumps(game)) == game
    outflank.write_games([game, Game("f5f6")], tmp_path / "games.sgf")
    assert list(outflank.read_games(tmp_path / "games.sgf")) == [game, Game("f5f6")]
    with pytest.warns(UserWarning, match="comments, names, variations"):
        outflank.write_games([game], tmp_path / "games.txt")
    library = outflank.Library(tmp_path / "library")
    assert [library.import_games(tmp_path / "games.sgf") for _ in range(2)] == [2, 0]
    assert list(library.search(player="eva")) == [game]
    explored = library.explore(Position.parse("d3"))
    assert sorted(one["move"] for one in explored["moves"]) == ["c3", "c5"]


def test_a_function_plays_matches_and_is_rated():
    engine = Engine()

    def searcher(position):
        return engine.analyze(position, depth=1).moves[0].move

    result = outflank.match(searcher, "random", 20, size=6, seed=1)
    assert result.score > 0.8 and [game.black for game in result.games[:2]] == [
        "searcher",
        "random",
    ]
    assert result.games == outflank.match(searcher, "random", 20, size=6, seed=1).games
    rating = outflank.rate(searcher, 20)
    assert 3 <= rating.level <= 7 and rating.scores[rating.level + 1] < 0.5
    with pytest.raises(ValueError, match="played a1 in"):
        outflank.match(lambda _: "a1", "random", 2)
    with pytest.raises(ZeroDivisionError):
        outflank.match("random", lambda _: 1 // 0, 2)
