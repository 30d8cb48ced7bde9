//! Books through the front door: growth, look-up and files.

use outflank_board::{Game, Move, Position, Size, Symmetry};
use outflank_book::{Book, BookError, BookMove, Builder, Growth, even_openings, value_moves};
use outflank_engine::{Engine, Limits, Monitor, Settings};

/// White must pass near the end.
const WITH_A_PASS: &str = "d3c3b3b2f5a3a1c1e3";
const TO_A_PASS: &str = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8\
    b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8";

fn engine() -> Engine {
    let mut settings = Settings::default();
    settings.hash_megabytes = 4;
    Engine::new(settings).unwrap()
}

fn game(transcript: &str) -> Game {
    Game::from_transcript(Position::start(Size::STANDARD), transcript).unwrap()
}

fn grown(book: Book, depth: u32, positions: usize, lines: &[&str]) -> Book {
    let lines = lines.iter().map(|line| game(line)).collect();
    grown_to(book, &Growth { depth, positions, moves: usize::MAX, lines, deepen: None })
}

fn grown_to(mut book: Book, growth: &Growth) -> Book {
    let (depth, mut engine) = (growth.depth, engine());
    loop {
        let (round, mut searched) = (growth.round(&book), Builder::new(book.size()));
        if round.is_empty() {
            return book;
        }
        for position in round {
            let moves = value_moves(&mut engine, &position, depth, &Monitor::new()).unwrap();
            searched.add(&position, &moves);
        }
        book = book.merged(&searched.finish());
    }
}

fn standard(positions: usize, lines: &[&str]) -> Book {
    grown(Book::empty(Size::STANDARD), 2, positions, lines)
}

/// The slow twin of the backing up: follows every move for as long as the book goes on.
fn negamax(book: &Book, position: &Position) -> Option<f32> {
    let value = |one: BookMove| {
        negamax(book, &position.play(one.played).unwrap()).map_or(one.value, |reply| -reply)
    };
    book.moves(position).into_iter().map(value).reduce(f32::max)
}

#[test]
fn values_are_those_of_negamax_on_every_board_and_in_every_orientation() {
    for size in Size::all() {
        let book = grown(Book::empty(size), 1, 60, &[]);
        assert_eq!((book.len(), Book::read(book.bytes()).unwrap()), (60, book.clone()));
        for position in book.positions() {
            let moves = book.moves(&position);
            assert_eq!(moves.len(), position.legal_moves().len());
            assert_eq!(Some(moves[0].value), negamax(&book, &position), "{position}");
            for symmetry in Symmetry::ALL {
                let images = book.moves(&position.transformed(symmetry));
                for one in &moves {
                    let played = symmetry.apply(size, one.played.square().unwrap()).unwrap().into();
                    let image = images.iter().find(|image| image.played == played).unwrap();
                    assert_eq!(image.value, one.value, "{position} {symmetry:?}");
                }
            }
        }
    }
}

#[test]
fn whole_discs_are_stored_exactly_and_of_two_values_the_deeper() {
    for size in Size::all() {
        let (start, area) = (Position::start(size), size.area() as i32);
        let position = start.play(start.legal_moves().next().unwrap().into()).unwrap();
        let squares: Vec<Move> = position.legal_moves().map(Move::from).collect();
        for (discs, depth) in (-area..=area).zip((1..=60).cycle()) {
            let deep = BookMove { played: squares[2], value: discs as f32, depth };
            let other = BookMove { played: squares[0], value: -area as f32, depth: 0 };
            let mut builder = Builder::new(size);
            builder.add(&position, &[BookMove { value: 1.0, depth: depth - 1, ..deep }]);
            builder.add(&position, &[deep]);
            builder.add(&position, &[other, BookMove { value: 2.0, depth: 0, ..deep }]);
            let moves = builder.finish().moves(&position);
            assert!(
                moves.len() == 2 && moves.contains(&deep) && moves.contains(&other),
                "{moves:?}"
            );
        }
    }
}

#[test]
fn a_small_board_is_grown_to_its_end_and_then_has_the_true_score() {
    let book = grown(Book::empty(Size::MIN), 1, 1_000_000, &[]);
    assert_eq!(book.moves(&Position::start(Size::MIN))[0].value, -10.0);
}

#[test]
fn a_limit_on_moves_leaves_every_position_up_to_it() {
    let growth = Growth { depth: 1, positions: 1000, moves: 4, lines: Vec::new(), deepen: None };
    // The positions after 0 to 4 moves, with mirror images counted once.
    assert_eq!(grown_to(Book::empty(Size::STANDARD), &growth).len(), 1 + 1 + 3 + 14 + 60);
}

