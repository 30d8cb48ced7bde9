//! What each format can say, and what happens when a game in it is bad.

mod support;

use std::io::{self, Read};

use outflank_board::{Color, Size};
use outflank_records::{Ending, Format, Outcome, Reader, WthorNames};
use support::{items, only, outline};

const BOARD: &str = "BO[4 ---- -O*- -*O- ---- *]";

#[test]
fn ggf_pairs_komi_and_endings() {
    let file = format!(
        "2 (;GM[Othello]TY[s4k]KB[A2/2]KM[1.5]RE[-5.5:t]{BOARD}B[a2/-1.25/3];)\
         (;GM[othello] TY[4r5] RE[?] BO[4 ---- ***- -*O- ---- O] W[a1];)\n1 (;GM[Othello]TY[10]B[g6];)"
    );
    assert_eq!(outline(&file), ["a2", "a1", "g6"]);
    let first = items(&file).remove(0).unwrap();
    let outcome = first.outcome().unwrap();
    assert_eq!((outcome.margin, outcome.ending), (Some(-4), Some(Ending::Time)));
    assert_eq!(first.notes[&0].hundredths, Some(-125));
    assert!(Format::Ggf.write(&first).contains("TY[4k]KM[1.5]RE[-5.500:t]"));
}

#[test]
fn variants_are_refused_by_name() {
    let octagon = format!("(;GM[Othello]BO[10 {} *];)", "-".repeat(88));
    for (text, name) in [
        ("(;GM[Othello]TY[8a]B[f5];)", "anti-Othello"),
        ("(;GM[Othello]TY[s8ar14];)", "anti-Othello"),
        ("(;GM[Othello]TY[88];)", "octagon"),
        (&octagon, "octagon"),
        ("(;GM[Amazons]TY[10];)", "Amazons"),
        ("(;FF[4]GM[1]SZ[19];B[dd])", "Go"),
        ("[Variant \"Anti-reversi\"]\n1. f5", "anti-Othello"),
        ("[Variant \"Octagon\"]\n1. f5", "octagon"),
        ("[Variant \"rolit\"]\n1. f5", "rolit"),
        ("variant,moves\nanti,f5", "anti-Othello"),
    ] {
        let outline = outline(text);
        assert!(
            outline.len() == 1
                && outline[0].contains(name)
                && outline[0].ends_with("is not played here"),
            "{outline:?}"
        );
    }
}

#[test]
fn sgf_squares_passes_and_variations() {
    let record =
        only("(;GM[2]PB[A\\]b\\\\]AB[ed][d5]AW[dd:dd][e5]B[fe]C[good](;W[d6];B[c3])(;W[f6]))");
    assert_eq!(
        (record.game.transcript().as_str(), record.details.black.as_deref()),
        ("f5d6c3", Some("A]b\\"))
    );
    assert_eq!(
        Format::Ggf.omissions(&record),
        ["square brackets in names", "comments", "variations"]
    );
    for pass in [";B[]", ";B[PA]", ";B[tt]", ""] {
        assert_eq!(outline(format!("(;GM[2]SZ[20]AW[a1]AB[b1]PL[B]{pass};W[c1])")), ["c1"]);
    }
    assert_eq!(outline("(;GM[2]SZ[16]AB[na]AW[oa];B[pa])"), ["p1"]);
    assert_eq!(outline("(;GM[2]SZ[20]AB[rt]AW[st];B[tt])"), ["t20"]);
}

#[test]
fn pgn_takes_the_main_line_and_the_result_of_the_board() {
    let record = only(
        "[White \"B \"the\" B\"]\n[Result \"0-1\"]\n\n1. f5 $1 {a\nb} d6 (1... f6 (1... f4)) ; not f6\n2.\nc3 0-1",
    );
    assert_eq!(record.game.transcript(), "f5d6c3");
    assert_eq!(record.details.white.as_deref(), Some("B \"the\" B"));
    assert_eq!(record.notes[&0].comment.as_deref(), Some("a b"));
    assert_eq!(record.outcome(), Some(Outcome::won_by(Color::White)));
    assert_eq!(only("[Result \"0-13\"]\nd3c3b3d2e1d6d7e3f4").outcome(), Some(Outcome::by(64)));
}

#[test]
fn json_of_quest_and_of_our_matches() {
    let quest = r#"{"args":[{"players":[{"name":"Ada"},{"name":"Ben"}],"position":{"moves":[{"m":"d3"},{"m":"c3"},
        {"m":"b3"},{"m":"b2"},{"m":"f5"},{"m":"a3"},{"m":"a1"},{"m":"c1"},{"m":"-"},{"m":"e3"},{"s":"LOSE"}]}}]}"#;
    let record = only(quest);
    assert_eq!((record.game.moves().len(), record.details.white.as_deref()), (10, Some("Ben")));

    let ours = r#"{"format":1,"game":7,"black":"a","white":"b","size":4,"moves":"a2a1","score":-16,"end":"crash","players":[0,1],"opening":1}"#;
    let record = only(ours);
    assert_eq!((record.details.given_moves, record.details.round.as_deref()), (1, Some("7")));
    assert_eq!(
        record.outcome().map(|o| (o.margin, o.ending)),
        Some((Some(-16), Some(Ending::Forfeit)))
    );
    assert_eq!(outline(format!("[{ours},\n{ours}]")), ["a2a1", "a2a1"]);
    assert!(outline(ours.replace(":1,", ":2,"))[0].contains("needs a later Outflank"));
}

