//! `outflank review`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use outflank_board::{Color, Game, Move, Position, Size, Symmetry};
use outflank_engine::{Candidates, Engine, Limits, Monitor, Settings};
use outflank_records::Record;
use serde_json::{Value, json};

use crate::reference::shared;
use crate::scratch::Scratch;
use crate::{BINARY, objects, output, run};

/// Another program valued its move 53 wrongly. It ends 33-31.
const REPORTED: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7\
                        b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";
/// On 4x4, where every value is exact. Black passes before move 11, and loses 7-9.
const SMALL: &str = "a2a1c4d2d1d4d3a3b1c1b4a4";

fn reviewed(input: &str, options: &[&str]) -> Value {
    objects(&output(&[&["review", input, "--json"], options].concat(), "")).remove(0)
}

fn column(review: &Value, field: &str) -> Vec<Value> {
    review["moves"].as_array().unwrap().iter().map(|one| one[field].clone()).collect()
}

fn game(size: Size, moves: &str) -> Game {
    Game::from_transcript(Position::start(size), moves).unwrap()
}

/// The position before each move that is not a pass.
fn positions(game: &Game) -> Vec<Position> {
    game.history().filter(|(_, played)| *played != Move::Pass).map(|(at, _)| *at).collect()
}

fn small_pgn(black: &str, white: &str) -> String {
    format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Size \"4\"]\n{SMALL}\n")
}

#[test]
fn the_last_twenty_moves_are_exact_and_right_in_any_order() {
    let review = reviewed(REPORTED, &["--depth", "2"]);
    let move_53 = &review["moves"][52];
    assert_eq!(
        [&move_53["move"], &move_53["side"], &move_53["value"]],
        [&json!("b3"), &json!("black"), &json!(2)]
    );
    assert_eq!(column(&review, "loss")[50..], [0; 10]);
    assert_eq!(column(&review, "exact")[40..], [true; 20]);
    assert_eq!((&review["score"], &review["black"]), (&json!(2), &Value::Null));

    let mut last: Vec<String> =
        positions(&game(Size::STANDARD, REPORTED))[40..].iter().map(Position::to_string).collect();
    let scores = |positions: &[String]| -> Vec<Value> {
        let solved = objects(&output(&["solve", "-", "--json"], positions.join("\n")));
        solved.iter().map(|solution| solution["score"].clone()).collect()
    };
    let mut expected = column(&review, "best_value").split_off(40);
    assert_eq!(scores(&last), expected);
    assert_eq!(last.chunks(1).flat_map(scores).collect::<Vec<_>>(), expected);
    last.reverse();
    expected.reverse();
    assert_eq!(scores(&last), expected);
}

#[test]
fn a_game_that_leaves_squares_empty_still_has_twenty_exact_moves() {
    let size = Size::new(6).unwrap();
    let play_out = |stride: usize| {
        let mut game = Game::new(Position::start(size));
        while !game.position().is_over() {
            let mut legal = game.position().legal_moves();
            let pick = legal.nth(stride * game.moves().len() / 7 % legal.len().max(1));
            game.play(pick.map_or(Move::Pass, Move::Place)).unwrap();
        }
        game
    };
    let game = (0..500).map(play_out).find(|game| game.position().empties().len() == 2).unwrap();
    let exact = column(&reviewed(&game.transcript(), &["--size", "6", "--depth", "1"]), "exact");
    assert_eq!(exact[10..], [true; 20]);
}

#[test]
fn exact_values_agree_with_a_solve_of_every_move() {
    // The second and third stop just before and just after the pass.
    for moves in [SMALL, &SMALL[..20], &SMALL[..22]] {
        let review = reviewed(moves, &["--size", "4"]);
        for (one, position) in
            review["moves"].as_array().unwrap().iter().zip(positions(&game(Size::MIN, moves)))
        {
            let all = objects(&output(&["solve", &position.to_string(), "--all", "--json"], ""))
                .remove(0);
            let score = |field: &str| all["moves"][one[field].as_str().unwrap()].as_i64().unwrap();
            assert_eq!((&one["value"], &one["best_value"]), (&json!(score("move")), &all["score"]));
            assert_eq!(one["loss"], score("best") - score("move"));
            assert_eq!(
                (one["loss"] == 0, &one["line"][0]),
                (one["best"] == one["move"], &one["best"])
            );
            let line = one["line"].as_array().unwrap().iter();
            let end = line.fold(position, |at, next| {
                at.play(next.as_str().unwrap().parse().unwrap()).unwrap()
            });
            assert!(end.is_over() && all["score"] == end.margin(position.turn()));
        }
    }
}

