//! A dossier on a player whose habits are known.

use outflank_board::{Color, Size};
use outflank_book::Book;
use outflank_engine::{Engine, Monitor, Settings};
use outflank_library::{Filter, Library};

use crate::{add_all, record};

#[test]
fn a_dossier_finds_the_change_and_the_bad_habit_in_any_orientation() {
    let game = |year, moves| {
        record(&format!("[White \"<b>Eva</b>\"][Date \"{year}\"][Result \"1-0\"]\n{moves}"))
    };
    // She has given up the Perpendicular for the Parallel, which c4c5 is too.
    let mut games = vec![game(2019, "f5d6c3d3"); 6];
    games.extend([
        game(2024, "f5f4e3f6"),
        game(2024, "f5f4e3f6"),
        game(2024, "c4c5d6c3"),
        game(2024, "f5f4e3d6"),
    ]);
    games.push(record("[White \"<b>Eva</b>\"][Event \"Zurich (XOT)\"]\nf5f6e6f4"));
    let library = Library::in_memory();
    add_all(&library, &games);
    let (mut engine, monitor) = (Engine::new(Settings::default()).unwrap(), Monitor::new());
    let of = |color| Filter { player: Some("eva".into()), color: Some(color), ..Filter::default() };
    for book in [Book::built_in(Size::STANDARD), &Book::empty(Size::STANDARD)] {
        let dossier = library.dossier(&of(Color::White), book, &mut engine, &monitor).unwrap();
        assert_eq!(dossier.summary(), "10 games from 2019 to 2024: 0 won, 0 drawn, 10 lost (0%).");
        let [weak, changes, _, tree] = dossier.sections();
        assert!(weak.items[0].text.starts_with("Plays f4 at move 2 in 4 of 10 games"), "{weak:?}");
        assert!(
            dossier.weak_lines[0].loss > 3.0 && dossier.weak_lines[0].reply[0].to_string() == "e3"
        );
        assert_eq!(changes.items[0].text, "f4 has gone from 0% to 100%. The usual move was d6.");
        let rows: Vec<_> =
            tree.items.iter().map(|item| (item.indent, item.moves.concat())).collect();
        assert_eq!(rows, [(0, "f5".into()), (1, "f5d6c3d3".into()), (1, "f5f4e3f6".to_owned())]);
        assert!(dossier.to_html().contains("<h1>&lt;b&gt;Eva&lt;/b&gt; with White"));
    }
    let none =
        library.dossier(&of(Color::Black), Book::built_in(Size::STANDARD), &mut engine, &monitor);
    assert!(none.unwrap_err().to_string().contains("no such game"));
}
