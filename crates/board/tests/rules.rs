//! The public rules and notation.

mod support;

use outflank_board::byte_board::{BLACK, EMPTY, WHITE, check_move, flip_pieces};
use outflank_board::{Color, Game, IllegalMove, Move, Position, Size, Square, Symmetry};
use proptest::prelude::*;
use support::{positions, seeded, slow_moves};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn replay(transcript: &str) -> Result<Game, String> {
    Game::from_transcript(Position::start(Size::STANDARD), transcript).map_err(|e| e.to_string())
}

/// Black must pass after these moves.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn positions_follow_the_byte_board(position in positions()) {
        let expected = slow_moves(&position);
        let squares: Vec<Square> = expected.iter().map(|(square, _)| *square).collect();
        prop_assert_eq!(&position.legal_moves().collect::<Vec<_>>(), &squares);
        for at in Size::MAX.squares() {
            prop_assert_eq!(position.play(at.into()).is_ok(), squares.contains(&at));
        }
        for (at, flips) in expected {
            prop_assert_eq!(&position.flips(at).collect::<Vec<_>>(), &flips);
            let after = Position::from_fn(position.size(), position.turn().opponent(), |square| {
                let turned = square == at || flips.contains(&square);
                if turned { Some(position.turn()) } else { position.disc(square) }
            });
            prop_assert_eq!(position.play(at.into()), Ok(after));
        }
    }

    #[test]
    fn positions_survive_being_written(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn symmetries_carry_moves_along(position in positions()) {
        for symmetry in Symmetry::ALL {
            let image = position.transformed(symmetry);
            let moved = |at| symmetry.apply(position.size(), at).unwrap();
            let mut moves: Vec<Square> = position.legal_moves().map(moved).collect();
            moves.sort();
            prop_assert_eq!(image.legal_moves().collect::<Vec<_>>(), moves);
            prop_assert_eq!(image.transformed(symmetry.inverse()), position);
            prop_assert_eq!(image.canonical(), position.canonical());
        }
    }

    #[test]
    fn games_survive_being_written(start in positions(), picks in any::<[u8; 32]>()) {
        let mut game = Game::new(start);
        for pick in picks {
            let mut position = *game.position();
            if position.must_pass() {
                position = position.play(Move::Pass).unwrap();
            }
            let mut moves = position.legal_moves();
            if let Some(square) = moves.nth(usize::from(pick) % moves.len().max(1)) {
                game.place(square).unwrap();
            }
        }
        let with_passes: String = game.moves().iter().map(Move::to_string).collect();
        for text in [game.transcript(), with_passes.to_uppercase(), with_passes.replace("pass", "pa")] {
            prop_assert_eq!(Game::from_transcript(start, &text), Ok(game.clone()));
        }
    }

    #[test]
    fn any_text_is_read_or_refused_in_one_line(text in "[-XOa-up0-9 .\né５]{0,70}") {
        let errors = [
            text.parse::<Position>().err().map(|error| error.to_string()),
            text.parse::<Move>().err().map(|error| error.to_string()),
            text.parse::<Size>().err().map(|error| error.to_string()),
            replay(&text).err(),
        ];
        prop_assert!(errors.iter().flatten().all(|error| error.lines().count() == 1));
    }
}

#[test]
fn the_start_has_white_on_the_falling_diagonal() {
    assert_eq!(Position::start(Size::MIN).to_string(), "-----OX--XO----- X");
    let start = Position::start(Size::MAX);
    assert_eq!(start.discs(Color::White).collect::<Vec<_>>(), [square("j10"), square("k11")]);
}

#[test]
fn each_symmetry_does_what_its_name_says() {
    let images = Symmetry::ALL.map(|turn| turn.apply(Size::STANDARD, square("b1")).unwrap());
    assert_eq!(images, ["b1", "h2", "g8", "a7", "g1", "b8", "a2", "h7"].map(square));
    assert_eq!(Symmetry::Identity.apply(Size::STANDARD, square("i1")), None);
}

#[test]
fn empty_squares_go_to_the_winner_and_to_nobody_in_a_draw() {
    let margin = |text: &str| text.parse::<Position>().unwrap().margin(Color::Black);
    assert_eq!(margin("XX-O------------ O"), 14);
    assert_eq!(margin("OO-X------------ X"), -14);
    assert_eq!(margin("X--O------------ X"), 0);
}

#[test]
fn illegal_moves_name_their_cause() {
    let start = Position::start(Size::STANDARD);
    let cause = |name: &str| start.play(name.parse().unwrap()).unwrap_err().to_string();
    assert_eq!(cause("i1"), "i1 is off the 8x8 board");
    assert_eq!(cause("d4"), "d4 is already taken");
    assert_eq!(cause("a1"), "a1 flips no disc for Black");
    assert_eq!(cause("pass"), "Black has a move and may not pass");
    let over = replay("d3c3b3d2e1d6d7e3f4").unwrap();
    assert_eq!(over.position().play(Move::Pass), Err(IllegalMove::GameOver));
}

#[test]
fn a_pass_may_be_written_or_left_out() {
    let expected = replay(&format!("{BEFORE_A_PASS}e3")).unwrap();
    assert_eq!(expected.moves()[8], Move::Pass);
    for pass in ["pass", " PA ", "ps", " -- "] {
        assert_eq!(replay(&format!("{BEFORE_A_PASS}{pass}e3")).as_ref(), Ok(&expected));
    }
}

