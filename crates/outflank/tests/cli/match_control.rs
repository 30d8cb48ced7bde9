//! Time odds, adjudication, openings as positions, and what makes a match the same match.

use outflank_board::{Color, Game, Position, Size};
use outflank_engine::{Engine, Monitor, Settings};
use serde_json::json;

use crate::scratch::{Scratch, tool};
use crate::{BINARY, read};

#[test]
fn each_player_can_have_its_own_time() {
    let scratch = Scratch::new();
    let summary =
        scratch.json("match minimax minimax --games 2 --time 600,1e-9 --margin 0 --out a");
    assert_eq!(summary["forfeits"], json!([0, 2]));
    scratch.assert_refused(
        "match minimax minimax --games 2 --time 600,5 --margin 0 --out a",
        "another time control",
    );

    let players = "['greedy', 'random', { seat = 'minimax', move-time = 1e-9 }]";
    scratch.write("t.toml", format!("margin = 0\nmove-time = 600\nplayers = {players}"));
    scratch.output("tournament t.toml --out b");
    let games = scratch.games("b");
    assert_eq!(games.iter().filter(|game| game["forfeit"]["player"] == "minimax").count(), 4);
    assert_eq!(games.iter().filter(|game| game["end"] == "finished").count(), 2);
    scratch.assert_refused("tournament t.toml --time 1,2 --out c", "two times need two players");
}

#[test]
fn an_adjudicated_game_has_the_score_of_perfect_play() {
    let scratch = Scratch::new();
    let summary = scratch.json("match random random --games 6 --adjudicate 9 --out out");
    let (mut engine, mut discs) = (Engine::new(Settings::default()).unwrap(), 0);
    for (record, sign) in scratch.games("out").iter().zip([1, -1].into_iter().cycle()) {
        let moves = record["moves"].as_str().unwrap();
        let end =
            *Game::from_transcript(Position::start(Size::STANDARD), moves).unwrap().position();
        let score = engine.solve(&end, &Monitor::new()).bounds.exact().unwrap();
        let score = if end.turn() == Color::Black { score } else { -score };
        assert_eq!(
            (end.empties().len(), &record["end"], &record["score"]),
            (9, &json!("adjudicated"), &json!(score))
        );
        discs += sign * score;
    }
    assert_eq!(
        (&summary["margin"], &summary["forfeits"]),
        (&json!(f64::from(discs) / 6.0), &json!([0, 0]))
    );
    scratch.assert_refused(
        "match random random --games 6 --out out",
        "adjudicate was 9, and is now not set",
    );
    scratch.assert_refused("match random random --games 6 --adjudicate 60 --out b", "use 1 to 26");
}

#[test]
fn an_sprt_takes_its_error_rates() {
    let scratch = Scratch::new();
    let command = "match greedy greedy --games 2 --sprt 0,5 --out out";
    let report = scratch.output(&format!("{command} --alpha 0.01 --beta 0.2"));
    assert!(report.contains("in (-1.60, +4.38)"), "{report}");
    scratch.assert_refused(&format!("{command} --beta 1"), "beta: use a risk above 0");
}

#[test]
fn openings_may_be_positions() {
    let scratch = Scratch::new();
    let start = "--------------XO----OXX---O--------- O";
    scratch.write("openings", format!("{start};\nc2\n"));
    let rest = "random --games 4 --size 6 --depth 2 --openings openings --out";
    scratch.output(&format!("match x=engine:book=off {rest} direct"));
    scratch.output(&format!("match \"x=nboard:'{BINARY}' nboard --no-book\" {rest} nboard"));
    let games = scratch.games("direct");
    assert_eq!(games, scratch.games("nboard"));
    assert_eq!((&games[1]["start"], games[2].get("start")), (&json!(start), None));
    let game = Game::from_transcript(start.parse().unwrap(), games[1]["moves"].as_str().unwrap());
    assert_eq!(games[1]["score"], game.unwrap().position().margin(Color::Black));

    scratch
        .assert_refused(&format!("match \"gtp:'{BINARY}' gtp\" {rest} gtp"), "GTP cannot set up");
    scratch.assert_refused(
        "match greedy random --games 2 --openings openings --out b",
        "line 1: it is on 6x6",
    );
}

#[test]
fn a_match_is_extended_but_never_shortened_or_replayed_in_silence() {
    let scratch = Scratch::new();
    let command = |games, out| format!("match random greedy --games {games} --out {out}");
    scratch.output(&command(5, "out"));
    assert_eq!(scratch.run(&command(12, "out")).err, "");
    scratch.output(&command(12, "whole"));
    assert_eq!(scratch.games("out"), scratch.games("whole"));
    assert!(scratch.run(&command(12, "out")).err.contains("nothing was played"));
    scratch.assert_refused(&command(5, "out"), "games was 12, and is now 5");
}

#[test]
fn a_match_knows_when_a_script_has_changed() {
    let (Some(_), scratch) = (tool("python3"), Scratch::new()) else { return };
    let bot = read("../../examples/gtp_bot.py");
    scratch.write("bots/bot.py", &bot);
    let command = "match 'ann=gtp,dir=bots:python3 -u bot.py' greedy --size 4 --games 2 --out out";
    scratch.output(command);
    scratch.write("bots/bot.py", bot.replace("return max(", "return min("));
    scratch.assert_refused(command, "the file bots/bot.py of ann has changed");
    scratch.write("bots/bot.py", &bot);
    scratch.output(command);
}
