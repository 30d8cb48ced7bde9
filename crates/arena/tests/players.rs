//! Each built-in player does what its name promises.

use outflank_arena::{Forfeit, Offence, Player, Seat, Setup, TimeLimits, Turn, take_turn};
use outflank_board::byte_board::{BLACK, EMPTY, WHITE, check_move, flip_pieces};
use outflank_board::{Color, Game, Move, Position, Size, Square};

fn player(seat: &str, seed: u64) -> Box<dyn Player + Send> {
    let mut player = seat.parse::<Seat>().unwrap().player(&Setup::default()).unwrap();
    player
        .new_game(&Game::new(Position::start(Size::STANDARD)), TimeLimits::default(), seed)
        .unwrap();
    player
}

fn play(size: Size, black: &str, white: &str, seed: u64) -> Game {
    let mut players = [player(black, seed), player(white, seed + 1000)];
    let mut game = Game::new(Position::start(size));
    while !game.position().is_over() {
        let side = usize::from(game.position().turn() == Color::White);
        take_turn(&mut game, players[side].as_mut(), TimeLimits::default()).unwrap();
    }
    game
}

/// The assignment's strategies as a student would write them, on its byte board.
fn by_the_book(position: &Position, mind_the_reply: bool) -> Option<Square> {
    let (size, side) = (position.size(), position.size().side());
    let byte = |color| if color == Color::Black { BLACK } else { WHITE };
    let board: Vec<u8> = size.squares().map(|at| position.disc(at).map_or(EMPTY, byte)).collect();
    let (own, other) = (byte(position.turn()), byte(position.turn().opponent()));
    let mut best = None;
    for at in size.squares() {
        let mut merit = check_move(&board, side, at.row(), at.column(), own) as i32;
        if merit == 0 {
            continue;
        }
        if mind_the_reply {
            let mut next = board.clone();
            next[at.row() * side + at.column()] = own;
            flip_pieces(&mut next, side, at.row(), at.column());
            let replies =
                size.squares().map(|at| check_move(&next, side, at.row(), at.column(), other));
            merit -= replies.max().unwrap() as i32;
        }
        if best.is_none_or(|(most, _)| merit > most) {
            best = Some((merit, at));
        }
    }
    best.map(|(_, at)| at)
}

#[test]
fn greedy_and_minimax_follow_the_assignment_on_every_size() {
    for size in Size::all() {
        for (seat, mind_the_reply) in [("greedy", false), ("minimax", true)] {
            for seed in 0..400 / size.area() as u64 {
                let game = play(size, seat, "random", seed);
                for (position, played) in game.history().step_by(2) {
                    assert_eq!(
                        played.square(),
                        by_the_book(position, mind_the_reply),
                        "{position}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_seed_decides_a_random_game() {
    let game = |seed| play(Size::STANDARD, "random", "random", seed);
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn the_engine_beats_minimax_with_either_colour_from_6x6_up() {
    for size in Size::all().skip(1) {
        let engine = if size.side() <= 10 { "engine:depth=6" } else { "engine:depth=2" };
        assert!(play(size, engine, "minimax", 0).position().margin(Color::Black) > 0, "{size}");
        assert!(play(size, "minimax", engine, 0).position().margin(Color::White) > 0, "{size}");
    }
}

#[test]
fn the_engine_is_not_wiped_out_on_large_boards() {
    let sizes = [10, 12, 14].map(|side| Size::new(side).unwrap());
    for (size, depth) in sizes.into_iter().flat_map(|size| [(size, 2), (size, 3), (size, 4)]) {
        let engine = &format!("engine:depth={depth}");
        for grabber in ["greedy", "minimax"] {
            let black = play(size, engine, grabber, 0).position().margin(Color::Black);
            let white = play(size, grabber, engine, 0).position().margin(Color::White);
            assert!(black > 0 && white > 0, "{engine} and {grabber} on {size}");
        }
    }
}

#[test]
fn engines_that_see_the_end_play_4x4_perfectly() {
    let game = play(Size::MIN, "engine:depth=6", "engine:depth=6", 0);
    assert_eq!(game.position().margin(Color::Black), -10);
}

struct Corner;

impl Player for Corner {
    fn choose(&mut self, _: &Turn) -> Result<Square, Forfeit> {
        Ok("a1".parse().unwrap())
    }
}

#[test]
fn an_illegal_choice_is_a_forfeit_and_changes_nothing() {
    let mut game = Game::new(Position::start(Size::STANDARD));
    let forfeit = take_turn(&mut game, &mut Corner, TimeLimits::default()).unwrap_err();
    assert_eq!((forfeit.offence, forfeit.reply.as_deref()), (Offence::Illegal, Some("a1")));
    assert!(game.moves().is_empty());
}

#[test]
fn a_player_with_no_move_is_not_asked() {
    let mut game = Game::new("OX-------------- X".parse().unwrap());
    assert_eq!(take_turn(&mut game, &mut Corner, TimeLimits::default()), Ok(Move::Pass));
}

#[test]
fn a_bad_seat_names_the_cause() {
    let cause = |seat: &str| seat.parse::<Seat>().unwrap_err().to_string();
    assert!(cause("edax").contains("no such player"));
    assert!(cause("greedy:depth=2").contains("greedy takes no options"));
    assert!(cause("engine:speed=2").contains("no option \"speed\""));
    assert!(cause("engine:depth=0").contains("depth is \"0\": use a whole number from 1 to 60"));
    assert!(cause("gtp:").contains("no command"));
    assert!(cause("gtp:bot 'open").contains("quote"));
    assert!(cause("gtp,depth=3:bot").contains("no option \"depth\""));
    assert!(cause("=greedy").contains("a name"));
    for time in ["0", "-1", "nan", "inf", "1e30", "soon"] {
        assert!(cause(&format!("engine:move-time={time}")).contains("use seconds above 0"));
    }
}