#[test]
fn an_illegal_move_after_a_forced_pass_changes_nothing() {
    let before = replay(BEFORE_A_PASS).unwrap();
    let mut game = before.clone();
    assert_eq!(game.place(square("h8")), Err(IllegalMove::NoFlips(square("h8"), Color::White)));
    assert_eq!(game, before);
}

#[test]
fn transcripts_are_read_in_their_usual_spellings() {
    for text in ["F5D6C3", "f5 d6 c3", "F5-D6-C3", "f5,d6,c3", "F5 d6 2. C3", "1.f5 1...d6 2)c3"] {
        assert_eq!(replay(text).unwrap().transcript(), "f5d6c3", "{text}");
    }
}

#[test]
fn a_bad_transcript_names_the_move() {
    assert_eq!(replay("f5d6d6").unwrap_err(), "move 3: d6 is already taken");
    assert_eq!(replay("f5 pa").unwrap_err(), "move 2: White has a move and may not pass");
    assert_eq!(replay("f5d10").unwrap_err(), "move 2: d10 is off the 8x8 board");
    assert!(replay("f5d").unwrap_err().starts_with("move 2: \"d\" is not a square"));
    assert!(replay("f5 6").unwrap_err().starts_with("move 2: \"6\" is not a square"));
}

#[test]
fn positions_are_read_in_their_usual_spellings() {
    for text in [
        ".....o*..*o..... b",
        "---- -OX- -XO- ---- X",
        "-----OX--XO-----X",
        "-----WB--BW----- black ",
    ] {
        assert_eq!(text.parse(), Ok(Position::start(Size::MIN)), "{text}");
    }
}

#[test]
fn a_bad_position_names_the_fault() {
    let fault = |text: &str| text.parse::<Position>().unwrap_err().to_string();
    assert!(fault("-----0X--XO----- X").starts_with("character 6 is '0'"));
    assert!(fault("-----OX--XO---- X").starts_with("the position has 15 squares"));
    assert!(fault("-----OX--XO------ X").starts_with("the position has 17 squares"));
    assert!(fault("-----OX--XO-----").starts_with("the side to move is missing"));
    assert!(fault("---- -OX- -XO- ----").starts_with("the side to move is missing"));
    assert!(fault("-----OX--XO----- Z").starts_with("the side to move is \"Z\""));
    assert!(fault("-----OX--XO------").starts_with("the side to move is \"-\""));
}

#[test]
fn only_even_sizes_from_4_to_20_exist() {
    let sides: Vec<usize> = (0..300).filter(|&side| Size::new(side).is_ok()).collect();
    assert_eq!(sides, [4, 6, 8, 10, 12, 14, 16, 18, 20]);
    assert_eq!("8x8".parse(), Ok(Size::STANDARD));
    assert!("8x10".parse::<Size>().is_err());
}

#[test]
fn the_byte_board_routines_refuse_what_is_off_the_board() {
    let mut board = [EMPTY; 16];
    (board[1], board[2]) = (WHITE, BLACK);
    assert_eq!(check_move(&board, 4, 0, 0, BLACK), 1);
    assert_eq!(check_move(&board, 4, 0, 4, BLACK), 0);
    assert_eq!(check_move(&board, 4, 0, 0, b'?'), 0);
    assert_eq!(check_move(&board, 6, 0, 0, BLACK), 0);
    assert_eq!(check_move(&board, usize::MAX, 0, 0, BLACK), 0);
    assert_eq!(flip_pieces(&mut board, 4, 0, 0), 0);
    assert_eq!(flip_pieces(&mut board, 4, usize::MAX, 0), 0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_symmetry_takes_each_disc_to_the_image_of_its_square(position in positions()) {
        let size = position.size();
        for symmetry in Symmetry::ALL {
            let image = position.transformed(symmetry);
            prop_assert!(size.squares().all(|at| image.disc(symmetry.apply(size, at).unwrap()) == position.disc(at)));
        }
    }

    #[test]
    fn the_canonical_form_is_the_image_whose_text_sorts_first(position in positions()) {
        let images = Symmetry::ALL.map(|symmetry| position.transformed(symmetry));
        prop_assert_eq!(Some(position.canonical()), images.into_iter().min_by_key(Position::to_string));
    }

    #[test]
    fn bitboards_hold_each_square_at_its_index(position in positions()) {
        let size = position.size();
        let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).bitboard());
        for (index, square) in size.squares().enumerate() {
            prop_assert_eq!((size.index(square), size.square(index)), (Some(index), Some(square)));
            prop_assert_eq!(black[index / 64] >> (index % 64) & 1 == 1, position.disc(square) == Some(Color::Black));
        }
        prop_assert_eq!(Position::from_bitboards(size, position.turn(), &black, &white), Some(position));
        prop_assert_eq!(Position::from_bitboards(size, position.turn(), &[u64::MAX; 7], &[]), None);
        prop_assert_eq!(Position::from_bitboards(size, position.turn(), &[1], &[1]), None);
    }

    #[test]
    fn keys_tell_positions_apart(position in positions()) {
        let passed = position.with_turn(position.turn().opponent());
        let children = position.legal_moves().map(|square| position.play(square.into()).unwrap());
        let all: Vec<_> = children.chain([position, passed]).collect();
        let keys: std::collections::HashSet<_> = all.iter().map(Position::key).collect();
        prop_assert_eq!(keys.len(), all.len());
    }
}

/// Users may have stored keys.
#[test]
fn the_key_of_the_start_never_changes() {
    assert_eq!(Position::start(Size::STANDARD).key(), 0x1766_31d2_6cb9_0fcb);
}