#[test]
fn a_shallow_search_leaves_no_trace_in_a_proof() {
    let position = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    let review = reviewed(&format!("{position};b2"), &[]);
    let one = &review["moves"][0];
    assert_eq!(
        json!([one["best"], one["best_value"], one["value"], one["loss"]]),
        json!(["g7", 32, 28, 4])
    );

    let (position, monitor) = (position.parse().unwrap(), Monitor::new());
    let mut engine = Engine::new(Settings::default()).unwrap();
    let cold = engine.solve_all(&position, &monitor).moves;
    let mut shallow = Limits::default();
    shallow.depth = Some(2);
    engine.analyze(&position, Candidates::All, shallow, &monitor, |_| {});
    assert_eq!(engine.solve_all(&position, &monitor).moves, cold);
    assert_eq!(
        cold[..2].iter().map(|(at, score)| format!("{at} {score}")).collect::<Vec<_>>(),
        ["g7 +32", "b2 +28"]
    );
}

#[test]
fn a_search_with_no_time_gives_a_move_that_is_not_called_exact() {
    let ffo_40 =
        "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X".parse().unwrap();
    let mut limits = Limits::default();
    limits.time = Some(std::time::Duration::from_micros(100));
    let mut engine = Engine::new(Settings::default()).unwrap();
    let analysis = engine.analyze(&ffo_40, Candidates::Best(1), limits, &Monitor::new(), |_| {});
    assert!(ffo_40.play(analysis.moves[0].played).is_ok() && !analysis.moves[0].exact);
}

#[test]
fn a_wipe_out_ends_the_game_at_64() {
    let review = reviewed("d3c3b3d2e1d6d7e3f4", &["--depth", "2"]);
    assert_eq!(
        json!([review["score"], review["finished"], review["moves"][8]["exact"]]),
        json!([64, true, true])
    );
    assert_eq!((column(&review, "value").len(), &review["moves"][8]["value"]), (9, &json!(64)));
}

#[test]
fn values_are_the_same_however_the_board_is_turned() {
    let [tiger, turned] =
        ["f5d6c3d3c4", "c4e3f6e6f5"].map(|moves| reviewed(moves, &["--depth", "5"]));
    assert_eq!((&tiger["opening"], &turned["opening"]), (&json!("Tiger"), &json!("Tiger")));
    assert_eq!(column(&tiger, "value"), column(&turned, "value"));
    assert_eq!(tiger["moves"][0]["loss"], 0);

    let whole = game(Size::STANDARD, REPORTED);
    let images = Symmetry::ALL.map(|symmetry| {
        let squares = whole
            .moves()
            .iter()
            .filter_map(|played| symmetry.apply(Size::STANDARD, played.square()?));
        format!(
            "{};{}\n",
            whole.start().transformed(symmetry),
            squares.map(|at| at.to_string()).collect::<String>()
        )
    });
    let reviews = objects(&output(
        &["review", "-", "--json", "--depth", "3", "--exact", "10"],
        images.concat(),
    ));
    assert_eq!(reviews.len(), 8);
    for field in ["value", "loss"] {
        assert!(reviews.iter().all(|review| column(review, field) == column(&reviews[0], field)));
    }
}

#[test]
fn threads_and_neighbours_change_nothing() {
    let games = [REPORTED, "f5d6c3", &REPORTED[..60], REPORTED].join("\n");
    let on = |threads| {
        output(
            &["review", "-", "--json", "--depth", "3", "--exact", "12", "--threads", threads],
            &games,
        )
    };
    let alone = on("1");
    assert_eq!(on("5"), alone);
    let reviews = objects(&alone);
    assert_eq!(reviews[0]["moves"], reviews[3]["moves"]);
    assert!(column(&reviews[0], "loss").iter().all(|loss| loss.as_f64().unwrap() >= 0.0));
}

