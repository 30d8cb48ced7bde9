//! Reading for tests.

use outflank_board::Size;
use outflank_records::{Reader, Record};

pub fn items(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    let reader = Reader::new(bytes.as_ref(), Size::STANDARD);
    reader.map(|item| item.map_err(|error| error.to_string())).collect()
}

/// Each game's transcript, or its error.
pub fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    items(bytes).into_iter().map(|item| item.map_or_else(|e| e, |r| r.game.transcript())).collect()
}

#[track_caller]
pub fn only(bytes: impl AsRef<[u8]>) -> Record {
    let mut items = items(&bytes);
    assert!(
        matches!(items[..], [Ok(_)]),
        "{}\n{:?}",
        String::from_utf8_lossy(bytes.as_ref()),
        outline(&bytes)
    );
    items.remove(0).unwrap()
}
