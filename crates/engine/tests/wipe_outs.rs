//! Games that end because one side loses its last disc.

mod support;

use outflank_board::{Color, Game, Move, Position, Size};
use outflank_engine::{Assessment, Candidates, Engine, Level, Limits, Monitor};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use support::{options, plain_engine};

fn analyze(
    engine: &mut Engine,
    position: &Position,
    candidates: Candidates,
    depth: u32,
) -> Vec<Assessment> {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    engine.analyze(position, candidates, limits, &Monitor::new(), |_| ()).moves
}

/// Brute force: whether `winner` takes the last disc within so many `plies`, whatever the other does.
fn wipes_out(position: &Position, winner: Color, plies: u32) -> bool {
    let moves = options(position);
    if moves.is_empty() || plies == 0 {
        return position.discs(winner.opponent()).is_empty();
    }
    let wins = |&played: &Move| wipes_out(&position.play(played).unwrap(), winner, plies - 1);
    if position.turn() == winner { moves.iter().any(wins) } else { moves.iter().all(wins) }
}

/// Whether the side to move wipes the other out within so many `moves`, each of which flips all that it can.
fn forces(position: &Position, moves: usize) -> bool {
    let (loser, mut nexts) = (position.turn().opponent(), Vec::new());
    for played in options(position).into_iter().filter(|played| played.square().is_some()) {
        let next = position.play(played).unwrap();
        nexts.push((next.discs(loser).len(), next));
    }
    let fewest = nexts.iter().map(|&(left, _)| left).min();
    nexts.iter().filter(|&&(left, _)| Some(left) == fewest).any(|&(left, next)| {
        let loses = |&reply: &Move| forces(&next.play(reply).unwrap(), moves - 1);
        let may_go = moves > 1 && left <= moves + 2 && !next.is_over();
        left == 0 || may_go && options(&next).iter().all(loses)
    })
}

fn greedy(position: &Position, random: &mut ChaCha8Rng) -> Move {
    let gain =
        |played: &Move| played.square().map(|at| (position.flips(at).len(), random.random::<u8>()));
    options(position).into_iter().max_by_key(gain).unwrap()
}

/// Short games in which Black flips all that it can, and White mostly as little.
fn starved(size: Size, random: &mut ChaCha8Rng) -> Vec<Position> {
    let mut positions = vec![Position::start(size)];
    while let Some(now) = positions.last().filter(|now| !now.is_over() && positions.len() < 24) {
        let flips = |played: &Move| played.square().map(|at| now.flips(at).len());
        let played = match now.turn() {
            _ if random.random_ratio(1, 4) => options(now).into_iter().choose(random).unwrap(),
            Color::Black => greedy(now, random),
            Color::White => options(now).into_iter().min_by_key(flips).unwrap(),
        };
        positions.push(now.play(played).unwrap());
    }
    positions
}

#[test]
fn every_wipe_out_in_three_plies_is_seen_at_depth_four() {
    let (engine, random) = (&mut plain_engine(), &mut ChaCha8Rng::seed_from_u64(1));
    for size in Size::all() {
        let (mut seen, area) = (std::collections::HashSet::new(), size.area() as f32);
        while seen.len() < 112 {
            for position in starved(size, random) {
                if position.is_over() || position.discs(Color::White).len() > 4 {
                    continue;
                }
                // White's moves that let it happen, or Black's that bring it about.
                let (plies, score) =
                    if position.turn() == Color::White { (3, -area) } else { (2, area) };
                let mut fatal = options(&position);
                fatal.retain(|&played| {
                    wipes_out(&position.play(played).unwrap(), Color::Black, plies)
                });
                if fatal.is_empty() || !seen.insert(position) {
                    continue;
                }
                let moves = analyze(engine, &position, Candidates::All, 4);
                for one in moves.iter().filter(|one| fatal.contains(&one.played)) {
                    let end = one.line.iter().fold(position, |now, &at| now.play(at).unwrap());
                    assert_eq!((one.value, one.exact), (score, true), "{position}");
                    assert_eq!(end.margin(position.turn()) as f32, score, "{position}");
                }
                assert_eq!(
                    analyze(engine, &position, Candidates::Best(1), 4)[0].value == score,
                    moves[0].value == score
                );
            }
        }
    }
}

/// Holds White's `moves` to the plain searches. For those that lose to forcing moves, it gives how many that takes.
fn checked_losses(position: &Position, moves: &[Assessment]) -> Vec<usize> {
    let (lost, mut lengths) = (-(position.size().area() as f32), Vec::new());
    for one in moves {
        let next = position.play(one.played).unwrap();
        let [black, white] = [Color::Black, Color::White].map(|of| next.discs(of).len());
        let length = (1..=7).find(|&moves| 2 * black > 3 * white && forces(&next, moves));
        let is_proved = one.exact && one.value == lost;
        match length {
            Some(length) if is_proved => {
                let end = one.line.iter().fold(*position, |now, &at| now.play(at).unwrap());
                assert!(end.discs(Color::White).is_empty(), "{next}");
                lengths.push(length);
            }
            // The longest proofs may take more nodes than the engine gives them.
            Some(length) => assert!(length > 5, "{next}"),
            None => assert!(!is_proved || wipes_out(&next, Color::Black, 5), "{next}"),
        }
    }
    lengths
}

