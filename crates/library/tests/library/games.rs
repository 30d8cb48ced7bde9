//! Importing, searching, exploring and removing games.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};

use outflank_board::{Color, Game, Move, Position, Size, Symmetry};
use outflank_book::Book;
use outflank_library::{Filter, GameResult, Library, Query, Tally};
use outflank_records::Record;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{add_all, import, random_games, record};

fn same(one: &Position, other: &Position) -> bool {
    let passed = |position: &Position| position.play(Move::Pass).unwrap_or(*position);
    Symmetry::ALL.into_iter().any(|symmetry| passed(one).transformed(symmetry) == passed(other))
}

/// The games that reach `position`, and the results by the position that their next move leads to.
fn plain_scan(records: &[&Record], position: &Position) -> (usize, BTreeMap<String, Tally>) {
    let (mut games, mut moves) = (0, BTreeMap::<_, Tally>::new());
    for record in records {
        let mut placements = record.game.history().filter(|(_, played)| *played != Move::Pass);
        let found = placements.find(|(before, _)| same(before, position));
        games += usize::from(found.is_some() || same(record.game.position(), position));
        if let Some((before, played)) = found {
            let tally =
                moves.entry(before.play(played).unwrap().canonical().to_string()).or_default();
            tally.games += 1;
            match record.outcome().map(|outcome| outcome.winner) {
                Some(Some(winner)) if winner == before.turn() => tally.wins += 1,
                Some(Some(_)) => tally.losses += 1,
                Some(None) => tally.draws += 1,
                None => {}
            }
        }
    }
    (games, moves)
}

#[test]
fn the_explorer_agrees_with_a_plain_scan_through_batches_filters_and_removals() {
    for (side, count) in [(4, 300), (6, 120), (8, 120), (20, 6)] {
        let (size, library) = (Size::new(side).unwrap(), Library::in_memory());
        let records = random_games(size, count, side as u64);
        assert_eq!(add_all(&library, &records[..count / 2]), count / 2);
        assert_eq!(add_all(&library, &records), count - count / 2);
        (1..=count as i64).step_by(5).for_each(|id| library.remove(id).unwrap());
        let kept: Vec<_> =
            records.iter().enumerate().filter(|(at, _)| at % 5 != 0).map(|(_, one)| one).collect();

        let player = Some("eva, SUEDE".to_owned());
        let filtered = Filter { player, color: Some(Color::White), since: Some(2020), until: None };
        let passes = |one: &&Record| {
            one.details.white.as_deref() == Some("Suède Éva")
                && one.details.date.as_deref() >= Some("2020")
        };
        let passing: Vec<_> = kept.iter().copied().filter(passes).collect();
        let asked = records[..4].iter().flat_map(|one| {
            let positions = one.game.history().map(|(position, _)| position);
            positions.take(14).chain([one.game.position()])
        });
        for (position, symmetry) in asked.zip(Symmetry::ALL.into_iter().cycle()) {
            for (filter, records) in [(&Filter::default(), &kept), (&filtered, &passing)] {
                let game = Game::new(position.transformed(symmetry));
                let found = library.explore(&game, filter, &Book::empty(size)).unwrap();
                let after = |square| {
                    found.position.play(Move::Place(square)).unwrap().canonical().to_string()
                };
                let moves = found.moves.iter().map(|one| (after(one.square), one.tally)).collect();
                assert_eq!((found.games, moves), plain_scan(records, position), "{position}");
                assert_eq!(found.latest.len(), found.games.min(12));
            }
        }
    }
}

#[test]
fn a_position_counts_both_move_orders_and_a_move_only_its_own_games() {
    let library = Library::in_memory();
    add_all(&library, &["f5d6c3d3c4f4", "f5d6c4d3c3b3", "f5d6c5"].map(record));
    let explore = |moves| {
        library
            .explore(&record(moves).game, &Filter::default(), Book::built_in(Size::STANDARD))
            .unwrap()
    };
    let tiger = explore("f5d6c3d3c4");
    assert_eq!((tiger.games, tiger.opening, tiger.moves.len()), (2, Some("Tiger"), 2));
    assert!(explore("f5d6").moves.iter().all(|one| one.tally.games == 1 && one.book.is_some()));
    assert_eq!(explore("f5").unplayed.len(), 2);
}

