//! `outflank classic wythoff` and `outflank wythoff solve`.

use serde_json::json;

use crate::scratch::Scratch;
use crate::{output, read};

fn game(options: &str, input: &str) -> String {
    output(&format!("classic wythoff {options}").split_whitespace().collect::<Vec<_>>(), input)
}

#[test]
fn the_sample_run() {
    let text = game("", &read("tests/data/wythoff.in"));
    let heaps: Vec<&str> = text.lines().filter(|line| line.starts_with(' ')).collect();
    assert_eq!(heaps, [" 45     18", " 29     9", " 12     9", " 6     3", " 2     3", " 0     2"]);
    let replies = text.lines().filter_map(|line| {
        Some(line.split_once("selected to remove ")?.1.replace(" from heap ", ""))
    });
    assert_eq!(replies.collect::<Vec<_>>(), ["7a", "3a", "2c", "1a", "1a", "1b"]);
    assert!(text.ends_with("*** Welcome to our new computer overlords! ***\n"));
}

#[test]
fn the_options_change_the_game() {
    let lost = game("--opponent perfect --hints --heaps 0 2", "b\n1\n");
    assert!(
        lost.contains("Hint: every move loses")
            && lost.contains("overlords")
            && !lost.contains("Number 1")
    );
    let won = game("--opponent perfect --hints --heaps 7 7 --rules classic", "c\n7\n");
    assert!(won.contains("or 7 from heap c.") && won.ends_with("*** You win! ***\n"), "{won}");
    assert!(
        game("--opponent human --heaps 1 1", "a\n1\nb\n1\n").ends_with("*** Player 2 wins! ***\n")
    );
}

#[test]
fn solve_lists_the_winning_moves_or_refuses() {
    let scratch = Scratch::new();
    assert_eq!(scratch.json("wythoff solve 0 47"), json!({ "win": false, "moves": [] }));
    assert_eq!(
        scratch.json("wythoff solve 0 10000")["moves"],
        json!([{ "heap": "b", "take": 3857 }])
    );
    let huge = scratch.json("wythoff solve 1000000000000000000 2 --rules classic");
    assert_eq!(huge["moves"], json!([{ "heap": "a", "take": 999_999_999_999_999_999u64 }]));
    for heaps in
        ["50001 1", "-1 1", "1 1.5", "1000000000000000001 1 --rules classic", "501 1 --svg map.svg"]
    {
        scratch.assert_refused(&format!("wythoff solve {heaps}"), "the limit");
    }
}

#[test]
fn the_drawing_has_a_dot_for_each_losing_position() {
    let scratch = Scratch::new();
    scratch.output("wythoff solve 5 7 --rules classic --svg map.svg");
    let svg = scratch.read("map.svg");
    let dots = svg.split("<title>").skip(1).map(|rest| rest.split('<').next().unwrap());
    assert_eq!(dots.collect::<Vec<_>>(), ["0, 0", "1, 2", "2, 1", "3, 5", "4, 7", "5, 3"]);
}
