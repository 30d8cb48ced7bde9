//! One game, as people type it and as programs save it.

mod support;

use outflank_board::{Position, Size};
use outflank_records::{Format, Record};
use support::{items, only, outline};

/// Black must pass before the last move.
const GAME: &str = "d3c3b3b2f5a3a1c1e3";

#[test]
fn every_spelling_of_a_transcript() {
    for text in [
        "D3C3B3B2F5A3A1C1E3",
        "d3 c3 b3 b2 f5 a3 a1 c1 pass e3",
        "D3c3B3b2F5a3A1c1PAe3",
        "d3,c3,b3,b2,f5,a3,a1,c1,ps,e3,",
        "d3; c3; b3; b2; f5; a3; a1; c1; e3",
        "d3-c3-b3-b2-f5-a3-a1-c1-e3",
        "d3\tc3\tb3\tb2\tf5\ta3\ta1\tc1\te3",
        "d3/c3|b3_b2.f5 -> a3 → a1:c1 (pass) e3",
        "d 3 c 3 b 3 b 2 f 5 a 3 a 1 c 1 e 3",
        "d3c3 b3b2, f5a3, a1c1, e3",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3",
        "D3 c3 2. B3 b2 3. F5 a3 4. A1 c1 5... e3 *",
        "1.d3c32.b3b23.f5a34.a1c15.e3",
        "1) d3 2) c3 3) b3 4) b2 5) f5 6) a3 7) a1 8) c1 9) e3",
        "(1) d3 (2) c3 (3) b3 (4) b2 (5) f5 (6) a3 (7) a1 (8) c1 (9) e3",
        "1 d3 c3 2 b3 b2 3 f5 a3 4 a1 c1 5 e3",
        "1: d3 2: c3 3: b3 4: b2 5: f5 6: a3 7: a1 8: c1 10: e3",
        "B d3 W c3 B b3 W b2 B f5 W a3 B a1 W c1 W e3",
        "●d3○c3●b3○b2●f5○a3●a1○c1○e3",
        "ｄ３、ｃ３、ｂ３、ｂ２　Ｆ５ーＡ３ａ１ｃ１パスｅ３",
        "['d3', 'c3', 'b3', 'b2', 'f5', 'a3', 'a1', 'c1', 'e3']",
        "\"d3c3b3b2f5a3a1c1e3\",,,",
        "d3! c3? b3 {so so} b2 f5 a3 a1 c1 e3 20-44 # resigned",
        "d3c3b3b2f5a3a1c1e3 (20-44)",
        "d3c3b3b2f5a3a1c1e3 -24",
        "Game 1: d3c3b3b2f5a3a1c1e3",
        "Created by WZebra\n\nd3c3b3b2f5a3a1c1e3\n",
        "R1 at the club\n==============\nd3c3b3b2f5a3a1c1e3\n",
        "```text\nd3c3b3b2f5a3a1c1e3\n```",
        "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\npass\ne3\n",
        "d3c3b3b2\r\nf5a3a1c1\r\ne3",
        "1. d3 c3\n\n2. b3 b2\n\n3. f5 a3\n4. a1 c1\n5. -- e3\n",
        "1. d3 c3 2. b3 b2 3.\nf5 a3 4. a1 c1 5. e3\n20-44\n",
        "no,black,white\n1,d3,c3\n2,b3,b2\n3,f5,a3\n4,a1,c1\n5,,e3\n",
        "---------------------------OX------XO--------------------------- X d3c3b3b2f5a3a1c1e3",
    ] {
        assert_eq!(outline(text), [GAME], "{text}");
    }
}

#[test]
fn short_games_on_lines_of_their_own_stay_apart() {
    assert_eq!(outline("f5\nd3\nc4\n"), ["f5", "d3", "c4"]);
    assert_eq!(outline("f5d6\nc4\nd3\n"), ["f5d6", "c4", "d3"]);
    assert_eq!(outline("1. f5d6c3\n2. c4e3f6\n"), ["f5d6c3", "c4e3f6"]);
    assert_eq!(outline("f5 d6\nc3 d3\n\nc4 e3\nf6 e6\n"), ["f5d6c3d3", "c4e3f6e6"]);
    assert_eq!(outline("f5d6\n\nc5f4\n").len(), 1);
}