#[test]
fn a_search_takes_names_in_any_order_case_and_accents() {
    let (library, records) = (Library::in_memory(), random_games(Size::STANDARD, 60, 1));
    add_all(&library, &records);
    library
        .add(&record("[Event \"Championnat de Suède\"][Date \"3 May 1999\"]\nc4e3f6e6f5c5"))
        .unwrap();
    let count = |query: Query| library.search(&query).unwrap().len();
    let of = |name: &str, result| Query {
        filter: Filter { player: Some(name.into()), ..Filter::default() },
        result,
        ..Query::default()
    };
    let side = |one: &Record, name| {
        [Color::Black, Color::White].into_iter().find(|&side| one.details.name(side) == Some(name))
    };
    for (name, asked) in [("Tastet Marc", "marc TASTET"), (crate::PLAYERS[3], crate::PLAYERS[3])] {
        let own: Vec<_> = records.iter().filter_map(|one| Some((one, side(one, name)?))).collect();
        let won = own
            .iter()
            .filter(|(one, side)| one.outcome().is_some_and(|it| it.winner == Some(*side)));
        assert_eq!(
            [None, Some(GameResult::Win)].map(|result| count(of(asked, result))),
            [own.len(), won.count()]
        );
    }
    assert_eq!(count(of("Tast", None)), 0);
    assert!(
        library.player("tastet").unwrap_err().to_string().ends_with("Tastet Marc; Tastet Serge")
    );
    let (event, opening) = (Some("suede champ".to_owned()), Some("TIGER".to_owned()));
    assert_eq!(count(Query { event, opening, ..Query::default() }), 1);
    assert_eq!(
        count(Query {
            filter: Filter { until: Some(2000), ..Filter::default() },
            ..Query::default()
        }),
        1
    );
}

#[test]
fn a_game_comes_back_whole() {
    let library = Library::in_memory();
    for text in [
        "[Black \"Ada\"][Event \"Open\"][Date \"2024\"]\nf5d6c3",
        "[Site \"Oslo\"][Round \"3\"][Result \"0-1\"]\n1. f5 {note} d6 (1... f6 $1) *",
        "(;GM[Othello]PB[a]PW[b]TY[8]BO[8 ---------------------------O*------*O--------------------------- *]B[F5/1.5/0.25];)",
        "----XXX--XX--OX- O;d4",
        "(;GM[2]SZ[10];B[g6])",
    ] {
        let (id, is_new) = library.add(&record(text)).unwrap();
        assert!(is_new && library.add(&record(text)).unwrap() == (id, false));
        assert_eq!(library.game(id).unwrap(), record(text), "{text}");
    }
}

#[test]
fn folders_and_archives_are_imported_once_with_their_faults_named() {
    let zipped = |files: &[(&str, &[u8])]| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            archive.start_file(*name, SimpleFileOptions::default()).unwrap();
            archive.write_all(bytes).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    let header = |games, names| [20, 26, 1, 2, games, 0, 0, 0, names, 0, 0xea, 7, 0, 0, 24, 0];
    let wthor = [&header(1, 0)[..], &[0, 0, 1, 0, 0, 0, 32, 32, 56, 64], &[0; 58]].concat();
    let players = [&header(0, 2)[..], &[0; 20], b"Su\xe8de Eva", &[0; 11]].concat();
    let inner = zipped(&[("WTH_2026.WTB", &wthor)]);
    let too_deep = zipped(&[("c.zip", &inner)]);
    let outer = zipped(&[
        ("a/year.ZIP", &inner),
        ("WTHOR.JOU", &players),
        ("__MACOSX/._x.pgn", b"\0"),
        ("b.zip", &too_deep),
    ]);
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("club")).unwrap();
    let files: [(_, &[u8]); 4] = [
        ("all.zip", &outer),
        ("club/games.txt", b"f5f6\nf5f6\nf5a1\n"),
        ("README.txt", b"Our games.\n"),
        ("cut.zip", &outer[..50]),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());

    let library = Library::in_memory();
    let (totals, messages) = import(&library, |import| import.path(folder.path()).unwrap());
    assert_eq!((totals.games, totals.added, totals.faults), (3, 3, 3), "{messages:?}");
    let expected = [
        "README.txt: skipped",
        "b.zip/c.zip: archives may be nested 2 deep",
        "games.txt: game 3, line 3: move 2",
        "cut.zip: ",
    ];
    assert!(
        messages.len() == 4
            && messages.iter().zip(expected).all(|(text, part)| text.contains(part)),
        "{messages:?}"
    );
    assert_eq!(library.player("suede").unwrap(), "Suède Eva");
    assert_eq!(import(&library, |import| import.path(folder.path()).unwrap()).0.added, 0);
}