#[test]
fn every_size_is_reviewed() {
    for size in Size::all() {
        let mut game = Game::new(Position::start(size));
        for _ in 0..6 {
            game.place(game.position().legal_moves().next().unwrap()).unwrap();
        }
        let review =
            reviewed(&game.transcript(), &["--size", &size.side().to_string(), "--depth", "2"]);
        assert_eq!((column(&review, "best").len(), &review["size"]), (6, &json!(size.side())));
    }
}

#[test]
fn given_moves_do_not_count() {
    let check = |review: Value| {
        assert_eq!(column(&review, "loss")[..8], [0; 8]);
        assert_eq!(column(&review, "given")[7..9], [true, false]);
        assert_eq!(
            review["totals"]["black"]["moves"].as_u64().unwrap()
                + review["totals"]["white"]["moves"].as_u64().unwrap(),
            52
        );
    };
    check(reviewed(REPORTED, &["--given", "8", "--depth", "2", "--exact", "8"]));
    if let Some(folder) = shared("the real XOT game") {
        check(reviewed(
            folder.join("pgn/playok_xot.pgn").to_str().unwrap(),
            &["--depth", "2", "--exact", "8"],
        ));
    }
}

#[test]
fn the_turning_point_is_the_losers_last_chance() {
    let review = reviewed("c4d2d1d4a2a1b1a3d3c1a4b4", &["--size", "4"]);
    let number = review["turning_point"].as_u64().unwrap() as usize;
    let moves = review["moves"].as_array().unwrap();
    let is_open_to_black =
        |one: &Value| one["side"] == "black" && one["best_value"].as_f64().unwrap() >= 0.0;
    assert!(is_open_to_black(&moves[number - 1]) && !moves[number..].iter().any(is_open_to_black));
    // Where only estimates are to blame, it is still a move of the loser's that lost something.
    let review = reviewed(REPORTED, &["--depth", "2", "--exact", "16"]);
    let turn = &review["moves"][review["turning_point"].as_u64().unwrap() as usize - 1];
    assert!(turn["side"] == "white" && turn["loss"].as_f64().unwrap() > 0.0, "{turn}");
    // Black is lost on 4x4 from the start, and here White never lets go.
    let perfect =
        objects(&output(&["solve", &Position::start(Size::MIN).to_string(), "--json"], ""))
            .remove(0);
    let line: String =
        perfect["line"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert_eq!(reviewed(&line, &["--size", "4"])["turning_point"], Value::Null);
}

#[test]
fn a_drift_in_the_opening_is_not_the_turning_point() {
    // Schotte against Hobo, Antwerpen Open 2024, until Black is far behind.
    let game = "f5d6c3d3c4f4f6g5e3f3g4e2d2h3e6g3c6f7g6c5b4h5e1e7d7c8e8b5h6f2f8c7f1a3a6b6";
    let number = reviewed(game, &["--depth", "8"])["turning_point"].as_u64().unwrap();
    assert!((23..=35).contains(&number), "{number}");
}

#[test]
fn totals_add_up_across_games_past_a_bad_one() {
    let file = [
        small_pgn("Ada", "Ben"),
        small_pgn("Ada", "Ben").replace("c4", "a1"),
        small_pgn("Ben", "Ada"),
    ]
    .concat();
    let one = reviewed(SMALL, &["--size", "4"]);
    let loss = |side: &str| one["totals"][side]["loss"].as_i64().unwrap();
    assert_eq!(
        loss("black") + loss("white"),
        column(&one, "loss").iter().filter_map(Value::as_i64).sum::<i64>()
    );
    // From -10 to the -2 at the end, every disc is accounted for.
    assert_eq!(loss("white") - loss("black"), 8);

    let totals = run(&["review", "-", "--totals", "--json"], &file);
    assert_eq!(totals.status, Some(1));
    assert_eq!(
        totals.err,
        "outflank: standard input: game 2, line 8: move 3: a1 is already taken\n"
    );
    let ada = objects(&totals.out).remove(0);
    assert_eq!(
        json!([ada["player"], ada["games"], ada["wins"], ada["losses"]]),
        json!(["Ada", 2, 1, 1])
    );
    assert_eq!(ada["totals"]["loss"], loss("black") + loss("white"));

    let text = run(&["review", "-"], &file).out;
    for part in [
        "Game 3: Ben 7-9 Ada",
        "  10  White  c1?        +2        8  b4",
        "Black +",
        "Turning point",
        "All 2 games",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn annotated_games_read_back_with_their_values() {
    let read = |text: &str| Record::parse(text, Size::STANDARD).unwrap();
    let ggf = read(&output(&["review", "-", "--to", "ggf"], small_pgn("Ada", "Ben")));
    assert_eq!(
        (ggf.notes[&9].hundredths, ggf.details.name(Color::White)),
        (Some(200), Some("Ben"))
    );
    for format in ["pgn", "sgf"] {
        let text = output(&["review", "-", "--to", format], small_pgn("Ada", "Ben"));
        let comment = read(&text).notes[&9].comment.clone().unwrap();
        assert!(comment.starts_with("+2, a mistake that loses 8; best b4"), "{comment}");
        assert_eq!(read(&text).game, ggf.game);
        assert_eq!(output(&["review", "-", "--to", format], &text), text);
    }
}

#[test]
fn one_players_mistakes_become_problems_that_the_solver_confirms() {
    let scratch = Scratch::new();
    scratch.write("games", small_pgn("Ada", "Ben") + &small_pgn("Cy", "Di"));
    let review = objects(&scratch.output("review games --player BEN --practice ben.obf --json"));
    let is_mistake = |one: &&Value| one["side"] == "white" && !one["grade"].is_null();
    let mistakes = review[0]["moves"].as_array().unwrap().iter().filter(is_mistake).count();
    let solved = objects(&scratch.output("solve ben.obf --check --all --json"));
    assert_eq!((review.len(), solved.len()), (1, mistakes));
    assert!(solved.iter().all(|one| one["position"].as_str().unwrap().ends_with('O')));
    scratch.assert_refused(
        "review games --player Eve",
        "none of the 2 games has a player called \"Eve\"",
    );
}

#[test]
fn names_stay_text_in_the_page_and_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("games", small_pgn("<script>x</script>", "\x1b[31mred").repeat(2));
    let text = scratch.output("review games --html page.html");
    let page = scratch.read("page.html");
    assert!(text.contains("\\u{1b}[31mred") && !text.contains('\x1b'));
    assert!(page.contains("&lt;script&gt;x") && !page.contains("<script"));
    assert_eq!(page.matches("<svg class=graph").count(), 2);
    assert!(
        page.contains("<figure><svg ") && !page.contains("src=") && !page.contains("href='http")
    );
}

#[test]
fn nothing_is_overwritten_by_mistake() {
    let scratch = Scratch::new();
    scratch.write("games", "f5d6");
    scratch.write("page.html", "old");
    scratch.assert_refused("review games --html games", "the report would replace the games");
    scratch.assert_refused("review games --html a --practice a", "two outputs cannot share a file");
    scratch.assert_refused("review f5f5 --html page.html", "f5 is already taken");
    scratch.assert_refused("review '-----OX--XO----- X'", "a position has no moves to review");
    assert_eq!([scratch.read("games"), scratch.read("page.html")], ["f5d6", "old"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_a_search_and_leaves_the_old_report() {
    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    scratch.write("games", small_pgn("Ada", "Ben") + "[Black \"Ada\"]\nf5d6\n");
    scratch.write("page.html", "old");
    let mut command = Command::new(BINARY);
    command.args([
        "review",
        "games",
        "--json",
        "--exact",
        "60",
        "--threads",
        "1",
        "--html",
        "page.html",
    ]);
    let mut child = command
        .current_dir(&scratch.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(
        (child.wait().unwrap().code(), scratch.read("page.html").as_str()),
        (Some(130), "old")
    );
}

#[test]
fn a_closed_pipe_does_not_cost_the_report() {
    let scratch = Scratch::new();
    let forfeited =
        r#"{"format":1,"black":"a","white":"b","size":4,"moves":"","score":-16,"end":"crash"}"#;
    scratch.write("games", small_pgn("Ada", "Ben") + forfeited);
    let (closed, pipe) = std::io::pipe().unwrap();
    drop(closed);
    let mut command = Command::new(BINARY);
    command.args(["review", "games", "--html", "page.html"]).current_dir(&scratch.0).stdout(pipe);
    assert!(command.status().unwrap().success());
    assert!(scratch.read("page.html").contains("Game 2: a 0-16 b"));
}