#[test]
fn long_wipe_outs_by_forcing_moves_are_seen_and_put_off() {
    let (engine, random) = (&mut plain_engine(), &mut ChaCha8Rng::seed_from_u64(2));
    let (mut long, mut choices) = (0, 0);
    for side in [8, 10, 12, 14].repeat(200) {
        let mut now = Position::start(Size::new(side).unwrap());
        for _ in 0..20 {
            now = now.play(greedy(&now, random)).unwrap();
            if now.is_over() {
                break;
            }
            let moves = analyze(engine, &now, Candidates::All, 1);
            let lengths = checked_losses(&now, &moves);
            assert!(lengths.is_sorted_by(|better, worse| better >= worse), "{now}");
            if !lengths.is_empty() {
                let mut limits = Limits::default();
                limits.nodes = Some(10);
                let hasty = engine.analyze(&now, Candidates::All, limits, &Monitor::new(), |_| ());
                assert_eq!(checked_losses(&now, &hasty.moves), lengths, "{now}");
            }
            long += lengths.iter().filter(|&&length| length > 4).count();
            choices += usize::from(lengths.first() != lengths.last());
            now = now.play(moves[0].played).unwrap();
            if now.is_over() {
                break;
            }
        }
    }
    assert!(long >= 5 && choices >= 20, "{long} and {choices}");
}

#[test]
fn a_short_time_limits_the_nodes_of_a_hunt_with_many_forcing_moves() {
    let moves = "l11l10j9i10l9m10k9j8i9j12i8k8m9h7k12k13l12m11n10o10m13l8n9m8m12n13l7k6i11l13o9p9k7i12n11\
        o11j13j7n8j14h12g12h9o7l14g9n12l15i7h10h11g11i13h13j6j5m14i6i14n15g13f14k14j15i15h14h6g5\
        f12e12m7m6o13p13k15j16h8g8i5i4h5h4f13e13g10f9o8p7p11q11";
    let game = Game::from_transcript(Position::start(Size::new(20).unwrap()), moves).unwrap();
    let mut limits = Limits::default();
    (limits.depth, limits.time) = (Some(1), Some(std::time::Duration::from_millis(10)));
    let analysis =
        plain_engine().analyze(game.position(), Candidates::All, limits, &Monitor::new(), |_| ());
    // That holds on a machine of any speed. With no limit it takes millions.
    assert!(analysis.nodes < 15_000 * options(game.position()).len() as u64, "{}", analysis.nodes);
}

#[test]
fn a_trap_too_long_to_prove_is_not_played_into() {
    let moves = "j9i11h12h11h10k9l11k12l8i10l10k8j8j7i8l9j12i9k7i12i13m11n11h9i7g10f10h13g11g12f13f9g14m10\
        n10m7m9h8g7g9f8l7m6l6m8f11e11j13k14f12g13k6l5e12e13g8h7i6i5n9o9h6h5m12l12k13l13n12o12j6j5f14\
        e15e14d15g6g5n8o8d14c15h14h15i14j14i4i3e9d9g4f3p8q7";
    let game = Game::from_transcript(Position::start(Size::new(20).unwrap()), moves).unwrap();
    let (engine, now) = (&mut plain_engine(), game.position());
    let values = analyze(engine, now, Candidates::All, 1);
    assert_eq!(values.len(), options(now).len());
    let trap = values.iter().find(|one| one.played.to_string() == "m13").unwrap();
    assert!(!trap.exact, "it is proved now, so this test needs a longer trap");
    for (level, seed) in (1..=9).zip(0..) {
        let (level, limits) = (Level::new(level).unwrap(), Limits::default());
        let played = engine.choose_at(level, now, limits, seed, &Monitor::new()).unwrap().best;
        assert!(played != trap.played && !forces(&now.play(played).unwrap(), 7), "{level}");
    }
}

#[test]
fn a_move_that_looks_best_and_loses_every_disc_is_not_recommended() {
    let (engine, start) = (&mut plain_engine(), Position::start(Size::STANDARD));
    let mut game = Game::from_transcript(start, "c4c5e6c3b5f6b4c6b6a5d6a6").unwrap();
    let last = analyze(engine, game.position(), Candidates::All, 14).pop().unwrap();
    assert_eq!((last.played.to_string(), last.value), ("f5".to_owned(), -64.0));
    game.play(last.played).unwrap();
    let best = analyze(engine, game.position(), Candidates::Best(3), 14).remove(0);
    assert_eq!((best.played.to_string(), best.value), ("f4".to_owned(), 64.0));
}

#[test]
fn a_greedy_player_hardly_ever_wipes_a_level_out() {
    let (engine, level) = (&mut plain_engine(), Level::new(4).unwrap());
    for (side, games) in [(8, 300), (10, 300), (14, 300), (20, 100)] {
        let is_wiped_out = |&seed: &u64| {
            let (size, random) = (Size::new(side).unwrap(), &mut ChaCha8Rng::seed_from_u64(seed));
            let (mut now, color) =
                (Position::start(size), [Color::Black, Color::White][seed as usize % 2]);
            while !now.is_over() && now.discs(color).len() < 2 * side {
                let played = match now.turn() == color {
                    true => {
                        engine
                            .choose_at(level, &now, Limits::default(), seed, &Monitor::new())
                            .unwrap()
                            .best
                    }
                    false => greedy(&now, random),
                };
                now = now.play(played).unwrap();
            }
            now.discs(color).is_empty()
        };
        let count = (0..games).filter(is_wiped_out).count() as u64;
        assert!(100 * count <= games, "{count} of {games} on {side}x{side}");
    }
}
