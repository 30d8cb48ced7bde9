//! Files as other programs write them and as people type them.

mod support;

use encoding_rs::{BIG5, GBK};
use outflank_board::{Color, Position, Size};
use outflank_records::{Ending, Format};
use support::{items, only, outline};

#[test]
fn sgf_declares_its_encoding() {
    // In Big5, the second byte of each character here is a backslash.
    for (encoding, label, name) in [(BIG5, "Big5", "許功"), (GBK, "GB2312", "张三")] {
        let text = format!("(;FF[4]GM[2]CA[{label}]\nPB[{name}];B[f5];W[d6]C[{name}];B[c3])");
        for bytes in [encoding.encode(&text).0, text.as_bytes().into()] {
            let record = only(bytes);
            assert_eq!(record.game.transcript(), "f5d6c3");
            assert_eq!(
                [record.details.black, record.notes[&1].comment.clone()],
                [name; 2].map(|name| Some(name.into()))
            );
        }
    }
}

#[test]
fn early_sgf_pads_names_with_lower_case() {
    let record = only("(;GaMe[2]SiZe[8]PlayerBlack[Ann];Black[fe];White[df])");
    assert_eq!(
        (record.game.transcript(), record.details.black),
        ("f5d6".into(), Some("Ann".into()))
    );
}

#[test]
fn a_set_up_in_the_middle_of_a_game_starts_another_record() {
    let records = items("(;GM[2]FF[4]SZ[8]PB[Ann]RE[B+R];B[fe];W[df];AB[aa]PL[B];B[cc])");
    let [Ok(before), Ok(after)] = &records[..] else { panic!("{records:?}") };
    assert_eq!([before.game.transcript(), after.game.transcript()], ["f5d6", "c3"]);
    assert_eq!(after.game.start().to_string()[1..], before.game.position().to_string()[1..]);
    assert_eq!(after.game.start().disc("a1".parse().unwrap()), Some(Color::Black));
    assert_eq!((before.outcome(), after.outcome().unwrap().winner), (None, Some(Color::Black)));

    let problems = items("(;GM[2]SZ[4](;AB[a1]AW[b1];B[c1])(;AB[a4]AW[b4];B[c4]))");
    let starts: Vec<_> =
        problems.iter().flatten().map(|one| one.game.start().to_string()).collect();
    assert_eq!(starts, ["XO-------------- X", "------------XO-- X"]);
}

#[test]
fn overtime_is_kept_or_reported() {
    let record = only("(;GM[2]TM[300]OT[5x30 byo-yomi];B[f5])");
    assert!(Format::Sgf.write(&only(Format::Pgn.write(&record))).contains("OT[5x30 byo-yomi]"));
    assert_eq!(Format::Ggf.omissions(&record), ["other SGF properties"]);
}

#[test]
fn every_spelling_of_a_resignation() {
    let row = |result| format!("black,white,result,moves\nAnn,Bob,{result},f5d6c3");
    let mut files =
        ["White resigned", "BLACK WINS BY RESIGNATION", "Bob resigns", "B+R", "1-0 (resign)"]
            .map(row)
            .to_vec();
    files.extend(
        [
            "winner,result,moves\nblack,resigned,f5d6c3",
            "(;FF[4]PB[Ann]SZ[8]RE[B];B[f5];W[d6];B[c3];W[resign])",
            r#"{"position":{"moves":[{"m":"f5"},{"m":"d6"},{"m":"c3"},{"s":"LOSE:RESIGN"}]}}"#,
            "[Termination \"Black won by resignation\"]\n1. f5 d6 2. c3 *",
            "f5d6c3 White resigned",
            "f5 d6 c3 resigns",
        ]
        .map(String::from),
    );
    for file in files {
        let record = only(&file);
        let outcome = record.outcome().map(|outcome| (outcome.winner, outcome.ending));
        assert_eq!(outcome, Some((Some(Color::Black), Some(Ending::Resignation))), "{file}");
        assert_eq!(
            (record.game.transcript(), record.details.other_tags),
            ("f5d6c3".into(), vec![])
        );
    }
    let outcome = |result| only(row(result)).outcome().map(|o| (o.winner, o.margin, o.ending));
    assert_eq!(outcome("Ann lost on time"), Some((Some(Color::White), None, Some(Ending::Time))));
    assert_eq!(outcome("White wins by 12"), Some((Some(Color::White), Some(-12), None)));
    // What is not understood is kept as it stands.
    assert!(Format::Pgn.write(&only(row("adjourned"))).contains("[StatedResult \"adjourned\"]"));
}

