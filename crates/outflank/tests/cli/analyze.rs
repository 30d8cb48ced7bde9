//! `outflank analyze`.

use serde_json::json;

use crate::{objects, output, run};

#[test]
fn an_ending_is_exact_and_marked_so() {
    let position = "----XXX--XX--OX- O";
    let analysis = objects(&output(&["analyze", position, "--json"], "")).remove(0);
    let moves = analysis["moves"].as_array().unwrap();
    let facts: Vec<_> =
        moves.iter().map(|one| json!([one["move"], one["value"], one["exact"]])).collect();
    assert_eq!(json!(facts), json!([["d4", 8, true], ["b1", -4, true], ["d2", -16, true]]));
    assert!(output(&["analyze", position], "").contains("\n  d4    =   +8     d4 "));
}

#[test]
fn an_opening_is_estimated_on_every_size_and_the_same_each_time() {
    for (side, opening) in [("6", "c2"), ("8", "f5"), ("10", "g6"), ("14", "i8"), ("20", "l11")] {
        let arguments = ["analyze", opening, "--size", side, "--depth", "5", "--json"];
        let [analysis, again] = [(); 2].map(|()| objects(&output(&arguments, "")).remove(0));
        assert_eq!((&analysis["moves"], &analysis["depth"]), (&again["moves"], &json!(5)));
        let moves = analysis["moves"].as_array().unwrap();
        assert_eq!(moves.len(), 3);
        assert!(moves.iter().all(|one| one["exact"] == false && one["line"][0] == one["move"]));
        assert!(moves.is_sorted_by(|one, other| one["value"].as_f64() >= other["value"].as_f64()));
    }
    assert_eq!(
        output(&["analyze", "f5", "--depth", "3", "--best", "2"], "").matches(" ~ ").count(),
        2
    );
}

#[test]
fn a_pass_a_finished_game_and_a_bad_line_are_each_reported() {
    let input = "OX-------------- X\nXXXXXXXXXXXXXXX- O\nXXZ X\n";
    let run = run(&["analyze", "-", "--move-time", "0", "--json"], input);
    let results = objects(&run.out);
    assert_eq!(
        (&results[0]["moves"][0]["move"], &results[1]["moves"]),
        (&json!("pass"), &json!([]))
    );
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("line 3"), "{}", run.err);
}

#[test]
fn a_count_of_nodes_gives_the_same_values_each_time() {
    let arguments = ["analyze", "f5d6c3", "--nodes", "30000", "--json"];
    let [analysis, again] = [(); 2].map(|()| objects(&output(&arguments, "")).remove(0));
    assert_eq!((&analysis["moves"], &analysis["nodes"]), (&again["moves"], &again["nodes"]));
    assert!((30_000..32_000).contains(&analysis["nodes"].as_u64().unwrap()));
}

#[test]
fn the_text_and_the_json_round_a_value_alike() {
    let games = "f5\nf5d6\nf5d6c3\nf5d6c3d3\nf5f6\nf5f6e6\nf5f6e6f4\nf5f4\nf5f4e3\n";
    let text = output(&["analyze", "-", "--depth", "3"], games);
    let printed = text.split(" ~ ").skip(1).map(|rest| rest.split_whitespace().next().unwrap());
    let analyses = objects(&output(&["analyze", "-", "--depth", "3", "--json"], games));
    let moves = analyses.iter().flat_map(|analysis| analysis["moves"].as_array().unwrap());
    let values: Vec<_> =
        moves.map(|one| format!("{:+.2}", one["value"].as_f64().unwrap())).collect();
    assert!(values.len() > 40);
    assert_eq!(printed.collect::<Vec<_>>(), values);
}
