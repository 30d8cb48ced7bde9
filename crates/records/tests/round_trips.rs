//! Whatever is written is read back, on every size, unless the format says that it was left out.

use std::time::Duration;

use outflank_board::{Color, Game, Move, Position, Size};
use outflank_records::{Ending, Format, Note, Outcome, Reader, Record};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// From the standard start or any other, finished or not. It never ends in a pass.
fn game(size: Size) -> impl Strategy<Value = Game> {
    let colors = || select(vec![Color::Black, Color::White]);
    let custom = weighted(0.5, (vec(weighted(0.4, colors()), size.area()), colors()));
    (custom, vec(any::<Index>(), 0..2 * size.area())).prop_map(move |(custom, picks)| {
        let mut game = Game::new(custom.map_or(Position::start(size), |(discs, turn)| {
            Position::from_fn(size, turn, |at| discs[at.row() * size.side() + at.column()])
        }));
        for pick in picks {
            let position = game.position().play(Move::Pass).unwrap_or(*game.position());
            let legal: Vec<_> = position.legal_moves().collect();
            if !legal.is_empty() {
                game.place(*pick.get(&legal)).unwrap();
            }
        }
        game
    })
}

/// Text with the marks that mean something in one format or another.
fn text() -> impl Strategy<Value = Option<String>> {
    let parts =
        ["a", "é", "山", "\"", "\\", "]", "[", "(;GM", ";)", "{", "}", "%", "x y", "f5", "］", "”"];
    weighted(
        0.5,
        vec(select(parts.to_vec()), 0..4).prop_map(|parts| format!("é{}", parts.concat())),
    )
}

fn record(size: Size) -> impl Strategy<Value = Record> {
    let endings = vec![Ending::Resignation, Ending::Time, Ending::Forfeit, Ending::Agreement];
    let outcome = weighted(0.3, (-16..=16, weighted(0.5, select(endings))));
    let note = (any::<Index>(), weighted(0.3, -999..999), weighted(0.3, 0..99_999u64), text());
    let facts = (outcome, weighted(0.2, -9..9), weighted(0.2, any::<Index>()), weighted(0.3, note));
    (game(size), vec(text(), 6), facts).prop_map(|(game, texts, (outcome, komi, given, note))| {
        let mut record = Record::new(game);
        let (details, moves) = (&mut record.details, record.game.moves());
        [details.black, details.white, details.event, details.site, details.date, details.round] =
            texts.try_into().unwrap();
        details.komi = komi.map(|komi: i32| format!("{komi}.5"));
        let placed = moves.iter().filter_map(|played| played.square()).count();
        details.given_moves = given.map_or(0, |given| given.index(placed + 1));
        if let Some((margin, ending)) = outcome.filter(|_| !record.game.position().is_over()) {
            details.outcome.insert(Outcome::by(margin)).ending = ending;
        }
        if let Some((at, hundredths, time, comment)) = note.filter(|_| !moves.is_empty()) {
            let mut note = Note::default();
            (note.hundredths, note.time, note.comment) =
                (hundredths, time.map(Duration::from_millis), comment);
            record.notes.extend((note != Note::default()).then(|| (at.index(moves.len()), note)));
        }
        record
    })
}

fn check(record: &Record, format: Format) -> Result<(), TestCaseError> {
    let (text, lost) = (format.write(record), format.omissions(record));
    let size =
        if lost.contains(&"board sizes") { record.game.start().size() } else { Size::STANDARD };
    let twice: Result<Vec<_>, _> = Reader::new(text.repeat(2).as_bytes(), size).collect();
    let twice = twice.map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
    prop_assert_eq!(twice.len(), 2, "{}", text);
    for mut again in twice {
        prop_assert_eq!(&again.game, &record.game, "{}", text);
        if format == Format::Ggf && record.details.site.is_none() {
            again.details.event = again.details.site.take();
        }
        if lost.is_empty() {
            prop_assert_eq!(
                (&again.details, &again.notes),
                (&record.details, &record.notes),
                "{}",
                text
            );
        }
        if !lost.iter().any(|what| what.ends_with("names")) {
            prop_assert_eq!(&again.details.black, &record.details.black, "{}", text);
            prop_assert_eq!(&again.details.white, &record.details.white, "{}", text);
            prop_assert!(format == Format::Transcript || again.details.date == record.details.date);
        }
    }
    Ok(())
}

#[test]
fn every_format_on_every_size() {
    for size in Size::all() {
        let config = Config { cases: 64, failure_persistence: None, ..Config::default() };
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[size.side() as u8; 32]);
        let formats = [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf];
        let all = |record| formats.into_iter().try_for_each(|format| check(&record, format));
        TestRunner::new_with_rng(config, random).run(&record(size), all).unwrap();
    }
}
