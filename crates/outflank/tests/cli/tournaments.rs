//! `outflank tournament`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::scratch::{Scratch, missing, tool};

const FOUR: &str = r#"players = ["greedy", "minimax", "random", "engine:depth=2"]"#;

fn meetings(games: &[Value]) -> HashSet<String> {
    games.iter().map(|game| game["players"].to_string()).collect()
}

/// Cuts a finished event back to its first games, and checks that it comes out the same.
fn assert_resumes(scratch: &Scratch, command: &str, kept: usize) {
    let (games, file) = (scratch.games("out"), scratch.read("out/games.jsonl"));
    scratch.write(
        "out/games.jsonl",
        file.split_inclusive('\n').take(kept).collect::<String>() + "{\"form",
    );
    scratch.output(command);
    assert_eq!(scratch.games("out"), games);
}

#[test]
fn a_double_round_robin_has_each_ordered_pairing_once_even_when_resumed() {
    let scratch = Scratch::new();
    scratch.write("league.toml", FOUR);
    let command = "tournament league.toml --jobs 2 --out out";
    let result = scratch.json(command);
    let games = scratch.games("out");
    assert_eq!((games.len(), meetings(&games).len()), (12, 12));
    for row in result["standings"].as_array().unwrap() {
        let signs = games.iter().flat_map(|game| {
            let score = game["score"].as_i64().unwrap().signum();
            [("black", score), ("white", -score)]
                .map(|(side, sign)| (game[side] == row["name"]).then_some(sign))
        });
        let points: f64 = signs.flatten().map(|sign| (sign + 1) as f64 / 2.0).sum();
        let crossed: f64 =
            row["against"].as_array().unwrap().iter().filter_map(Value::as_f64).sum();
        assert_eq!((&row["points"], crossed), (&json!(points), points));
    }
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("out/standings.json")).unwrap(), result);
    assert_resumes(&scratch, command, 7);
}

#[test]
fn a_gauntlet_sets_the_first_player_against_the_rest_and_can_be_sharded() {
    let scratch = Scratch::new();
    scratch.write("run.toml", format!("system = 'gauntlet'\ngames = 4\nsize = 10\n{FOUR}"));
    for (options, folder) in [("", "whole"), ("--shard 1/2", "a"), ("--shard 2/2", "b")] {
        scratch.output(&format!("tournament run.toml --size 6 {options} --out {folder}"));
    }
    scratch.output("merge a b --out merged");
    let games = scratch.games("merged");
    assert_eq!((games.len(), &games), (12, &scratch.games("whole")));
    assert!(
        games
            .iter()
            .all(|game| game["size"] == 6
                && (game["black"] == "greedy" || game["white"] == "greedy"))
    );
}

#[test]
fn a_swiss_of_seven_gives_five_byes_and_no_repeat() {
    let scratch = Scratch::new();
    let players: String =
        (1..=7).map(|n| format!("[[players]]\nname = 'P{n}'\nseat = 'random'\n")).collect();
    scratch.write("swiss.toml", format!("system = 'swiss'\nrounds = 5\n{players}"));
    let command = "tournament swiss.toml --jobs 2 --out out";
    assert!(
        scratch.output(command).contains("Tie-break: Buchholz = the sum of the opponents' points")
    );
    let rows = scratch.json(command)["standings"].as_array().unwrap().clone();
    let number = |row: &Value, field: &str| row[field].as_f64().unwrap();
    assert_eq!(rows.iter().filter(|row| row["byes"] == 1).count(), 5);
    for row in &rows {
        assert_eq!(
            number(row, "points"),
            number(row, "wins") + number(row, "draws") / 2.0 + number(row, "byes")
        );
        let opponents = rows
            .iter()
            .zip(row["against"].as_array().unwrap())
            .filter(|(_, points)| !points.is_null());
        assert_eq!(opponents.clone().count() as f64, 5.0 - number(row, "byes"));
        assert_eq!(
            opponents.map(|(other, _)| number(other, "points")).sum::<f64>(),
            number(row, "buchholz")
        );
    }
    assert_resumes(&scratch, command, 7);
}