#[test]
fn a_line_is_backed_up_through_its_pass() {
    let (book, games) =
        (standard(0, &[WITH_A_PASS, TO_A_PASS]), [WITH_A_PASS, TO_A_PASS].map(game));
    assert!(games[0].moves().contains(&Move::Pass) && games[1].position().must_pass());
    for (position, played) in games.iter().flat_map(Game::history) {
        let own = book.moves(position).into_iter().find(|one| one.played == played).unwrap();
        let next = position.play(played).unwrap();
        let reply =
            book.moves(&next).first().map_or(next.margin(next.turn()) as f32, |it| it.value);
        assert_eq!(own.value, -reply, "{position}");
    }
}

#[test]
fn a_line_is_deepened_and_grown_from() {
    let (shallow, end) = (standard(0, &["f5f4"]), *game("f5f4").position());
    let deep = grown(shallow.clone(), 8, 0, &["f5f4"]);
    assert_eq!((shallow.moves(&end)[0].depth, deep.moves(&end)[0].depth, deep.len()), (2, 8, 3));
    let wider = grown(deep, 8, 20, &["f5f4"]);
    assert!(wider.moves(&end)[0].depth > 8 && wider.moves(game("f5d6").position()).is_empty());
}

/// The least depth with which a line that gives away at most `spare` discs leaves the book.
fn shallowest_end(book: &Book, position: &Position, spare: f32) -> u32 {
    let moves = book.moves(position);
    let depths = moves.iter().filter_map(|one| {
        let spare = Some(spare - (moves[0].value - one.value)).filter(|&spare| spare >= 0.0)?;
        let next = position.play(one.played).unwrap();
        let is_end = book.moves(&next).is_empty();
        Some(if is_end { one.depth } else { shallowest_end(book, &next, spare) })
    });
    depths.min().unwrap()
}

#[test]
fn deepening_searches_the_ends_of_the_main_lines_and_adds_no_position() {
    let (shallow, start) = (standard(150, &[]), Position::start(Size::STANDARD));
    for most in [0.0, 1.5] {
        let (lines, deepen) = (Vec::new(), Some(most));
        let growth = Growth { depth: 9, positions: 0, moves: usize::MAX, lines, deepen };
        let deep = grown_to(shallow.clone(), &growth);
        assert!(shallowest_end(&shallow, &start, most) <= 2);
        assert!(shallowest_end(&deep, &start, most) >= 5);
        assert!(shallowest_end(&deep, &start, 10.0) <= 2, "side lines are left alone");
        assert_eq!(deep.len(), shallow.len());
    }
}

#[test]
fn the_choice_varies_with_the_seed_among_good_moves() {
    let (book, position) = (Book::built_in(Size::STANDARD), *game("f5d6").position());
    let chosen: Vec<_> = (0..200).map(|seed| book.choose(&position, seed).unwrap()).collect();
    assert!(chosen.iter().all(|one| one.value > book.moves(&position)[0].value - 1.0));
    assert_eq!(book.choose(&position, 7), Some(chosen[7]));
    let start = Position::start(Size::STANDARD);
    assert!((1..20).any(|seed| book.choose(&start, seed) != book.choose(&start, 0)));
}

#[test]
fn the_built_in_books_are_sound_and_know_the_theory() {
    for size in Size::all() {
        let book = Book::built_in(size);
        assert_eq!(&Book::read(book.bytes()).unwrap(), book);
        assert_eq!(book.moves(&Position::start(size)).is_empty(), !(6..=10).contains(&size.side()));
    }
    let replies = Book::built_in(Size::STANDARD).moves(game("f5").position());
    // The game is a proved draw. Scores are even, so the second reply may lose the least there is.
    assert!(replies[0].value.abs() < 1.0 && replies[1].value >= -2.0, "{replies:?}");
    assert!(replies[2].played.to_string() == "f4" && replies[2].value < -3.0, "{replies:?}");
    assert!(Book::built_in(Size::STANDARD).moves(&Position::start(Size::MAX)).is_empty());
}