#[test]
fn a_session_with_the_game_server_gives_its_games() {
    let game = "|1 (;GM[Othello]PB[ann]TY[8]B[d3]W[c5];)\n";
    assert_eq!(
        outline(format!("READY\n/os: look\n{game}READY\n/os: who 1\n|ann 1720\n{game}READY\n")),
        ["d3c5"; 2]
    );
}

#[test]
fn diagrams_may_have_coordinates_and_frames() {
    let expected: Position = "-----OX--XO-O--- O".parse().unwrap();
    for text in [
        "  a b c d\n1 - - - -\n2 - O X -\n3 - X O -\n4 O - - -\nWhite to move\n",
        "  A B C D\n1 . . * . 1\n2 . O X * 2\n3 * X O . 3\n4 O * . . 4\n  A B C D\n\nO\n",
        " +-------+\n4|○|·|·|·|\n3|·|●|○|·|\n2|·|○|●|·|\n1|·|·|·|·|\n +-------+\n  a b c d\nwhite to play\n",
    ] {
        let records = items(text.repeat(2));
        assert!(
            matches!(&records[..], [Ok(one), Ok(_)] if *one.game.position() == expected),
            "{text}{records:?}"
        );
    }
    let torn = outline("1 - - - -\n2 - O X -\n4 O - - -\n");
    assert_eq!(torn, ["game 1, line 1: the diagram has no row 3 of 4 squares"]);
}

#[test]
fn names_may_stand_beside_a_transcript() {
    for text in [
        "f5d6c3 Ann Bob",
        "Ann Bob f5 d6 c3",
        "f5d6c3 Ann vs Bob",
        "Ann - Bob f5d6c3 White resigned",
    ] {
        let record = only(text);
        assert_eq!(record.game.transcript(), "f5d6c3");
        assert_eq!(
            [record.details.black, record.details.white].map(Option::unwrap),
            ["Ann", "Bob"]
        );
    }
    assert_eq!(only("f5d6c3 a fine start").root_note.comment.as_deref(), Some("a fine start"));
    assert!(outline("f5d6 cthree")[0].contains("move 3: \"cthree\" is not a square"));
}

#[test]
fn a_typo_is_blamed_on_its_own_move_however_the_lines_fall() {
    let game = "f5d6c4d3c3f4c5b3c2e6c6b4b5d2e3a6c1d7f3f6f7e2d1f1f2g5e7g4b6c7a4a3a5g6c8d8f8e8g3h3h5h6h4e1g1g2h1h2g7h8h7g8b2a1b1a2a7b8b7a8";
    for (number, typo) in [(23, "a1"), (21, "a1"), (22, "d3"), (41, "d4")] {
        let mut squares: Vec<_> = (0..60).map(|at| &game[2 * at..2 * at + 2]).collect();
        squares[number - 1] = typo;
        for width in [1, 2, 10, 20, 60] {
            let text = squares.chunks(width).map(|line| line.concat() + "\n").collect::<String>();
            let mut reader = outflank_records::Reader::new(text.as_bytes(), Size::STANDARD);
            assert_eq!(reader.next().unwrap().unwrap_err().move_number(), Some(number), "{text}");
            assert!(reader.next().is_none(), "{text}");
        }
    }
}
