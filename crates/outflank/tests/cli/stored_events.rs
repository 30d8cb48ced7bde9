//! Folders that release 0.1.0 wrote, which every later release must open and continue.

use crate::read;
use crate::scratch::{Scratch, tool};

/// Copies a stored event to `out`, with only its first games.
fn restore(scratch: &Scratch, event: &str, out: &str, games: usize) {
    let file = |name| read(&format!("tests/data/format-1/{event}/{name}"));
    scratch.write(&format!("{out}/event.json"), file("event.json"));
    let kept: String = file("games.jsonl").split_inclusive('\n').take(games).collect();
    scratch.write(&format!("{out}/games.jsonl"), kept);
}

#[test]
fn a_match_resumes_and_can_be_extended() {
    let scratch = Scratch::new();
    restore(&scratch, ".", "old", 3);
    for games in [4, 10] {
        scratch.output(&format!("match greedy minimax --games {games} --size 6 --out old"));
        scratch.output(&format!("match greedy minimax --games {games} --size 6 --out new{games}"));
        assert_eq!(scratch.games("old"), scratch.games(&format!("new{games}")));
    }
}

#[test]
fn a_swiss_resumes_from_any_game_with_the_pairings_that_it_had() {
    let scratch = Scratch::new();
    scratch.write("swiss.toml", read("tests/data/format-1/swiss/tournament.toml"));
    restore(&scratch, "swiss", "whole", 20);
    for kept in 0..=20 {
        restore(&scratch, "swiss", "cut", kept);
        let result = scratch.json("tournament swiss.toml --out cut");
        assert_eq!(scratch.games("cut"), scratch.games("whole"), "{kept}");
        assert_eq!(scratch.read("cut/event.json"), scratch.read("whole/event.json"));
        let names = result["standings"].as_array().unwrap().iter().map(|row| &row["name"]);
        assert_eq!(Vec::from_iter(names), ["p3", "p6", "p1", "p0", "p4", "p2", "p7", "p8", "p5"]);
    }
}

#[test]
fn a_timed_sprt_of_a_script_resumes_without_checksums_or_error_rates() {
    let (Some(_), scratch) = (tool("python3"), Scratch::new()) else { return };
    scratch.write("bot.py", read("../../examples/gtp_bot.py"));
    restore(&scratch, "script", "whole", 4);
    restore(&scratch, "script", "cut", 1);
    let options = "--games 4 --size 4 --sprt 0,10 --time 600 --out cut";
    let report = scratch.output(&format!("match 'gtp:python3 bot.py' greedy {options}"));
    assert!(report.contains("undecided; LLR +0.03 in (-2.94, +2.94)"), "{report}");
    let moves = |folder| Vec::from_iter(scratch.games(folder).iter().map(|it| it["moves"].clone()));
    assert_eq!(moves("cut"), moves("whole"));
}
