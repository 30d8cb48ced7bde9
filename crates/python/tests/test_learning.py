"""Batches, environments and data sets, held to single positions and to OpenSpiel."""

import multiprocessing

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import outflank
import outflank.gymnasium
import outflank.pettingzoo
from outflank import Engine, Position, VectorEnv, batch


def random_actions(masks, random):
    return (random.random(masks.shape) + masks).argmax(axis=1)


def indices(position):
    squares = position.legal_moves()
    return [(int(name[1:]) - 1) * position.size + ord(name[0]) - ord("a") for name in squares]


def after(position, action):
    position = position.play(action)
    return position.play("pass") if position.must_pass() else position


@pytest.mark.parametrize("size", range(4, 21, 2))
def test_the_environment_and_the_batches_agree_with_single_positions(size):
    random, env, start = np.random.default_rng(size), VectorEnv(3, size), Position.start(size)
    (boards, masks), positions, finished = env.reset(), [start] * 3, 0
    for _ in range(size * size + 5):
        assert np.array_equal(boards, [position.to_array() for position in positions])
        assert [list(np.flatnonzero(mask)) for mask in masks] == list(map(indices, positions))
        assert np.array_equal(batch.legal_moves(boards), masks)
        assert list(env.turns) == [position.turn == "white" for position in positions]
        actions = random_actions(masks, random)
        played = [
            one.play(action).to_array() for one, action in zip(positions, actions, strict=True)
        ]
        assert np.array_equal(batch.play(boards, actions), played)
        boards, masks, rewards, done = env.step(actions)
        for at, before in enumerate(positions):
            now = after(before, actions[at])
            assert done[at] == now.is_over()
            assert rewards[at] == done[at] * np.sign(now.margin(before.turn))
            positions[at] = start if done[at] else now
        finished += done.sum()
    assert finished >= 3
    board, turned = boards[0], np.rot90(boards[0], -1, axes=(1, 2))
    assert np.array_equal(batch.symmetries(boards)[0, [0, 1, 5]], [board, turned, board[:, ::-1]])
    assert list(batch.evaluate(boards)) == [Engine().evaluate(one) for one in positions]


def test_seeded_games_agree_with_open_spiel():
    random, env, game = np.random.default_rng(1), VectorEnv(20), pyspiel.load_game("othello")
    states, (boards, masks) = [game.new_initial_state() for _ in range(20)], env.reset()
    for _ in range(600):
        for state, board, mask in zip(states, boards, masks, strict=True):
            assert state.legal_actions() == list(np.flatnonzero(mask))
            assert np.array_equal(np.reshape(state.observation_tensor(), (3, 8, 8))[1:], board)
        actions = random_actions(masks, random)
        boards, masks, rewards, done = env.step(actions)
        for at, state in enumerate(states):
            mover = state.current_player()
            state.apply_action(actions[at])
            if state.legal_actions() == [64]:
                state.apply_action(64)
            assert (state.is_terminal(), state.returns()[mover]) == (done[at], rewards[at])
            states[at] = game.new_initial_state() if done[at] else state


def rewards_against(opponent, seed):
    random, env = np.random.default_rng(0), VectorEnv(40, 6, opponent=opponent, seed=seed)
    (_, masks), history = env.reset(), []
    assert set(env.turns) == {0, 1}
    for _ in range(40):
        _, masks, rewards, done = env.step(random_actions(masks, random))
        history.extend(rewards[done])
    return history


def test_an_opponent_is_seeded_and_a_level_beats_random_moves():
    assert (
        rewards_against("random", 1) == rewards_against("random", 1) != rewards_against("random", 2)
    )
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert rewards_against(6, 1) == pool.apply(rewards_against, (6, 1))
    assert np.mean(rewards_against(6, 1)) < -0.8


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([37, 0], ValueError, "game 1: action 0 is illegal: a1 flips no disc"),
        ([37, 64], ValueError, "game 1: action 64 is illegal"),
        ([-1, 37], ValueError, "game 0: action -1 is not a square"),
        ([37], ValueError, r"shape \(1,\)"),
        ([37.0, 37.0], TypeError, "float64"),
        (None, TypeError, "object"),
    ],
)
def test_a_bad_step_is_named_and_changes_nothing(actions, error, words):
    env = VectorEnv(2)
    with pytest.raises(error, match=words):
        env.step(actions)
    assert env.positions() == [Position.start()] * 2


def test_bad_boards_are_named():
    board = Position.start(4).to_array()
    for boards, words in [
        (board, "shape"),
        (np.zeros((1, 2, 5, 5), int), "5"),
        ([board, board.astype(int) * 256], "board 1: it has a number other than 0 and 1"),
        ([np.ones_like(board)], "board 0: a square has two discs"),
    ]:
        with pytest.raises(ValueError, match=words):
            batch.solve(boards)
    assert batch.legal_moves(np.zeros((0, 2, 4, 4), bool)).shape == (0, 16)
    assert list(batch.solve(np.asfortranarray([board] * 3))[0]) == [-10] * 3


@pytest.mark.filterwarnings("ignore:Observation")
def test_the_standard_interfaces_pass_their_own_checks():
    api_test(outflank.pettingzoo.env(render_mode="ansi"), num_cycles=200)
    seed_test(outflank.pettingzoo.env)
    for options in [{}, {"size": 6, "opponent": "random", "color": "white", "render_mode": "ansi"}]:
        check_env(gymnasium.make("outflank/Othello-v0", **options).unwrapped)
    strict = outflank.gymnasium.OthelloEnv(illegal="raise")
    _, info = strict.reset(seed=1)
    with pytest.raises(ValueError, match="a1 flips no disc"):
        strict.step(0)
    assert np.array_equal(strict.action_masks(), info["action_mask"])


def test_a_data_set_replays_and_its_shards_add_up(tmp_path):
    def made(name, **options):
        outflank.dataset(tmp_path / name, 9, size=6, seed=3, **options)
        return dict(np.load(tmp_path / name))

    data, parts = made("all.npz"), [made(f"{k}.npz", shard=(k, 2)) for k in (1, 2)]
    for name in data.keys() - {"format"}:
        np.testing.assert_array_equal(data[name], np.concatenate([part[name] for part in parts]))
    row, engine = 0, Engine()
    for number, moves in enumerate(data["games"]):
        position = Position.start(6)
        for action in moves[moves >= 0]:
            facts = [data[name][row] for name in ("game", "played", "turns")]
            assert facts == [number, action, position.turn == "white"]
            assert np.array_equal(data["boards"][row], position.to_array())
            values = data["values"][row]
            assert list(np.flatnonzero(~np.isnan(values))) == indices(position)
            if data["exact"][row]:
                assert np.nanmax(values) == engine.solve(position).score
            position, row = after(position, action), row + 1
        assert position.is_over() and position.margin() == data["scores"][number]
    assert row == len(data["exact"]) and 0 < data["exact"].mean() < 1
    assert made("plain.npz", depth=0).keys() == {"format", "games", "scores"}