#[test]
fn a_submission_that_does_not_compile_forfeits_and_the_event_goes_on() {
    let (Some(_), Some(_), scratch) = (tool("cc"), tool("python3"), Scratch::new()) else { return };
    scratch.write("class/=HYPERLINK(1), \"x\".c", crate::read("../../examples/corners.c"));
    scratch.write("class/bo b/bot.py", crate::read("../../examples/gtp_bot.py"));
    scratch.write("class/cy.c", "int choose_move(void) { return undeclared_thing; }");
    scratch.write("class/notes.txt", "");
    let run = scratch.run("tournament class --out out");
    assert_eq!(run.status, Some(0), "{}", run.err);
    assert!(
        run.err.contains("notes.txt: left out") && run.out.contains("undeclared_thing"),
        "{}",
        run.out
    );
    let games = scratch.games("out");
    assert_eq!(games.iter().filter(|game| game["end"] == "finished").count(), 2);
    assert_eq!(games.iter().filter(|game| game["forfeit"]["player"] == "cy").count(), 4);
    let csv = scratch.output("tournament class --out out --csv");
    assert!(
        csv.contains(",\"'=HYPERLINK(1), \"\"x\"\"\",") && csv.contains("\n3,cy,0,4,0,0,4,0,4,"),
        "{csv}"
    );

    scratch.write("class/cy.c", "/* mended */");
    assert!(scratch.run("tournament class --out out").err.contains("the source of cy has changed"));
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    let scratch = Scratch::new();
    for (text, cause) in [
        (format!("{FOUR}\nrouds = 3"), "line 2: unknown field `rouds`"),
        (format!("{FOUR}\ngames = 'many'"), "line 2: invalid type"),
        (format!("{FOUR}\nsize = 7"), "size: \"7\" is not a board size"),
        (format!("{FOUR}\nsystem = 'swiss'\nrounds = 4"), "rounds: use 1 to 3"),
        (format!("{FOUR}\nformat = 2\nnovelty = 1"), "format is 2"),
        ("players = ['greedy']".to_owned(), "players: 1, but there must be 2"),
        ("players = ['greedy', 3]".to_owned(), "line 1: a player must be"),
        ("players = ['greedy', 'grady']".to_owned(), "seat \"grady\": no such player"),
        (format!("players = {}", "[".repeat(100_000)), "line 1"),
        (String::new(), "line 1: missing field `players`"),
        ("\0\0".to_owned(), "not UTF-8 text"),
    ] {
        scratch.write("bad.toml", text);
        scratch.assert_refused("tournament bad.toml --out out", &format!("bad.toml: {cause}"));
    }
    scratch.assert_refused("tournament none.toml --out out", &missing("none.toml"));
}

#[test]
fn a_swiss_plays_all_its_rounds() {
    let scratch = Scratch::new();
    scratch.write("sixty.toml", crate::read("tests/data/faults/swiss60.toml"));
    scratch
        .write("six.toml", format!("system = 'swiss'\nrounds = 5\nplayers = {:?}", ["random"; 6]));
    for (file, seed, games) in (1..=8).map(|seed| ("six", seed, 15)).chain([("sixty", 1, 750)]) {
        let command = format!("tournament {file}.toml --size 4 --seed {seed} --out out");
        let _ = std::fs::remove_dir_all(scratch.0.path().join("out"));
        let result = scratch.json(&command);
        let rows = result["standings"].as_array().unwrap();
        let met = rows.iter().flat_map(|row| row["against"].as_array().unwrap());
        assert_eq!(met.filter(|points| !points.is_null()).count(), 2 * games);
        assert_resumes(&scratch, &command, games - 4);
    }
}

#[test]
fn bots_that_never_move_score_nothing_from_each_other_and_rank_below_those_that_do() {
    let (Some(_), scratch) = (tool("cat"), Scratch::new()) else { return };
    let players = "['a=gtp:true', 'b=gtp:false', 'c=gtp:true', 'greedy', 'd=gtp:cat', 'random', 'e=gtp:true']";
    scratch.write(
        "t.toml",
        format!("system = 'swiss'\nsize = 4\nstartup-time = 0.05\nplayers = {players}"),
    );
    let result = scratch.json("tournament t.toml --out out");
    let rows = result["standings"].as_array().unwrap();
    assert!(rows[..2].iter().all(|row| row["forfeits"] == 0), "{result}");
    assert!(
        rows[2..].iter().all(|row| row["wins"] == 0 && row["forfeits"] == row["games"]),
        "{result}"
    );
    let game = &scratch.games("out")[0];
    assert_eq!([&game["forfeit"]["player"], &game["second_forfeit"]["player"]], ["a", "b"]);
}

#[test]
fn ratings_follow_the_results_and_have_intervals() {
    let scratch = Scratch::new();
    scratch.write("league.toml", FOUR);
    let result = scratch.json("tournament league.toml --games 10 --size 6 --out out");
    let rows = result["standings"].as_array().unwrap();
    let figures =
        |name: &str| Vec::from_iter(rows.iter().map(|row| row["elo"][name].as_f64().unwrap()));
    let [estimates, lower, upper] = ["estimate", "lower", "upper"].map(figures);
    assert!(
        estimates.is_sorted_by(|a, b| a + 1e-6 > *b) && estimates.iter().sum::<f64>().abs() < 1e-6
    );
    assert!(lower[0] < estimates[0] && lower[0] > upper[3], "{result}");
}
