//! `outflank gtp` and `outflank nboard`.

use outflank_board::{Game, Position, Size};
use outflank_records::ggf::Ggf;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{output, read};

/// Black must pass after these moves.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn gtp(commands: impl AsRef<[u8]>) -> Vec<String> {
    let text = output(&["gtp", "--depth", "2"], commands);
    text.split_terminator("\n\n").map(|response| response.trim().to_owned()).collect()
}

fn plays(transcript: &str) -> String {
    let squares = (0..transcript.len()).step_by(2).map(|at| &transcript[at..at + 2]);
    squares
        .zip(["B", "white"].iter().cycle())
        .map(|(at, color)| format!("play {color} {at}\n"))
        .collect()
}

fn nboard(commands: impl AsRef<[u8]>) -> Vec<String> {
    output(&["nboard"], commands).lines().map(String::from).collect()
}

fn ggf(transcript: &str) -> String {
    Ggf::new(Game::from_transcript(Position::start(Size::STANDARD), transcript).unwrap())
        .to_string()
}

#[test]
fn gtp_takes_a_pass_written_asked_for_or_skipped() {
    for (pass, response) in [("", "="), ("play b pass\n", "="), ("genmove b\n", "= pass")] {
        let responses = gtp(format!("{}{pass}genmove w\n", plays(BEFORE_A_PASS)));
        let [.., before, last] = &responses[..] else { panic!() };
        assert!(before == response && ["= e3", "= f6"].contains(&last.as_str()), "{responses:?}");
    }
}

#[test]
fn gtp_answers_as_the_protocol_has_it() {
    for (command, response) in [
        ("7 protocol_version # why", "=7 2"),
        ("known_command undo", "= true"),
        ("known_command loadsgf", "= false"),
        ("boardsize 7", "? unacceptable size"),
        ("3 dance", "?3 unknown command"),
        ("play w f5", "? illegal move"),
        ("play b pass", "? illegal move"),
        ("play b", "? syntax error"),
        ("play red f5", "? syntax error"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
        ("time_settings nan 0 0", "? syntax error"),
    ] {
        assert_eq!(gtp(command), [response]);
    }
    let wipe_out = gtp(plays("d3c3b3d2e1d6d7e3f4") + "genmove w\ngenmove b\nfinal_score\n");
    assert_eq!(wipe_out[9..], ["= pass", "= pass", "= B+64"]);
    assert_eq!(
        gtp("boardsize 20\nreg_genmove b\nplay b l11\nundo\nplay b l11\nquit\nname\n").len(),
        6
    );
}

#[test]
fn gtp_undo_takes_back_a_skipped_pass_with_its_move() {
    let responses = gtp(plays(BEFORE_A_PASS) + "showboard\nplay w e3\nundo\nshowboard\n");
    assert_eq!(responses[8], responses[11]);
}

#[test]
fn nboard_passes_and_plays_on() {
    let game = ggf(BEFORE_A_PASS);
    let lines = nboard(format!(
        "set depth 2\nset game {game}\ngo\nset game {}\ngo\n",
        game.replace(";)", "B[PA];)")
    ));
    assert_eq!(lines[0], "=== PA");
    assert!(lines[1].starts_with("=== E3/") || lines[1].starts_with("=== F6/"), "{lines:?}");
}

#[test]
fn nboard_forgets_a_white_start_when_a_new_game_is_set() {
    let white_first = ggf("").replace(" *]", " O]");
    let lines = nboard(format!(
        "set depth 2\nset game {white_first}\nset game {}\nmove F5/0.00/1\nhint 9\n",
        ggf("")
    ));
    let mut replies: Vec<&str> =
        lines.iter().filter_map(|line| line.strip_prefix("search ")?.get(..2)).collect();
    replies.sort_unstable();
    replies.dedup();
    assert_eq!(replies, ["D6", "F4", "F6"]);
}

#[test]
fn nboard_hints_are_exact_near_the_end() {
    let board = "--O*-OO---OOOO-*-OOOO-O*-OOOOO***OO**O**-OOOOOO**O**-O-*O--*****";
    let lines = nboard(format!(
        "set depth 20\nset game (;GM[Othello]TI[15:00]TY[8]BO[8 {board} *];)\nhint 2\n"
    ));
    let [.., best, second, done] = &lines[..] else { panic!() };
    assert!(best.starts_with("search G7") && best.ends_with(" 32.00 0 100%"), "{best}");
    assert!(second.starts_with("search B2") && second.ends_with(" 28.00 0 100%"), "{second}");
    assert_eq!(done, "status");
}

#[test]
fn gogui_is_told_the_rules() {
    let asked = ["game_id", "board_size", "board", "side_to_move", "legal_moves", "final_result"];
    let asked = asked.map(|it| format!("gogui-rules_{it}\n")).concat();
    let responses =
        gtp(format!("boardsize 4\nplay b b1\nknown_command gogui-rules_board\n{asked}"));
    let expected = [
        "true",
        "Othello",
        "4",
        "....\n.XO.\n.XX.\n.X..",
        "white",
        "a1 c1 a3",
        "The game is not over.",
    ];
    assert_eq!(responses[2..], expected.map(|it| format!("= {it}")));
    assert_eq!(gtp(plays(BEFORE_A_PASS) + "gogui-rules_legal_moves\n")[8], "= pass");
    assert_eq!(
        gtp(plays("d3c3b3d2e1d6d7e3f4") + "gogui-rules_final_result\n")[9],
        "= Black wins by 64."
    );
}

#[test]
fn nboard_analyses_every_position_of_a_game_for_the_side_to_move() {
    let values = |commands: String| -> Vec<String> {
        nboard(commands)
            .iter()
            .filter_map(|line| Some(line.strip_prefix("analysis ")?.to_owned()))
            .collect()
    };
    let lines = values(read("tests/data/faults/nboard-analyze.txt"));
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line[..2])), ["3 ", "2 ", "1 ", "0 "]);
    let wipe_out =
        values(format!("set depth 2\nset game {}\nanalyze\n", ggf("d3c3b3d2e1d6d7e3f4")));
    assert_eq!(wipe_out[..2], ["9 -64.00", "8 64.00"]);
}

