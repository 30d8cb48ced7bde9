//! Chapters that are saved, shared between tabs, moved and exported.

use outflank_library::{Draft, Library, Revision};

use crate::record;

fn save(library: &Library, text: &str, base: Option<&Revision>) -> Revision {
    let draft = Draft {
        record: &record(text),
        at: 1,
        settings: None,
        base: base.cloned(),
        study: "Mine",
        name: "Tiger",
    };
    library.save_chapter(&draft).unwrap()
}

fn listing(library: &Library) -> Vec<String> {
    let chapters = library.chapters("Mine").unwrap();
    chapters
        .iter()
        .map(|one| format!("{}: {}", one.revision.name, one.record.game.transcript()))
        .collect()
}

#[test]
fn two_tabs_cannot_overwrite_each_other() {
    let library = Library::in_memory();
    let shared = save(&library, "f5", None);
    let first = save(&library, "f5d6", Some(&shared));
    // A reply that was lost makes a tab send the same again.
    assert_eq!(save(&library, "f5d6", Some(&shared)), first);
    let second = save(&library, "f5f6", Some(&shared));
    save(&library, "f5f6e6", Some(&second));
    assert_eq!(listing(&library), ["Tiger: f5d6", "Tiger (copy): f5f6e6"]);
    library.delete_chapter(first.id).unwrap();
    save(&library, "f5d6c3", Some(&first));
    assert_eq!(listing(&library)[1], "Tiger (copy): f5d6c3");
}

#[test]
fn a_study_is_renamed_and_comes_back_from_its_export() {
    let library = Library::in_memory();
    let saved = save(&library, "1. f5 {a note} d6 (1... f6) *", None);
    let exported = library.chapter(saved.id).unwrap().exported();
    library.rename_study("Mine", "Old").unwrap();
    (0..2).for_each(|_| library.import_chapter("Mine", exported.clone()).unwrap());
    assert_eq!(listing(&library), ["Tiger: f5d6"]);
    assert_eq!(
        library.chapters("Mine").unwrap()[0].record,
        library.chapter(saved.id).unwrap().record
    );
    assert!(library.rename_study("Old", "Mine").unwrap_err().to_string().contains("already"));
    assert!(library.move_chapter(saved.id, " ", None).is_err());
}
