//! Figures that come from other implementations.

use std::io::Write;
use std::path::PathBuf;

use serde_json::{Map, Value};

use crate::{objects, output, path, read};

/// The moves and scores written after an OBF position.
fn claims(line: &str) -> Map<String, Value> {
    let fields = line.split(';').filter_map(|field| field.trim().split_once(':'));
    fields.map(|(at, score)| (at.to_lowercase(), score.parse::<i64>().unwrap().into())).collect()
}

/// Solves the positions, with the answers cut off, and compares.
fn assert_solved(problems: &[&str], options: &[&str]) {
    let positions: Vec<&str> =
        problems.iter().map(|line| line.split(';').next().unwrap()).collect();
    let arguments = [&["solve", "-", "--json"], options].concat();
    let results = objects(&output(&arguments, positions.join("\n")));
    assert_eq!(results.len(), problems.len());
    for (problem, result) in problems.iter().zip(results) {
        let claims = claims(problem);
        assert_eq!(Some(&result["score"]), claims.values().next(), "{problem}");
        assert_eq!(claims[result["move"].as_str().unwrap()], result["score"], "{problem}");
        if options.contains(&"--all") {
            assert_eq!(result["moves"].as_object(), Some(&claims), "{problem}");
        }
    }
}

#[test]
fn leaf_counts() {
    let table = read("tests/data/perft.txt");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(' ').collect()).collect();
    assert_eq!(rows.len(), 11);
    for row in rows {
        let arguments = ["perft", "--size", row[0], "--depth", row[1]];
        assert_eq!(output(&arguments, ""), format!("{}\n", row[2]));
        if row[2].len() < 10 {
            assert_eq!(output(&[&arguments[..], &["--portable"]].concat(), "").trim(), row[2]);
        }
    }
}

#[test]
fn every_move_on_every_size() {
    let file = read("tests/data/endgames.obf");
    let problems: Vec<&str> = file.lines().collect();
    assert_eq!(problems.len(), 36);
    assert_solved(&problems, &["--all", "--threads", "1"]);
    assert_solved(&problems, &["--all", "--threads", "2", "--portable"]);
}

/// Other people's files are not ours to ship, so they are read from beside the checkout. Without
/// them, this says what is skipped, and fails under CI.
pub fn shared(what: &str) -> Option<PathBuf> {
    let folder = path("../../../shared/data");
    if !folder.exists() {
        let is_ci = std::env::var_os("CI").is_some();
        assert!(!is_ci, "{what} cannot be tested: there is no {}", folder.display());
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "skipped {what}: no {}", folder.display());
    }
    Some(folder).filter(|folder| folder.exists())
}

#[test]
fn ffo_1_to_49() {
    let Some(folder) = shared("FFO 1-49").map(|folder| folder.join("obf")) else { return };
    let files = ["1-19", "20-39", "40-59"]
        .map(|range| std::fs::read_to_string(folder.join(format!("fforum-{range}.obf"))).unwrap());
    let problems: Vec<&str> = files.iter().flat_map(|file| file.lines()).collect();
    assert_solved(&problems[..19], &["--all", "--threads", "1"]);
    assert_solved(&problems[19..49], &["--threads", "2"]);
}

#[test]
fn the_bench_gives_the_documented_fingerprint_on_every_tier() {
    let manual = read("../../docs/performance.md").replace(',', "");
    for choice in [&[][..], &["--no-avx512"], &["--portable"]] {
        let figures = objects(&output(&[&["bench", "--json"], choice].concat(), "")).remove(0);
        assert!(choice.is_empty() || figures["kernels"].as_str().unwrap() != "avx512");
        for nodes in [&figures["nodes"], &figures["midgame"]["nodes"]] {
            let claim = format!("**{nodes} nodes**");
            assert!(manual.contains(&claim), "docs/performance.md should say {claim}");
        }
    }
}
