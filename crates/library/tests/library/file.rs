//! Files that are foreign, damaged, newer or shared.

use std::{fs, thread};

use outflank_board::{Game, Position, Size};
use outflank_book::Book;
use outflank_library::{Filter, Library};
use rusqlite::Connection;

use crate::{add_all, random_games};

#[test]
fn a_foreign_damaged_or_newer_file_is_refused_by_name_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    add_all(&Library::open(&path("sound")).unwrap(), &random_games(Size::STANDARD, 200, 1));
    let mut bytes = fs::read(path("sound")).unwrap();
    fs::write(path("newer"), &bytes).unwrap();
    Connection::open(path("newer")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    Connection::open(path("foreign")).unwrap().execute_batch("CREATE TABLE games (x)").unwrap();
    fs::write(path("text"), "f5d6\n".repeat(999)).unwrap();
    fs::write(path("tiny"), "x").unwrap();
    fs::write(path("cut"), &bytes[..bytes.len() / 2]).unwrap();
    bytes[30 * 4096..40 * 4096].fill(0xee);
    fs::write(path("spoilt"), &bytes).unwrap();
    let (foreign, damaged) = ("not an Outflank library", "the library is damaged");
    for (name, cause) in [
        ("newer", "the library has version 99"),
        ("foreign", foreign),
        ("text", foreign),
        ("tiny", foreign),
        ("cut", damaged),
        ("spoilt", damaged),
    ] {
        let before = fs::read(path(name)).unwrap();
        let error =
            Library::open(&path(name)).and_then(|library| library.check()).unwrap_err().to_string();
        assert!(error.contains(&format!("{name}: {cause}")), "{error}");
        assert!(fs::read(path(name)).unwrap() == before, "{name}");
    }
}

#[test]
fn connections_that_make_and_fill_one_library_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, records) =
        (&folder.path().join("new/library"), &random_games(Size::STANDARD, 80, 2));
    let whole: Vec<_> = records.iter().filter(|one| one.game.position().is_over()).collect();
    thread::scope(|scope| {
        for writer in 0..4 {
            // Each game is added by two of them.
            let own = whole.iter().skip(writer % 2).step_by(2);
            scope.spawn(move || {
                let library = Library::open(path).unwrap();
                own.for_each(|record| _ = library.add(record).unwrap());
            });
        }
    });
    let (library, start) =
        (Library::open(path).unwrap(), Game::new(Position::start(Size::STANDARD)));
    let explored =
        library.explore(&start, &Filter::default(), &Book::empty(Size::STANDARD)).unwrap();
    assert_eq!((library.game_count().unwrap(), explored.games), (whole.len(), whole.len()));
}
