//! What a match records and reports about how its games went.

use serde_json::{Value, json};

use crate::scratch::{Scratch, faulty, tool};
use crate::{BINARY, objects};

fn first_game(scratch: &Scratch, folder: &str) -> Value {
    objects(&scratch.read(&format!("{folder}/games.jsonl"))).remove(0)
}

#[test]
fn each_move_has_what_its_player_reports_on_any_protocol() {
    let scratch = Scratch::new();
    let searches = |folder: &str, seat: &str| {
        scratch
            .output(&format!("match \"{seat}\" greedy --games 1 --depth 3 --log --out {folder}"));
        let game = first_game(&scratch, folder);
        let all = game["searches"].as_array().unwrap();
        let squares: String = all.iter().map(|it| it["move"].as_str().unwrap()).collect();
        assert_eq!(squares, game["moves"].as_str().unwrap()[16..]);
        assert!(all.iter().all(|it| it["seconds"].is_f64()));
        assert!(all.iter().all(|it| it["side"] == "black" || it.get("value").is_none()));
        let first = &all[0];
        assert!(first["depth"] == 3 && first["nodes"].as_u64() > Some(10), "{first}");
        (first["value"].as_f64().unwrap(), first["nodes"].clone())
    };
    let direct = searches("direct", "engine");
    assert_eq!(searches("gtp", &format!("gtp:'{BINARY}' gtp --depth 3")), direct);
    assert_eq!(searches("nboard", &format!("nboard:'{BINARY}' nboard")), direct);

    scratch.output("match random greedy --games 1 --out silent");
    assert_eq!(first_game(&scratch, "silent").get("searches"), None);
    assert_eq!(scratch.read("silent/logs/game-1.log"), "");
}

#[test]
fn each_game_has_a_log_of_what_was_said_and_when() {
    let (Some(_), scratch) = (tool("python3"), Scratch::new()) else { return };
    scratch.output(&format!(
        "match greedy \"{}\" --games 2 --jobs 2 --log --out out",
        faulty("garbage")
    ));
    for (game, colour) in [(1, 'w'), (2, 'b')] {
        let log = scratch.read(&format!("out/logs/game-{game}.log"));
        let times = log.lines().map(|line| line.split_whitespace().next().unwrap().parse::<f64>());
        assert!(times.map(Result::unwrap).is_sorted());
        assert_eq!(log.matches(&format!("player2 < genmove {colour}\n")).count(), 3, "{log}");
        assert!(log.contains("[2J what?\n") && !log.contains('\x1b'), "{log}");
        assert!(log.contains("forfeits: a GTP response must start"), "{log}");
    }
}

#[test]
fn results_are_given_by_colour_and_by_opening() {
    let scratch = Scratch::new();
    scratch.write("openings", "f5d6\nf5f6\nf5f4\n");
    let command = "match greedy random --games 30 --openings openings --by-opening --out out";
    let (summary, games) = (scratch.json(command), scratch.games("out"));
    let black_wins = |wanted: &dyn Fn(&Value) -> bool| {
        games.iter().filter(|game| wanted(game) && game["score"].as_i64() > Some(0)).count()
    };
    assert_eq!(summary["black"]["wins"], black_wins(&|game| game["black"] == "greedy"));
    assert_eq!(summary["white"]["losses"], black_wins(&|game| game["white"] == "greedy"));
    let rows = summary["by_opening"].as_array().unwrap();
    assert_eq!(rows.len(), 3);
    for (row, opening) in rows.iter().zip(["f5d6", "f5f6", "f5f4"]) {
        let wins = black_wins(&|game| game["moves"].as_str().unwrap().starts_with(opening));
        assert_eq!(
            [&row["opening"], &row["games"], &row["wins"]],
            [&json!(opening), &json!(10), &json!(wins)]
        );
    }
    let points: f64 = rows.iter().filter_map(|row| row["points"].as_f64()).sum();
    assert_eq!(summary["score"], points / 30.0);
    assert!(scratch.output(command).contains("\nf5f6        10  "));
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_forfeits_is_charged_its_processor_time() {
    let (Some(_), scratch) = (tool("python3"), Scratch::new()) else { return };
    for (fault, end) in [("spin", "timeout"), ("spin-and-exit", "crash")] {
        let limit = if end == "timeout" { 3 } else { 500 };
        scratch.output(&format!(
            "match \"{}\" greedy --games 1 --timeout {limit} --out {end}",
            faulty(fault)
        ));
        let game = first_game(&scratch, end);
        assert!(game["end"] == end && game["cpu"][0].as_f64() >= Some(0.03), "{game}");
    }
}

#[test]
fn names_in_the_standings_are_inert_and_aligned() {
    let scratch = Scratch::new();
    scratch.write(
        "t.toml",
        "size = 4\nplayers = ['中島哲也=greedy', 'a\u{202e}b=random', 'Zoe=minimax']",
    );
    let text = scratch.output("tournament t.toml --out out");
    assert!(
        text.contains("a\\u{202e}b") && !scratch.read("out/standings.csv").contains('\u{202e}')
    );
    let width = |line: &str| line.chars().map(|c| 1 + usize::from(!c.is_ascii())).sum::<usize>();
    assert!(text.lines().take(4).all(|line| width(line) == text.find('\n').unwrap()), "{text}");
}
