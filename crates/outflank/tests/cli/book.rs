//! `outflank book`, and playing from a book.

use std::fs;

use serde_json::json;

use crate::scratch::Scratch;
use crate::{objects, output};

fn bytes(scratch: &Scratch, name: &str) -> Vec<u8> {
    fs::read(scratch.0.path().join(name)).unwrap()
}

#[test]
fn the_book_has_moves_best_first_and_none_outside_it() {
    let shown =
        objects(&output(&["book", "show", "-", "--json"], "f5\nf5f6f7g7\nd3c3b3b2f5a3a1c1\n"));
    let moves = shown[0]["moves"].as_array().unwrap();
    assert!(moves.is_sorted_by(|one, other| one["value"].as_f64() >= other["value"].as_f64()));
    assert_eq!((moves.len(), &moves[2]["move"], &shown[2]["moves"]), (3, &json!("f4"), &json!([])));
    assert!(output(&["book", "show", "f5"], "").starts_with("#1: White to move, in the book\n"));
}

#[test]
fn with_no_input_the_book_shows_the_start() {
    let shown = objects(&output(&["book", "show", "--size", "10", "--json"], ""));
    let empties = shown[0]["position"].as_str().unwrap().matches('-').count();
    assert_eq!((empties, shown[0]["moves"].as_array().unwrap().len()), (96, 4));
}

#[test]
fn jobs_and_shards_change_no_byte_of_a_grown_book() {
    let scratch = Scratch::new();
    let grow = |rest: &str| scratch.output(&format!("book grow --depth 4 --positions 40 {rest}"));
    assert_eq!(grow("whole --jobs 1"), "whole: 40 positions on 8x8\n");
    for _ in 0..3 {
        assert!(grow("parts --shard 1/2").starts_with("parts.part1: "));
        grow("parts --shard 2/2");
    }
    grow("parts --jobs 3");
    assert!(bytes(&scratch, "parts") == bytes(&scratch, "whole"));
    assert_eq!(fs::read_dir(scratch.0.path()).unwrap().count(), 2);
}

#[test]
fn deepening_gives_the_best_move_more_depth() {
    let scratch = Scratch::new();
    scratch.output("book grow mine --depth 2 --positions 40");
    let depth = || scratch.json("book show f5 --book mine")["moves"][0]["depth"].as_u64();
    let before = depth();
    assert_eq!(
        scratch.output("book grow mine --deepen 0.5 --depth 14"),
        "mine: 40 positions on 8x8\n"
    );
    assert!(depth() > before);
}

#[test]
fn a_copy_of_the_built_in_book_grows_along_a_line_and_is_played_from() {
    let (scratch, line) = (Scratch::new(), "d3c3b3b2f5a3a1c1");
    scratch.output("book convert -o mine.book");
    scratch.output(&format!("book grow mine.book --along {line} --depth 3"));
    assert!(scratch.json(&format!("book show {line} --book mine.book"))["moves"][0].is_object());
    assert_eq!(
        scratch.json("book show f5 --book mine.book")["moves"],
        scratch.json("book show f5")["moves"]
    );

    scratch.output("book convert mine.book -o book.dat");
    for (seat, is_from_book) in
        [("", true), (",book=book.dat", true), (",book=off", false), (",level=7", false)]
    {
        let out = format!("games{}", seat.len());
        scratch.output(&format!(
            "match engine:depth=1{seat} random --games 1 --opening-moves 0 --out {out}"
        ));
        let game = objects(&scratch.read(&format!("{out}/games.jsonl"))).remove(0);
        assert_eq!(game["searches"][0]["nodes"] == 0, is_from_book, "{seat}: {game}");
    }
}

#[test]
fn the_protocols_play_from_the_book_unless_told_not_to() {
    let gtp = "genmove b\ngomill-explain_last_move\n";
    assert!(output(&["gtp", "--depth", "2"], gtp).contains(" book\n"));
    assert!(output(&["gtp", "--depth", "2", "--no-book"], gtp).contains(" nodes "));
    let nboard = "nboard 2\nset depth 2\nmove F5\nhint 2\ngo\n";
    assert_eq!(output(&["nboard"], nboard).matches("\nbook ").count(), 3);
    assert!(!output(&["nboard", "--no-book"], nboard).contains("book"));
}

#[test]
fn a_damaged_or_foreign_book_is_refused_by_name_and_left_alone() {
    let scratch = Scratch::new();
    scratch.output("book grow good --depth 2 --positions 9");
    scratch.output("book convert good -o book.dat");
    let (good, theirs) = (bytes(&scratch, "good"), bytes(&scratch, "book.dat"));
    scratch.write("cut", &good[..good.len() - 1]);
    scratch.write("notes", "f5d6");
    scratch.assert_refused("book show f5 --book cut", "cut: the book is damaged");
    scratch.assert_refused("book grow cut --more 1", "cut: the book is damaged");
    scratch.assert_refused("gtp --book notes", "notes: not an opening book");
    scratch.assert_refused("book grow book.dat --more 1", "book.dat: another program's book");
    scratch.assert_refused("book convert good -o book.dat", "book.dat: it exists already");
    scratch
        .assert_refused("book grow good --more 1 --size 6", "good: the book is for 8x8, not 6x6");
    scratch.assert_refused("book convert --size 6 -o six.dat", "Edax, which plays on 8x8");
    assert!(
        bytes(&scratch, "book.dat") == theirs && bytes(&scratch, "cut").len() == good.len() - 1
    );
}

#[test]
fn even_openings_repeat_with_a_seed_and_start_a_match() {
    let (scratch, line) = (Scratch::new(), "book openings --size 6 --count 3 --seed 1");
    let openings = scratch.output(line);
    assert_eq!((openings.lines().count(), &scratch.output(line)), (3, &openings));
    scratch.write("even.txt", &openings);
    scratch.output("match greedy random --size 6 --openings even.txt --games 6 --out games");
    let is_listed = |moves: &str| openings.lines().any(|opening| moves.starts_with(opening));
    assert!(scratch.games("games").iter().all(|game| is_listed(game["moves"].as_str().unwrap())));
}