#[test]
fn a_bad_game_names_its_place_and_spares_the_others() {
    for (game, lines) in [
        ("(;GM[Othello]TY[8]\nB[f5]W[d6]B[c3];)\n", 2),
        ("(;FF[4]GM[2]\n;B[f5];W[d6];B[c3])\n", 2),
        ("[Black \"A\"]\n1. f5 d6\n2. c3\n", 3),
        ("{\"moves\":\"f5d6c3\"}\n", 1),
        ("7,f5d6c3\n", 1),
        ("f5d6c3\n", 1),
    ] {
        let file = [game, &game.replace("c3", "a1"), game].concat();
        let error = format!("game 2, line {}: move 3: a1 flips no disc for Black", 2 * lines);
        assert_eq!(outline(&file), ["f5d6c3", &error, "f5d6c3"]);
        // Wherever a game is torn, the next one is read.
        for cut in 1..game.len() - 1 {
            let outline = outline([game, &game[..cut], "\n", game].concat());
            assert!(outline.len() <= 3 && outline[0] == "f5d6c3", "{:?} {outline:?}", &game[..cut]);
            assert_eq!(outline.last().unwrap(), "f5d6c3", "{:?}", &game[..cut]);
        }
    }
    let error = Reader::new(&b"f5\nf5d6a1"[..], Size::STANDARD).nth(1).unwrap().unwrap_err();
    assert_eq!((error.line(), error.game(), error.move_number()), (Some(2), Some(2), Some(3)));
}

#[test]
fn thousands_of_games_may_share_a_line() {
    let ggf = "(;GM[Othello]PB[山田]TY[8]B[f5];)".repeat(5000);
    let json = format!("[{}]", [r#"{"black":"山田","moves":["f5"]}"#; 5000].join(","));
    for file in [ggf, json] {
        let names: Vec<_> =
            items(file).into_iter().map(|item| item.unwrap().details.black.unwrap()).collect();
        assert_eq!(names, ["山田"; 5000]);
    }
}

#[test]
fn limits_are_stated_and_hold_against_endless_input() {
    let first_error = |start: &'static str, byte| {
        let source = start.as_bytes().chain(io::repeat(byte));
        Reader::new(source, Size::STANDARD).next().unwrap().unwrap_err().to_string()
    };
    for start in ["(;GM[2]C[", "{\"a\":\"", "[Event \""] {
        assert!(
            first_error(start, b'x').ends_with("longer than the limit of 4194304 bytes"),
            "{start}"
        );
    }
    assert!(first_error("(;GM[2]", b'(').ends_with("deeper than the limit of 1000"));
    assert!(first_error("{\"a\":", b'[').ends_with("deeper than the limit of 64"));
    assert!(outline(format!("[Event \"a\"]\n{}", "(".repeat(2000)))[0].ends_with("limit of 1000"));
    assert!(
        outline(format!("[Black \"{}\"]\nf5", "x".repeat(5000)))[0]
            .ends_with("limit of 4096 bytes")
    );
    assert_eq!(outline(format!("f5\n{}\nf5f6", "x".repeat(100_000)))[2], "f5f6");
}

fn wthor(board: u8, promised: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![20, 26, 1, 2, promised, 0, 0, 0, 0, 0, 0xea, 7, board, 0, 24, 0];
    for moves in games {
        let end = file.len() + if board == 10 { 104 } else { 68 };
        file.extend([1, 0, 1, 0, 9, 0, 40, 40].iter().chain(*moves));
        file.resize(end, 0);
    }
    file
}

#[test]
fn wthor_sizes_names_and_damage() {
    assert_eq!(
        outline([wthor(0, 1, &[&[56, 64]]), wthor(10, 1, &[&[79, 89]])].concat()),
        ["f5d6", "g6e7"]
    );
    assert_eq!(
        outline(wthor(8, 4, &[&[56, 0, 64], &[56, 11], &[56]])),
        [
            "game 1: move 2: the byte 0 is not a square",
            "game 2: move 2: a1 flips no disc for White",
            "f5",
            "game 4: the file is cut short: 1 of the 4 games in its WTHOR header are missing"
        ]
    );
    assert!(outline(wthor(8, 1, &[&[56], &[56]]))[1].ends_with("more data follows them"));

    let mut players = vec![20, 26, 1, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0];
    players.extend([&b"???"[..], &[0; 17], b"Ren\xe9\0junk", &[0; 11]].concat());
    let file = wthor(8, 1, &[&[56]]);
    let record =
        Reader::new(&file[..], Size::MIN).with_names(WthorNames::new(&players, &[])).next();
    let details = record.unwrap().unwrap().details;
    assert_eq!(
        [details.black, details.white, details.date].map(Option::unwrap),
        ["René", "Player 9", "2026"]
    );
    assert_eq!(details.outcome, Some(Outcome::by(16)));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wthor.jou"), &players).unwrap();
    std::fs::write(folder.path().join("games.txt"), &file).unwrap();
    let record = Reader::open(folder.path().join("games.txt"), Size::STANDARD).unwrap().next();
    assert_eq!(record.unwrap().unwrap().details.black.unwrap(), "René");
}
