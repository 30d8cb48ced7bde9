//! Variations, comments and marks.

mod support;

use outflank_board::{Move, Position, Size};
use outflank_records::{Format, GameTree, Note, Record};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use support::{only, outline};

fn movetext(record: &Record) -> String {
    Format::Pgn.write(record).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn annotated_games_are_written_as_they_were_read() {
    for text in [
        "1. f5 {my note} d6 (1... f6 2. e6 f4) 2. c3 {Tiger next} d3 *",
        "1. f5 d6 (1... d6 2. c5) 2. c3 *",
        "1. f5 d6 ({also} 1... f6) *",
        "{Before all} 1. f5! $14 d6?! (1... f6?? (1... f4) 2. e6) 2. c3 {a, b; c} *",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- {forced} e3 (5... f6) *",
    ] {
        let expected = text.replace(" (1... f4) 2. e6)", " 2. e6) (1... f4)");
        for record in [only(text), only(format!("[Event \"x\"]\n{text}"))] {
            assert_eq!(movetext(&record), expected);
            assert_eq!(movetext(&only(Format::Sgf.write(&record))), expected);
        }
    }
}

#[test]
fn other_spellings_of_variations_and_comments() {
    let start = "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1";
    for (text, expected) in [
        (
            "1. f5 d6\n(1... f6 {two\nlines}\n2. e6)\n2. c3",
            "1. f5 d6 (1... f6 {two lines} 2. e6) 2. c3 *".into(),
        ),
        (
            "[Event \"x\"]\n1. f5 ; the usual\n{\"so\"} d6 (f6)",
            "1. f5 {the usual \"so\"} d6 (1... f6) *".into(),
        ),
        (
            "(;GM[2]C[root];C[first]B[f5]TE[1];C[more](;W[d6])(;W[f6]))",
            "{root} 1. f5! {first more} d6 (1... f6) *".into(),
        ),
        ("(;GM[2];B[f5];BM[2];W[d6])", "1. f5?? d6 *".into()),
        ("1. f5 {[%sgf BM 2]} d6", "1. f5?? d6 *".into()),
        (&format!("{start} e3 (5. -- f6)"), format!("{start} 5. -- e3 (5... f6) *")),
    ] {
        assert_eq!(movetext(&only(text)), expected);
    }
}

#[test]
fn what_is_dropped_is_named() {
    let record = only("(;GM[2];B[f5]BM[1]CR[d6](;W[d6])(;W[f6]C[or]))");
    let all = ["comments", "marks on moves", "other SGF properties", "variations"];
    assert_eq!([Format::Ggf, Format::Transcript].map(|format| format.omissions(&record)), [all; 2]);
    assert_eq!(
        Format::Pgn.omissions(&only("(;GM[2]NAG[14];B[f5])")),
        ["marks before the first move"]
    );
    for text in
        ["1. f5 d6 (1... f6 2. a1 e6) 2. c3", "(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];B[a1];W[e6]))"]
    {
        assert_eq!(movetext(&only(text)), "1. f5 d6 (1... f6) 2. c3 *");
        assert_eq!(Format::Pgn.omissions(&only(text)), ["variations from an illegal move on"]);
    }
    assert!(
        outline(format!("[Event \"x\"]\nf5 {}", "(d3)".repeat(200_001)))[0]
            .ends_with("limit of 200000 moves")
    );
}

#[test]
fn a_promoted_variation_does_not_rename_the_players() {
    let mut record = only("(;GM[2]PB[Ann];B[f5](;W[d6])(;W[f6]PB[Bob]KM[lots]CR[a1]))");
    assert_eq!(Format::Sgf.omissions(&record), [""; 0]);
    assert!(Format::Sgf.write(&record).contains("PB[Bob]"));
    let mut tree = record.tree();
    tree.promote(tree.walk().last().unwrap());
    record.set_tree(&tree);
    assert_eq!(Format::Sgf.omissions(&record), ["game information on moves"]);
    let text = Format::Sgf.write(&record);
    assert!(text.contains("W[f6]CR[a1]"), "{text}");
    assert_eq!(only(&text).details, record.details);
}

#[test]
fn a_tree_is_edited() {
    let mut record = only("1. f5 d6 ({or} 1... f6 2. e6) 2. c3");
    let mut tree = record.tree();
    let [_, _, d6, _, _, e6] = tree.walk().collect::<Vec<_>>()[..] else { panic!() };
    tree.promote(e6);
    record.set_tree(&tree);
    assert_eq!(movetext(&record), "1. f5 f6 {or} (1... d6 2. c3) 2. e6 *");
    tree.remove(d6);
    assert!(tree.place(e6, "a1".parse().unwrap()).is_err());
    assert_eq!(tree.walk().count(), 4);
}

/// Text with everything that means something in one format or the other.
fn text() -> impl Strategy<Value = String> {
    let parts = [
        "a",
        "山",
        " ",
        "  ",
        "\n",
        "\n\n",
        "\t",
        "\u{a0}",
        "\u{3000}",
        "\"",
        "\":",
        "\\",
        "]",
        "[",
        "(;GM[2]",
        ";",
        ")",
        "(",
        "{",
        "}",
        "｝",
        "%",
        "#",
        "&",
        "&#65;",
        "1. f5",
        "1-0",
        "[Event \"x\"]",
        "[%sgf CR a1]",
        "$1",
        "CA[Big5]",
    ];
    let text = vec(select(parts.to_vec()), 1..6).prop_map(|parts| parts.concat().trim().to_owned());
    text.prop_filter("a comment says something", |text| !text.is_empty())
}

fn note() -> impl Strategy<Value = Note> {
    let properties = vec((select(vec!["CR", "LB", "N"]).prop_map(String::from), text()), 0..3);
    (weighted(0.8, text()), weighted(0.5, text()), vec(0..9u8, 0..3), properties).prop_map(
        |parts| {
            let mut note = Note::default();
            (note.comment, note.starting_comment, note.glyphs, note.properties) = parts;
            note
        },
    )
}

/// The first line is a whole game, so that there are passes.
fn record(size: Size) -> impl Strategy<Value = Record> {
    let main = vec(any::<Index>(), 2 * size.area());
    let variations = vec((any::<Index>(), vec(any::<Index>(), 1..6)), 0..30);
    (main, variations, vec((any::<Index>(), note()), 0..30), note()).prop_map(
        move |(main, variations, notes, root)| {
            let mut tree = GameTree::new(Position::start(size));
            let mut ids = vec![GameTree::ROOT];
            for (from, picks) in [(main[0], main)].into_iter().chain(variations) {
                let mut id = *from.get(&ids);
                for pick in picks {
                    let legal: Vec<_> = tree[id].position.legal_moves().map(Move::Place).collect();
                    let played = if legal.is_empty() { Move::Pass } else { *pick.get(&legal) };
                    let Ok(next) = tree.add(id, played) else { break };
                    ids.push(next);
                    id = next;
                }
            }
            for (at, mut note) in notes {
                let id = *at.get(&ids[1..]);
                note.starting_comment.take_if(|_| !tree.starts_variation(id));
                *tree.note_mut(id) = note;
            }
            let first = tree.note_mut(GameTree::ROOT);
            (first.comment, first.properties) = (root.comment, root.properties);
            let mut record = Record::new(tree.game(GameTree::ROOT));
            record.set_tree(&tree);
            record
        },
    )
}

#[test]
fn random_trees_survive_pgn_and_sgf_on_every_size() {
    for size in Size::all() {
        let config = Config {
            cases: 40,
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[size.side() as u8; 32]);
        let survives = |record: Record| {
            for format in [Format::Pgn, Format::Sgf] {
                let text = format.write(&record);
                assert!(format.omissions(&record).is_empty());
                let again = only(&text);
                assert_eq!(format.write(&again), text);
                assert!(again == record, "{text}");
            }
            Ok(())
        };
        let result = TestRunner::new_with_rng(config, random).run(&record(size), survives);
        assert!(result.is_ok(), "on {size}");
    }
}
