//! What must hold for any input at all.

use outflank_board::Size;
use outflank_records::{Format, Reader, Record, WthorNames};

/// Reads `opening` and then `rest`, which steers the reader to one parser.
pub fn read_after(opening: &[u8], rest: &[u8]) {
    read(&[opening, rest].concat(), WthorNames::default());
}

/// Reading ends without a panic, each error is one line, and what is read can be written.
pub fn read(bytes: &[u8], names: WthorNames) {
    let mut first = None;
    for (count, item) in Reader::new(bytes, Size::STANDARD).with_names(names).enumerate() {
        assert!(count <= bytes.len(), "more records than bytes");
        match item {
            Ok(record) => first = first.or(Some(record)),
            Err(error) => assert!(!error.to_string().contains('\n'), "{error}"),
        }
    }
    // One format for each input keeps the time in the parser under test.
    let formats = [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf];
    first.inspect(|record| survives(record, formats[bytes.len() % formats.len()]));
}

fn survives(record: &Record, format: Format) {
    let (text, game) = (format.write(record), &record.game);
    let again = Record::parse(&text, game.start().size());
    let again = again.unwrap_or_else(|error| panic!("{error}\n{text}")).game;
    assert_eq!(again.transcript(), game.transcript(), "{text}");
    // A transcript has no passes, so one that is a pass alone becomes the position after it.
    if format != Format::Transcript || !game.transcript().is_empty() {
        assert_eq!(again.start(), game.start(), "{text}");
    }
}

/// A tree that has been read comes back whole from both formats that can hold one.
pub fn tree_survives(bytes: &[u8]) {
    let nodes = |record: &Record| {
        let tree = record.tree();
        let of = |id| (tree[id].played, tree[id].children.len(), tree[id].note.clone());
        tree.walk().map(of).collect::<Vec<_>>()
    };
    let Some(Ok(record)) = Reader::new(bytes, Size::STANDARD).next() else { return };
    for format in [Format::Pgn, Format::Sgf] {
        let changes_notes = |what: &&str| {
            what.starts_with("move ")
                || what.starts_with("marks before")
                || what.starts_with("game information")
                || what.ends_with("comments")
        };
        let text = format.write(&record);
        let again =
            Record::parse(&text, Size::STANDARD).unwrap_or_else(|error| panic!("{error}\n{text}"));
        if !format.omissions(&record).iter().any(changes_notes) {
            assert_eq!(nodes(&again), nodes(&record), "{text}");
        }
    }
}
