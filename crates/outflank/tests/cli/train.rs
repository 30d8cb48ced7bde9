//! `outflank train`, and playing with what it writes.

use std::fs;

use crate::scratch::{Scratch, eventually};
use crate::{objects, path};

const RECIPE: &str = r#"format = 2
boards = "small"
seed = 1

[[stage]]
generations = 3
positions = 10_000
depths = [1, 2]
exact = 6
trace = 0.8
window = 2
rate = 1.0
"#;

fn with_recipe() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("r.toml", RECIPE);
    scratch
}

fn weights(scratch: &Scratch, folder: &str) -> Vec<u8> {
    fs::read(scratch.0.path().join(folder).join("small.weights")).unwrap()
}

#[test]
fn shards_threads_and_stops_change_no_byte_of_the_weights() {
    let scratch = with_recipe();
    let reports = objects(&scratch.output("train r.toml --out whole --jobs 1 --json"));
    assert_eq!(reports.iter().filter(|report| report["error"].is_f64()).count(), 3);
    assert_eq!(reports[3]["weights"], format!("whole{}small.weights", std::path::MAIN_SEPARATOR));

    scratch.output("train r.toml --out parts --generations 1");
    assert!(weights(&scratch, "parts") != weights(&scratch, "whole"));
    assert_eq!(scratch.json("train r.toml --out parts --shard 2/2")["played"], 2);
    assert_eq!(
        ["0000", "0001"].map(|batch| scratch.read(&format!("parts/games/0002-{batch}")).is_empty()),
        [true, false]
    );
    let mut killed = scratch.spawn("train r.toml --out parts");
    eventually(|| !scratch.read("parts/games/0003-0000").is_empty());
    killed.kill().unwrap();
    killed.wait().unwrap();
    scratch.output("train r.toml --out parts --jobs 3 --portable");
    assert!(weights(&scratch, "parts") == weights(&scratch, "whole"));

    scratch.output("train r.toml --out other --seed 2");
    assert!(weights(&scratch, "other") != weights(&scratch, "whole"));
}

#[test]
fn a_recipe_may_grow_but_not_change_what_is_done() {
    let scratch = with_recipe();
    scratch.output("train r.toml --out run");
    scratch.assert_refused("train r.toml --out run --seed 2", "another recipe or seed");
    scratch.write("r.toml", RECIPE.replace("generations = 3", "generations = 4"));
    assert!(scratch.output("train r.toml --out run").starts_with("generation 4: "));
    scratch.write("run/checkpoint", "chess");
    scratch.assert_refused("train r.toml --out run", "run/checkpoint: not a file of the trainer's");
}

#[test]
fn a_run_goes_on_from_a_file_of_weights_or_learns_from_them() {
    let scratch = Scratch::new();
    // With fewer positions only a handful of games is held out, and their error is mostly chance.
    scratch.write("r.toml", RECIPE.replace("10_000", "50_000"));
    let first_error = |line| scratch.json(line)["exact_error"].as_f64().unwrap();
    let fresh = first_error("train r.toml --out first");
    assert!(first_error("train r.toml --out second --seed 2 --from first/small.weights") < fresh);
    scratch.assert_refused(
        "train r.toml --out first --from second/small.weights",
        "did not start from",
    );
    scratch.assert_refused(
        "train standard --out third --from first/small.weights",
        "no weights for 8x8",
    );

    scratch.write("taught.toml", format!("{RECIPE}teacher = true\n"));
    scratch.assert_refused("train taught.toml --out pupil", "name its weights with --from");
    let teacher = path("../engine/weights/small.weights");
    scratch.output(&format!("train taught.toml --out pupil --from '{}'", teacher.display()));
    assert!(weights(&scratch, "pupil") != weights(&scratch, "first"));
}

#[test]
fn a_bad_recipe_is_refused_with_its_place() {
    let scratch = Scratch::new();
    scratch.assert_refused("train medium --out run", "medium: not standard, small or large");
    for (from, to, message) in [
        ("exact = 6", "exact = 30", "r.toml: stage 1: exact is 30: use 0 to 24"),
        ("[1, 2]", "[1]", "depths needs one number for each size of board, 2 in all"),
        ("rate = 1.0", "rate = nan", "rate is NaN"),
        ("rate = 1.0", "rate = 1.0\nrounding = true", "stage 1: rounding is for format 3"),
        ("rate = 1.0", "rate = 1.0\nexploration = 2", "stage 1: exploration is 2: use 0 to 1"),
        ("rate = 1.0", "rate = 1.0\nrisk = -1", "stage 1: risk is -1: use 0 to 1"),
        ("rate = 1.0", "rate = 1.0\nbranches = 21", "stage 1: branches is 21: use 0 to 20"),
        ("window", "widow", "r.toml: line 11: unknown field `widow`"),
        ("format = 2", "format = 4", "format 4, but this release reads 1 to 3"),
    ] {
        scratch.write("r.toml", RECIPE.replace(from, to));
        scratch.assert_refused("train r.toml --out run", message);
    }
    assert!(!scratch.0.path().join("run").exists());
}

#[test]
fn trained_weights_are_played_with_and_damaged_ones_refused() {
    let scratch = with_recipe();
    scratch.output("train r.toml --out run");
    let values =
        |option| scratch.json(&format!("analyze --size 6 c2 --depth 2 {option}"))["moves"].clone();
    assert_ne!(values("--weights run/small.weights"), values(""));
    scratch
        .output("match engine:depth=2,weights=run/small.weights random --size 6 --games 2 --out m");
    assert!(scratch.games("m").iter().all(|game| game["end"] == "finished"));

    scratch.assert_refused("analyze f5 --weights run/small.weights", "has no weights for 8x8");
    let whole = weights(&scratch, "run");
    scratch.write("cut", &whole[..whole.len() - 1]);
    scratch.assert_refused("analyze f5 --weights cut", "cut: the weights are damaged");
    scratch
        .assert_refused("analyze f5 --weights r.toml", "r.toml: not a file of Outflank's weights");
    scratch.assert_refused(
        "match engine:weights=cut random --games 2 --out n",
        "the weights are damaged",
    );
}

/// Release 0.1.0 made the archive's folder, with the first generation of the archive's recipe.
#[test]
fn the_first_releases_weights_play_and_its_run_goes_on() {
    let (scratch, archive) =
        (Scratch::new(), fs::File::open(path("tests/data/format-1/training.zip")));
    zip::ZipArchive::new(archive.unwrap()).unwrap().extract(scratch.0.path()).unwrap();
    let analysis = scratch.json("analyze e4e3 --size 6 --weights run/small.weights --depth 1");
    let values =
        analysis["moves"].as_array().unwrap().iter().map(|one| one["value"].as_f64().unwrap());
    assert_eq!(values.rev().collect::<Vec<_>>(), [-0.53, -0.19, -0.03, 0.03, 0.16]);
    let resumed = scratch.output("train recipe.toml --out run");
    assert!(
        resumed.starts_with("generation 2: ") && resumed.ends_with("small.weights\n"),
        "{resumed}"
    );
}
