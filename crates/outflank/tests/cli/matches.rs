//! `outflank match` and `outflank merge`.

use std::process::Command;

use serde_json::json;

use crate::scratch::{Scratch, eventually, missing, tool};
use crate::seats::passes_in_finished;
use crate::{BINARY, path};

#[test]
fn pairs_share_an_opening_and_the_summary_adds_up() {
    let scratch = Scratch::new();
    let summary = scratch.json("match greedy minimax --games 100 --size 6 --jobs 3 --out out");
    let games = scratch.games("out");
    passes_in_finished(&games);
    let mut pairs = [0; 5];
    let (mut draws, mut discs) = (0, 0);
    for pair in games.chunks(2) {
        assert_eq!((&pair[0]["black"], &pair[1]["white"]), (&json!("greedy"), &json!("greedy")));
        assert_eq!(
            pair[0]["moves"].as_str().unwrap()[..12],
            pair[1]["moves"].as_str().unwrap()[..12]
        );
        let margins = [pair[0]["score"].as_i64().unwrap(), -pair[1]["score"].as_i64().unwrap()];
        pairs[(2 + margins[0].signum() + margins[1].signum()) as usize] += 1;
        draws += margins.iter().filter(|&&margin| margin == 0).count();
        discs += margins[0] + margins[1];
    }
    let half_points: usize = pairs.iter().enumerate().map(|(halves, count)| halves * count).sum();
    assert!(draws > 0 && summary["distinct"].as_u64().unwrap() >= 96);
    assert_eq!((&summary["pairs"], &summary["draws"]), (&json!(pairs), &json!(draws)));
    assert_eq!(
        (&summary["score"], &summary["margin"]),
        (&json!(half_points as f64 / 200.0), &json!(discs as f64 / 100.0))
    );
}

#[test]
fn repeated_games_are_pointed_out() {
    let report =
        Scratch::new().output("match greedy minimax --games 100 --opening-moves 0 --out out");
    assert!(report.contains("Only 2 of the 100 games are distinct"), "{report}");
}

#[test]
fn two_games_give_an_honest_interval() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .output("match greedy greedy --games 2 --out a")
            .contains("+0.0 (95%: -392.5 to +392.5)")
    );
    let sweep = scratch.output("match engine:depth=5 random --games 2 --out b");
    assert!(sweep.contains("Score  2 - 0") && sweep.contains("Elo    at least -"), "{sweep}");
}

#[test]
fn openings_come_from_a_file_in_order() {
    let scratch = Scratch::new();
    scratch.write("xot.txt", "\u{feff}F5D6C3\r\n\r\nf5 f6\r\n");
    scratch.output("match greedy random --games 5 --openings xot.txt --out out");
    let games = scratch.games("out");
    for (game, opening) in games.iter().zip(["f5d6c3", "f5d6c3", "f5f6", "f5f6", "f5d6c3"]) {
        assert!(
            game["moves"].as_str().unwrap().starts_with(opening)
                && game["opening"] == opening.len() / 2
        );
    }
    scratch.write("bad.txt", "f5\nf5f5\n");
    scratch.assert_refused(
        "match greedy random --games 2 --openings bad.txt --out bad",
        "bad.txt: game 2, line 2: move 2",
    );
}

#[test]
fn an_sprt_stops_early_and_stays_stopped() {
    let scratch = Scratch::new();
    for (seats, hypothesis) in [("engine:depth=1 random", "H1"), ("random engine:depth=1", "H0")] {
        let command =
            format!("match {seats} --games 100000 --sprt 0,20 --jobs 2 --out {hypothesis}");
        let summary = scratch.json(&command);
        assert!(
            summary["sprt"]["accepted"] == hypothesis && summary["games"].as_u64().unwrap() < 500
        );
        assert_eq!(scratch.json(&command), summary);
    }
}

#[test]
fn a_built_in_player_that_is_late_loses_on_time() {
    let scratch = Scratch::new();
    scratch.output("match minimax greedy --games 1 --size 20 --time 1e-9 --margin 0 --out out");
    assert_eq!(scratch.games("out")[0]["end"], "timeout");
}

#[test]
fn a_match_resumes_after_a_kill_and_after_any_torn_line() {
    let scratch = Scratch::new();
    let command =
        |folder| format!("match engine:depth=5 random --games 20 --jobs 2 --out {folder}");
    scratch.output(&command("whole"));

    let mut host = scratch.spawn(&command("cut"));
    eventually(|| scratch.read("cut/games.jsonl").lines().count() >= 7);
    host.kill().unwrap();
    host.wait().unwrap();
    scratch.output(&command("cut"));
    assert_eq!(scratch.games("cut"), scratch.games("whole"));

    let file = scratch.read("cut/games.jsonl");
    let seventeen: usize = file.split_inclusive('\n').take(17).map(str::len).sum();
    for length in [seventeen - 2, seventeen - 1, seventeen, seventeen + 1] {
        scratch.write("cut/games.jsonl", &file[..length]);
        scratch.output(&command("cut"));
        assert_eq!(scratch.games("cut"), scratch.games("whole"));
    }
}

