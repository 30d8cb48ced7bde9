//! The games behind both boards.

use outflank_board::{Color, Game, Move, Position, Size};
use outflank_service::wythoff_game::{Opponent, Settings, WythoffError, WythoffGame};
use outflank_service::{Timeline, words};
use outflank_wythoff::{self as wythoff, Heap, Heaps, Rules};

fn timeline(transcript: &str) -> Timeline {
    Timeline::of(&Game::from_transcript(Position::start(Size::STANDARD), transcript).unwrap())
}

#[test]
fn a_forced_pass_is_made_and_announced() {
    let timeline = timeline("d3c3b3b2f5a3a1c1");
    assert_eq!(timeline.position().turn(), Color::White);
    assert_eq!(timeline.game().moves().last(), Some(&Move::Pass));
    let said = words::announcement(timeline.step());
    assert_eq!(said, "White plays c1. Black has no move and passes.");

    let stuck = Timeline::new("OX-------------- X".parse().unwrap());
    assert_eq!(stuck.game().moves(), [Move::Pass]);
}

#[test]
fn nobody_passes_after_a_wipe_out() {
    let said = words::announcement(timeline("d3c3b3d2e1d6d7e3f4").step());
    assert_eq!(said, "Black plays f4. Black wins by 64, counting the empty squares.");
}

#[test]
fn undo_and_redo_stop_at_a_persons_turns() {
    let mut timeline = timeline("d3c3b3b2f5a3a1c1e3");
    let black = |side| side == Color::Black;
    // White made the last two moves.
    assert_eq!(timeline.earlier_turn(black), Some(6));
    timeline.go_to(6);
    assert_eq!(timeline.later_turn(black), Some(9));

    timeline.go_to(0);
    assert_eq!(timeline.earlier_turn(black), None);
    assert!(timeline.play("a1".parse().unwrap()).is_err());
    assert_eq!(timeline.later_turn(black), Some(2));
    timeline.play("f5".parse().unwrap()).unwrap();
    assert_eq!((timeline.later_turn(black), timeline.game().transcript()), (None, "f5".into()));
}

#[test]
fn only_estimates_have_a_decimal_and_zero_has_no_sign() {
    let values = [(2.0, true), (-0.0, true), (2.0, false), (-0.04, false), (-1.26, false)];
    let shown = values.map(|(value, exact)| words::score(value, exact));
    assert_eq!(shown, ["+2", "0", "+2.0", "0.0", "-1.3"]);
}

#[test]
fn the_perfect_opponent_wins_a_won_game_and_undo_takes_its_reply_back() {
    let start = Heaps { a: 3, b: 5 };
    let settings = Settings {
        rules: Rules::Classic,
        start,
        opponent: Opponent::Perfect,
        computer_starts: false,
    };
    let mut game = WythoffGame::new(settings).unwrap();
    let lost: Vec<_> = game.losing_positions().map(|Heaps { a, b }| (a, b)).collect();
    assert_eq!(lost, [(0, 0), (1, 2), (2, 1), (3, 5)]);

    let take = |heap, take| wythoff::Move { heap, take };
    assert_eq!(game.play(take(Heap::Both, 4)), Err(WythoffError::Amount(3)));
    game.play(take(Heap::A, 3)).unwrap();
    game.reply(0);
    assert_eq!(game.history().last().unwrap(), "The computer takes 5 from B.");
    assert_eq!(game.status(), "The computer wins.");
    assert!(game.undo() && game.heaps() == start && !game.undo());
    assert!(WythoffGame::new(Settings { start: Heaps { a: 61, b: 0 }, ..settings }).is_err());
}