#[test]
fn nboard_reads_names_with_brackets() {
    let lines = nboard(read("tests/data/faults/nboard-bracket.txt"));
    let answer = lines.last().unwrap();
    assert!(["=== D6", "=== F4", "=== F6"].contains(&&answer[..6]), "{lines:?}");
}

#[test]
fn nboard_thinks_on_in_the_two_minutes_of_grace() {
    let commands = read("tests/data/faults/nboard-grace.txt").replace("depth 16", "depth 5");
    let answer = output(&["nboard", "--no-book"], commands);
    let search = answer.lines().nth(1).unwrap();
    assert!(search.starts_with("search ") && search.ends_with(" 0 5"), "{answer}");
}

#[test]
fn ping_interrupts_searches_that_would_never_end() {
    let lines = nboard("set depth 60\nhint 4\nping 1\ngo\nping 2\n");
    let [.., first, answer, second] = &lines[..] else { panic!() };
    assert_eq!((first.as_str(), &answer[..4], second.as_str()), ("pong 1", "=== ", "pong 2"));
}

#[test]
fn nboard_reports_a_bad_game_or_move_and_keeps_the_last() {
    let lines =
        nboard("set depth 1\nmove A1\nset game (;BO[8 --- *];)\nset game nonsense\nsing\ngo\n");
    assert!(lines[..3].iter().all(|line| line.starts_with("status error: ")), "{lines:?}");
    assert!(lines[3].starts_with("=== "));
}

#[test]
fn garbage_gets_an_answer_or_is_skipped_and_never_crashes() {
    let words = "play genmove reg_genmove undo boardsize clear_board time_settings time_left komi move go hint set game \
                 depth ping b w f5 d6 c3 pass PA// t20 0 1 2 -1 1e19 1e308 nan 99999999999999999999 é \0 (; ;) ] \
                 (;BO[4-----O*--*O-----*]TI[1e19/1e19]B[b1//1e19];) (;BO[é];) (;BO[20];)";
    let (words, mut random) = (words.split(' ').collect::<Vec<_>>(), ChaCha8Rng::seed_from_u64(1));
    let mut input = b"\xff\xfe\n".repeat(2);
    input.extend("x".repeat(200_000).bytes().chain([b'\n']));
    for _ in 0..20_000 {
        let length = random.random_range(1..=4);
        let line: Vec<&str> = (0..length).map(|_| *words.choose(&mut random).unwrap()).collect();
        input.extend(line.join(" ").bytes().chain([b'\n']));
    }
    input.extend(b"set game (;BO[4-----O*--*O-----*]TI[1e19/1e19]B[b1//1e19];)\ngo\ntime_settings 1e19 1e19 0\ngenmove b\nping end\n");
    let responses = gtp(&input);
    assert_eq!(responses.len(), 20_008);
    assert!(responses.iter().all(|response| response.starts_with(['=', '?'])));
    assert!(output(&["nboard", "--depth", "2"], &input).ends_with("pong end\n"));
}