#[test]
fn a_book_written_for_edax_reads_back_with_its_best_moves() {
    let book = standard(120, &["f5", WITH_A_PASS]);
    let back = Book::read(&book.to_edax().unwrap()[..]).unwrap();
    assert_eq!(back.len(), book.len());
    for position in book.positions() {
        let (ours, theirs) = (book.moves(&position), back.moves(&position));
        assert_eq!(theirs[0].value, ours[0].value.round());
        for one in theirs {
            assert!(
                ours.iter().any(|our| (our.played, our.value.round()) == (one.played, one.value))
            );
        }
    }
    assert!(matches!(Book::empty(Size::MIN).to_edax(), Err(BookError::NotStandard(_))));
}

/// A position with its value, and maybe a leaf.
type Entry<'a> = (&'a Position, i8, Option<(&'a str, i8)>);

fn egbk3(entries: &[Entry]) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &(entries.len() as u32).to_le_bytes()].concat();
    for &(position, value, leaf) in entries {
        for color in [position.turn(), position.turn().opponent()] {
            bytes.extend(position.discs(color).bitboard()[0].reverse_bits().to_le_bytes());
        }
        let index = |name: &str| 63 - Size::STANDARD.index(name.parse().unwrap()).unwrap() as u8;
        let (square, leaf_value) = leaf.map_or((125, -126), |(name, value)| (index(name), value));
        bytes.extend([value as u8, 21, 1, 0, 0, 0, leaf_value as u8, square, 17]);
    }
    bytes
}

#[test]
fn egaroucids_moves_come_from_their_positions_and_its_leaf() {
    let [f5, d6, f6] = ["f5", "f5d6", "c4c3"].map(|line| *game(line).position());
    let passing = game(WITH_A_PASS);
    let history: Vec<_> = passing.history().collect();
    let pass = history.iter().position(|&(_, played)| played == Move::Pass).unwrap();
    let (before, after) = (history[pass - 1], history[pass + 1].0);
    let file = egbk3(&[
        (&f5, 0, Some(("f4", -6))),
        (&d6, 0, None),
        (&f6, 1, None),
        (before.0, 9, None),
        (after, 9, None),
    ]);
    let book = Book::read(&file[..]).unwrap();
    let shown = |one: BookMove| format!("{} {} {}", one.played, one.value, one.depth);
    let moves: Vec<_> = book.moves(&f5).into_iter().map(shown).collect();
    assert_eq!(moves, ["d6 0 22", "f6 -1 22", "f4 -6 17"]);
    assert_eq!(book.moves(before.0), [BookMove { played: before.1, value: 9.0, depth: 22 }]);
}

#[test]
fn a_file_that_is_cut_changed_or_foreign_is_refused() {
    let (book, f5) = (standard(12, &[]), *game("f5").position());
    let theirs = [book.to_edax().unwrap(), egbk3(&[(&f5, 0, Some(("f4", -6)))])];
    for file in theirs.iter().map(Vec::as_slice).chain([book.bytes()]) {
        assert!((0..file.len()).all(|length| Book::read(&file[..length]).is_err()));
        assert!(Book::read(&[file, &[0]].concat()[..]).is_err());
        for at in 0..file.len() {
            let mut changed = file.to_vec();
            changed[at] ^= 0x90;
            // Only our own format has a checksum. The others may read, and must then be playable.
            if let Ok(read) = Book::read(&changed[..]) {
                assert_ne!(file, book.bytes());
                assert!(read.positions().all(|one| one.play(read.moves(&one)[0].played).is_ok()));
            }
        }
    }
    let illegal = Book::read(&egbk3(&[(&f5, 0, Some(("a1", -6)))])[..]).unwrap_err();
    assert_eq!(illegal.to_string(), "the book is damaged: position 1 has an illegal move");
    assert!(matches!(Book::read(std::io::repeat(0)), Err(BookError::Foreign)));
    let huge = Book::read(&b"DICUORAGE\x03\xff\xff\xff\xff"[..]);
    assert!(matches!(huge, Err(BookError::TooLarge(_))));
}

#[test]
fn openings_are_even_and_distinct_on_every_board() {
    let (mut maker, mut judge, monitor) = (engine(), engine(), Monitor::new());
    let mut limits = Limits::default();
    limits.depth = Some(6);
    for size in Size::all() {
        let games: Vec<_> = even_openings(&mut maker, size, 1, &monitor).take(2).collect();
        assert_ne!(games[0].position().canonical(), games[1].position().canonical());
        for game in games {
            let value = judge.choose(game.position(), limits, &monitor).unwrap().value;
            assert!(
                game.moves().len() == size.side() && value.abs() < size.side() as f32,
                "{size}"
            );
        }
    }
    assert!(even_openings(&mut maker, Size::MIN, 1, &monitor).count() < 100);
}
