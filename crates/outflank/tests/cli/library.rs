//! `library`, `explore`, `dossier`, `puzzles` and `weaknesses`.

use serde_json::json;

use crate::objects;
use crate::scratch::{Scratch, eventually, missing};

const GAMES: &str = r#"[Black "Ada"][White "Eva Suède"][Date "2019"][Result "1-0"]
f5d6c3d3c4

[Black "Ben\u{1b}[2J"][White "SUEDE, Eva"][Date "2024.05.01"][Result "0-1"]
c4e3f5e6f6 {turned round}

[Black "Eva Suède"][White "Ada"][Date "2024"][Result "1/2-1/2"]
f5f6
"#;

fn with_games() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("games.pgn", GAMES.replace("\\u{1b}", "\u{1b}"));
    assert_eq!(
        scratch.output("library import games.pgn"),
        "Added 3 games to the library. It holds 3 games.\n"
    );
    scratch
}

#[test]
fn games_are_imported_once_explored_and_exported() {
    let scratch = with_games();
    assert_eq!(scratch.json("library import . "), json!({ "games": 3, "added": 0, "faults": 0 }));
    let counts = |options: &str| {
        let explored = scratch.json(&format!("explore {options}"));
        let fields = |one| {
            ["move", "games", "wins", "draws", "losses"]
                .map(|name| serde_json::Value::get(one, name))
        };
        json!([
            explored["games"],
            explored["moves"].as_array().unwrap().iter().map(fields).collect::<Vec<_>>()
        ])
    };
    assert_eq!(counts("d3"), json!([3, [["c5", 2, 1, 0, 1], ["c3", 1, 0, 1, 0]]]));
    assert_eq!(
        counts("f5 --player 'eva suede' --color white --since 2020"),
        json!([1, [["d6", 1, 1, 0, 0]]])
    );
    assert_eq!(counts(""), json!([3, [["f5", 3, 1, 1, 1]]]));
    let table = scratch.output("explore f5d6c3d3c4");
    assert!(
        table.starts_with("#1: White to move, Tiger, 2 games\n") && !table.contains('\u{1b}'),
        "{table}"
    );
    assert!(scratch.run("explore f5 --player Eve").err.contains("no player called \"Eve\""));

    assert_eq!(
        objects(&scratch.output("library search --player ada --result win --json")).len(),
        1
    );
    assert_eq!(scratch.output("library export"), scratch.output("convert games.pgn --to pgn"));
    scratch.assert_refused("library export -o library.sqlite", "that is the library itself");
    scratch.assert_refused("library remove 1 7", "the library has no game 7");
    scratch.assert_refused(
        "library import games.pgn --library games.pgn",
        "games.pgn: not an Outflank library",
    );
    scratch.assert_refused("library import absent.pgn", &missing("absent.pgn"));
    assert!(scratch.output("library remove 1").ends_with("Removed 1 game.\n"));

    scratch.output("library import games.pgn --study Mine");
    assert_eq!(
        scratch.output("library export --study Mine"),
        scratch.output("convert games.pgn --to pgn")
    );
    let dossier = scratch.output("dossier 'Eva Suede' --color white --html eva.html");
    assert!(
        dossier.contains("1 game in 2024") && scratch.read("eva.html").contains("<h2>Repertoire"),
        "{dossier}"
    );
}

#[test]
fn an_import_that_is_killed_or_shared_leaves_a_sound_library() {
    let scratch = Scratch::new();
    for seed in [1, 2] {
        scratch.output(&format!(
            "match random random --size 4 --games 1500 --seed {seed} --out {seed}"
        ));
    }
    let mut killed = scratch.spawn("library import 1/games.jsonl");
    eventually(|| scratch.0.path().join("library.sqlite").exists());
    killed.kill().unwrap();
    killed.wait().unwrap();
    let both = [
        scratch.spawn("library import 1/games.jsonl"),
        scratch.spawn("library import 1/games.jsonl"),
    ];
    assert!(both.map(|mut import| import.wait().unwrap().success()) == [true; 2]);
    assert_eq!(scratch.json("explore --size 4")["games"], 1500);
    let added = scratch.json("library import 2/games.jsonl")["added"].as_u64().unwrap();
    assert_eq!(scratch.json("explore --size 4")["games"], 1500 + added);
}

#[test]
fn puzzles_are_problems_that_the_solver_confirms() {
    let scratch = Scratch::new();
    scratch.output("match Ada=random Ben=greedy --size 6 --games 4 --seed 1 --out games");
    scratch.output("library import games/games.jsonl");
    scratch.output("puzzles --player ada -o ada.obf");
    let proved: Vec<_> = scratch
        .read("ada.obf")
        .lines()
        .filter(|line| line.contains("; "))
        .map(str::to_owned)
        .collect();
    scratch.write("proved.obf", proved.join("\n"));
    assert!(proved.len() > 2 && scratch.run("solve proved.obf --check").status == Some(0));
    let report = scratch.output("weaknesses ada");
    assert!(
        report.starts_with("Ada loses ")
            && report.contains(" in 4 games.")
            && report.contains("To practise"),
        "{report}"
    );
}