#[test]
fn a_folder_that_is_not_this_events_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let command = "match greedy random --games 4 --out out";
    scratch.output(command);
    let file = scratch.read("out/games.jsonl");
    scratch.assert_refused(&format!("{command} --size 6"), "size was 8, and is now 6");
    scratch.assert_refused(&format!("{command} --time 5"), "time was not set, and is now 5");
    scratch.assert_refused(&command.replace("greedy", "minimax"), "a player was greedy");
    assert_eq!(scratch.read("out/games.jsonl"), file);

    for (damaged, cause) in [
        (file.replacen("\"moves\"", "moves", 1), "line 1: damaged"),
        (file.replace("\"format\":1", "\"format\":2"), "line 1: it has format 2"),
        (file.replace("\"game\":4", "\"game\":5"), "game 5 is not of this event"),
        (file.repeat(2), "line 5: game 1 is there twice"),
    ] {
        scratch.write("out/games.jsonl", &damaged);
        scratch.assert_refused(command, cause);
        assert_eq!(scratch.read("out/games.jsonl"), damaged);
    }

    let command = "match engine:depth=3 random --games 1000000 --out busy";
    let mut host = scratch.spawn(command);
    eventually(|| !scratch.read("busy/games.jsonl").is_empty());
    let second = scratch.run(command);
    host.kill().and_then(|()| host.wait()).unwrap();
    assert!(second.err.contains("another run is using this folder"));
}

#[test]
fn bad_settings_are_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (rest, cause) in [
        ("random --games 0", "games: use at least 1"),
        ("random --games 2 --size 5", "not a board size"),
        ("random --games 2 --time 0", "time: use seconds above 0"),
        ("random --games 2 --move-time nan", "move-time: use seconds"),
        ("random --games 2 --increment 1", "it needs a clock"),
        ("random --games 2 --shard 3/2", "from 1 to 2"),
        ("random --games 2 --shard 1/2 --sprt 0,5", "an SPRT needs all results"),
        ("random --games 2 --openings none.txt", &missing("none.txt")),
        ("human --games 2", "a person cannot play here"),
        ("gtp:no-such-engine --games 2", "no-such-engine: no such program"),
        ("nboard,dir=nowhere:sh --games 2", "nowhere: no such folder"),
        ("c:none.c --games 2", "none.c: no such file"),
    ] {
        scratch.assert_refused(&format!("match greedy {rest} --out out"), cause);
    }
    assert!(!scratch.0.path().join("out").exists());
}

#[test]
fn shards_run_by_gnu_parallel_merge_into_the_unsharded_match() {
    let (Some(parallel), scratch) = (tool("parallel"), Scratch::new()) else { return };
    let command = "match engine:depth=2 random --games 41";
    let arguments = format!("{command} --shard {{}}/3 --out part-{{}} ::: 1 2 3");
    let mut shards = Command::new(parallel);
    shards.arg(BINARY).args(arguments.split(' ')).current_dir(scratch.0.path());
    assert!(shards.output().unwrap().status.success());

    scratch
        .assert_refused("merge part-1 part-3 --out merged", "14 games are in none of the shards");
    scratch.output("merge part-1 part-2 part-3 --out merged");
    scratch.output(&format!("{command} --out whole"));
    assert_eq!(scratch.games("merged"), scratch.games("whole"));

    scratch.output(&format!("{command} --seed 2 --shard 2/3 --out other"));
    scratch.assert_refused("merge part-1 other --out mixed", "seed was 1, and is now 2");
}

#[test]
fn the_slurm_script_plays_its_tasks_shard() {
    let (Some(bash), scratch) = (tool("bash"), Scratch::new()) else { return };
    let mut task = Command::new(bash);
    task.arg(path("../../examples/slurm-array.sh"))
        .args("shards match greedy random --games 8".split(' '));
    task.envs([
        ("OUTFLANK", BINARY),
        ("SLURM_ARRAY_TASK_ID", "2"),
        ("SLURM_ARRAY_TASK_COUNT", "2"),
    ]);
    assert!(task.current_dir(scratch.0.path()).output().unwrap().status.success());
    let games = scratch.games("shards/2");
    assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), [3, 4, 7, 8]);
}