#[test]
fn a_slip_is_never_read_as_something_else() {
    for (text, error) in [
        ("f5d6 3", "move 3: \"3\" is not a square"),
        ("f5d6c", "move 3: \"c\" is not a square"),
        ("f5 d6 7 d3", "move 3: \"7\" is not a square"),
        ("f5d6c3,d$", "move 4: \"d\" is not a square"),
        ("ff5d6c3d3c4", "move 1: \"ff5\" is not a square"),
        ("f5 pass d6", "move 2: White has a move and may not pass"),
        ("B f5 B d6", "move 2: Black plays d6, but it is White's turn"),
        ("f5 d6 (c3) c4", "move 3: \"(\" is not a square"),
        ("f5 d6 1-0 c3", "move 3: c3 comes after the result"),
        ("f5 {d6 c3", "move 2: a comment opened with { is not closed"),
        ("g6e7", "move 1: g6 flips no disc for Black (it opens a game on 10x10"),
    ] {
        let outline = outline(text);
        assert!(
            outline.len() == 1 && outline[0].starts_with(&format!("game 1, line 1: {error}")),
            "{outline:?}"
        );
    }
    assert_eq!(
        outline("1. f5 d6\n2. c3 d3\n3. c4 a1\n4. f6 f3\n5. e6 e7\n1. f5 f6\n2. e6\n"),
        ["game 1, line 3: move 6: a1 flips no disc for White", "f5f6e6"]
    );
}

#[test]
fn every_spelling_of_a_position() {
    let expected: Position = "-----OX--XO-O--- O".parse().unwrap();
    for text in [
        "-----OX--XO-O---O",
        ".....o*..*o.o... white",
        "-----OX--XO-O---,O",
        "-----OX--XO-O--- White to move",
        "-----OX--XO-O---\nWhite to move\nSaved by Zebra\n",
        "A problem\n----\n-OX-\n-XO-\nO---\nO\n",
        "- - - -\n- O X -\n- X O -\nO - - - O\n",
        "name,position\nfirst,-----OX--XO-O--- O\n",
        "{\"position\": \"-----OX--XO-O--- O\"}",
        "[FEN \"P3/1pP1/1Pp1/4 w\"]",
    ] {
        assert_eq!(only(text).game.position(), &expected, "{text}");
    }
    assert!(outline("----------------\nf5").contains(&"f5".to_owned()));
    assert!(outline("-----10--01----- 0")[0].contains("character 6 is '1'"));
}

fn labelled_files() -> Vec<String> {
    let record =
        only(format!("[Black \"José Núñez\"][White \"Ben\"][Date \"2026.01.02\"]\n{GAME}"));
    let mut files =
        [Format::Ggf, Format::Pgn, Format::Sgf].map(|format| format.write(&record)).to_vec();
    files.push(format!("Date,Black,White,Moves\n2026.01.02,José Núñez,Ben,{GAME}\n"));
    files.push(format!("{{\n \"black\": \"José Núñez\",\n \"white\": \"Ben\", \"date\": \"2026.01.02\",\n \"moves\": \"{GAME}\",\n}}\n"));
    files
}

#[test]
fn saving_a_file_differently_changes_nothing() {
    let facts = |record: Record| (record.game, record.details);
    for clean in labelled_files() {
        let expected = facts(only(&clean));
        assert_eq!(expected.1.black.as_deref(), Some("José Núñez"));
        let marked = format!("\u{feff}{clean}");
        let wide =
            |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| c.is_ascii_alphanumeric());
        let variants: [Vec<u8>; 11] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \r\r\n").into(),
            clean.replace('é', "e\u{301}").replace("é ", "é\u{a0}").into(),
            clean.chars().map(|latin1| latin1 as u8).collect(),
            clean
                .replace("Ben", &"Ben".chars().filter_map(wide).collect::<String>())
                .replace("d3", "ｄ３")
                .into(),
            format!("My games, 2026\n\n```\n{clean}```\n\n,,,\n").into(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into(),
        ];
        for variant in variants {
            assert_eq!(facts(only(&variant)), expected, "{}", String::from_utf8_lossy(&variant));
        }
        for cased in [clean.to_lowercase(), clean.to_uppercase()] {
            assert_eq!(only(&cased).game, expected.0, "{cased}");
        }
    }
}

