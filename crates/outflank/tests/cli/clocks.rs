//! What the host tells programs about their time, and what it says when they cannot be told.

use std::time::Duration;

use outflank_records::ggf::Ggf;

use crate::BINARY;
use crate::scratch::{Scratch, faulty, tool};

/// The lines sent to `seat` in one game on 4x4, and the warnings about it.
fn told(seat: &str, control: &str) -> (Vec<String>, String) {
    let scratch = Scratch::new();
    let options = "--games 1 --size 4 --opening-moves 2 --margin 600 --log --out out";
    let summary = scratch.json(&format!("match \"{seat}\" greedy {control} {options}"));
    assert_eq!(scratch.games("out")[0]["end"], "finished");
    let log = scratch.read("out/logs/game-1.log");
    let lines = log.lines().filter_map(|line| Some(line.split_once("player1 < ")?.1.to_owned()));
    (lines.collect(), summary["warnings"].to_string())
}

#[test]
fn each_kind_of_gtp_engine_gets_the_form_that_it_reads_as_meant() {
    let Some(_) = tool("python3") else { return };
    for (dialect, control, settings, left, warning) in [
        ("none", "--time 60 --increment 1", "kata-time_settings fischer 60 1", "b 60 0", ""),
        ("no-extensions", "--time 60 --increment 1", "time_settings 60 0 0", "b 60 0", ""),
        ("none", "--move-time 20.5", "time_settings 0 20.5 1", "b 20.500 1", ""),
        ("none", "--time 600 --move-time 20", "time_settings 0 20 1", "b 20 1", ""),
        ("none", "--time 60 --move-time 20", "time_settings 60 0 0", "b 60 0", "cannot state both"),
        ("whole-seconds", "--move-time 2.5", "time_settings 0 2 1", "b 2 1", "only whole seconds"),
        ("edax", "--move-time 2", "time_settings 2 0 1", "b 2 1", ""),
        ("edax", "--move-time 0.5", "time_settings 0 0 1", "b 0.500 1", "0.1 s of the 0.5 s"),
        ("edax", "--time 0.3", "time_settings 1 0 0", "b 0 0", "can lose on time"),
        ("edax", "--time 60", "time_settings 60 0 0", "b 59.500 0", ""),
    ] {
        let (lines, warnings) = told(&faulty(dialect), control);
        assert_eq!(lines.iter().rfind(|line| line.contains("time_settings")).unwrap(), settings);
        assert!(lines.contains(&format!("time_left {left}")), "{lines:?}");
        assert!(
            warnings.contains(warning) && (warnings == "[]") == warning.is_empty(),
            "{warnings}"
        );
    }
    let (_, warnings) = told(&faulty("no-clock"), "--time 60");
    assert!(warnings.contains("bot refuses time_settings"), "{warnings}");
}

#[test]
fn an_nboard_engine_gets_the_game_once_and_still_knows_its_clock() {
    let seat = format!("nboard:'{BINARY}' nboard");
    for (control, least, most) in
        [("--move-time 20.5", 20.49, 20.51), ("--time 600 --increment 100", 700.0, 1200.0)]
    {
        let (lines, warnings) = told(&seat, control);
        let games = Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix("set game ")));
        assert_eq!((games.len(), warnings.as_str()), (1, "[]"), "{lines:?}");
        let mut game: Ggf = games[0].parse().unwrap();
        lines
            .iter()
            .filter_map(|line| line.strip_prefix("move "))
            .for_each(|it| game.play(it).unwrap());
        let clock = game.clocks[0].as_ref().map(Duration::as_secs_f64).unwrap();
        assert!((least..most).contains(&clock), "{lines:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn edax_is_known_to_read_no_clock_on_nboard() {
    let seat = format!("nboard,depth=5:sh -c '\\\"{BINARY}\\\" nboard | sed -u s/Outflank/Edax5/'");
    let (_, warnings) = told(&seat, "--time 600");
    assert!(warnings.contains("plays at depth 5, whatever the time control"), "{warnings}");
}