#[test]
fn a_file_typed_wholly_in_full_width_is_read() {
    let wide =
        |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| c.is_ascii_graphic()).unwrap_or(c);
    for clean in labelled_files().iter().filter(|file| !file.starts_with('{')) {
        let record = only(clean.chars().map(wide).collect::<String>());
        assert_eq!(
            (record.game.transcript(), record.details.white),
            (GAME.into(), Some("Ben".into()))
        );
    }
}

#[test]
fn japanese_names_are_kept() {
    let file = "(;GM[Othello]PB[山田　太郎［九段］]TY[8]B[ｆ５];)";
    assert_eq!(only(file).details.black.as_deref(), Some("山田　太郎［九段］"));
    let shift_jis = b"[Black \"\x8e\x52\x93\x63\"]\n\x82\x86\x82\x54";
    let record = only(shift_jis);
    assert_eq!(
        (record.details.black.as_deref(), record.game.transcript().as_str()),
        (Some("山田"), "f5")
    );
}

#[test]
fn tables_as_spreadsheets_save_them() {
    for text in [
        "id,white,moves\n1,\"Ben, B\",f5d6\n2,Cy,f5f6\n",
        "sep=;\nGames of 2026;;\n;;\nID;White;Game Moves;\n1;Ben, B;f5,d6;\n;;\n2;Cy;F5 F6;\nTotal;2;\n",
        "moves\twhite\n\"f5d6\"\tBen, B\nmoves\twhite\nf5f6\tCy\n",
        "#,white,moves\n#1, \"Ben,\nB\", f5d6\n#2,Cy,f5,f6\n",
        "white,moves,game\n\"Ben, B\",2,f5d6\nCy,2,f5f6\n",
        "Title\nnr,white,Züge\n1,\"Ben, B\",f5d6\n2,Cy,f5f6\n",
        "| white | moves |\n|---|---|\n| Ben, B | f5d6 |\n| Cy | f5f6 |\n",
    ] {
        assert_eq!(outline(text), ["f5d6", "f5f6"], "{text}");
        assert_eq!(items(text)[0].as_ref().unwrap().details.white.as_deref(), Some("Ben, B"));
    }
    assert_eq!(outline("7,1,f5d6\nf5f6,-1,8\n"), ["f5d6", "f5f6"]);
    assert_eq!(
        outline("nr,Züge\n1,oops\n2,f5f6\n"),
        ["game 1, line 2: the row has no moves", "f5f6"]
    );
    assert_eq!(
        outline("id,winner\n7,1\n"),
        ["a table with no column of moves, not a file of games"]
    );
    let spoilt = outline("moves,white\nf5d6,Ben, B\n,Cy\nf5,\"Di\nf5f6,Ed\n");
    assert!(spoilt[0].contains("line 2: the row has 3 cells, and the header 2"), "{spoilt:?}");
    assert_eq!(
        spoilt[1..],
        [
            "game 2, line 3: the row has no moves",
            "game 3, line 4: a cell's opening quote is never closed",
            "f5f6"
        ]
    );
}

#[test]
fn one_record_may_be_typed_in_any_format() {
    for text in labelled_files() {
        assert_eq!(Record::parse(&text, Size::STANDARD).unwrap().game.transcript(), GAME);
    }
    let error = Record::parse("f5d6\nf5f6", Size::STANDARD).unwrap_err();
    assert_eq!(error.to_string(), "there is more than one game or position in it");
}

#[test]
fn short_names_in_old_encodings_are_not_garbled() {
    for (encoding, names) in [
        (encoding_rs::WINDOWS_1252, "Château,Bjørn Åse,Müller,Þór,João,É,l’Open “Paris”"),
        (encoding_rs::SHIFT_JIS, "鈴木,伊藤,渡辺,中村,加藤,たなか,オセロ,末國誠"),
    ] {
        for name in names.split(',') {
            let record = only(encoding.encode(&format!("[Black \"{name}\"]\nf5")).0);
            assert_eq!(record.details.black.as_deref(), Some(name));
        }
    }
}
