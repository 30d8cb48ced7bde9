//! `outflank convert`, and the one reader behind every command.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use outflank_board::{Color, Size};
use outflank_records::{Reader, Record};

use crate::reference::shared;
use crate::scratch::Scratch;
use crate::{BINARY, objects, output, path, run};

const PGN: &str = "[Date \"2026.01.02\"]\n[Black \"Ada\"]\n[White \"Ben\"]\n\n1. f5 d6 2. c3 *\n";

#[test]
fn names_and_dates_pass_through_every_format_that_holds_them() {
    let mut text = PGN.to_owned();
    for format in ["ggf", "sgf", "PGN"] {
        text = output(&["convert", "-", "--to", format], text);
        assert!(["Ada", "Ben", "2026.01.02"].iter().all(|fact| text.contains(fact)), "{text}");
    }
    let bare = run(&["convert", "-", "--to", "transcript"], text);
    assert_eq!((bare.status, bare.out.as_str()), (Some(0), "f5d6c3\n"));
    assert_eq!(
        bare.err,
        "outflank: left out, since a transcript cannot hold them: names (1 game), dates (1 game)\n"
    );
}

#[test]
fn sizes_and_custom_starts_are_kept() {
    let sgf = output(&["convert", "l11", "--size", "20", "--to", "sgf"], "");
    let bare = run(&["convert", "-", "--to", "transcript"], sgf);
    assert!(bare.out == "l11\n" && bare.err.contains("board sizes"), "{}", bare.err);
    let custom = "-----OX--XO----- O;c1b1";
    for format in ["ggf", "pgn", "sgf"] {
        let text = output(&["convert", custom, "--to", format], "");
        assert_eq!(output(&["convert", &text, "--to", "transcript"], "").trim(), custom);
    }
}

#[test]
fn our_own_matches_are_read() {
    let games = path("tests/data/format-1/games.jsonl");
    let pgn = output(&["convert", games.to_str().unwrap(), "--to", "pgn"], "");
    for tag in ["[White \"minimax\"]", "[Result \"16-20\"]", "[Size \"6\"]", "[GivenMoves \"6\"]"] {
        assert!(pgn.contains(tag), "{pgn}");
    }
}

#[test]
fn every_command_takes_every_format() {
    let scratch = Scratch::new();
    scratch.write("game.csv", PGN);
    scratch.write("small", "(;GM[Othello]TY[4]B[b1];)");
    assert_eq!(scratch.json("solve small")["score"], 10);
    assert_eq!(
        scratch.output("perft --depth 3 --position game.csv"),
        scratch.output("perft --depth 3 --position f5d6c3")
    );
    scratch.output("match greedy random --games 2 --openings game.csv --out out");
    assert!(scratch.games("out")[1]["moves"].as_str().unwrap().starts_with("f5d6c3"));
}

#[test]
fn a_bad_game_or_file_spares_the_others() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", [PGN, &PGN.replace("c3", "a1"), PGN].concat());
    scratch.write("b.txt", "f5f6");
    let run = scratch.run("convert a.pgn missing.ggf b.txt --to ggf");
    assert_eq!((run.status, run.out.lines().count()), (Some(1), 3));
    assert_eq!(
        run.err,
        "outflank: a.pgn: game 2, line 10: move 3: a1 flips no disc for Black\n\
         outflank: missing.ggf: no such file, and not a position or a transcript\n"
    );
}

#[test]
#[cfg(unix)]
fn a_file_is_replaced_whole_or_not_at_all() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    let file = |name: &str| scratch.0.path().join(name);
    scratch.write("out", "old");
    fs::set_permissions(file("out"), fs::Permissions::from_mode(0o640)).unwrap();
    scratch.assert_refused("convert f5f5 --to ggf -o out", "f5 is already taken");
    scratch.assert_refused("convert f5 --to ggf -o nowhere/out", "nowhere/out: No such file");

    // A write longer than a pipe holds returns only once most of it has been converted.
    let mut command = Command::new(BINARY);
    command.args(["convert", "-", "--to", "pgn", "-o"]).arg(file("out")).stdin(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(PGN.repeat(4000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (scratch.read("out").as_str(), fs::read_dir(&scratch.0).unwrap().count()),
        ("old", 1)
    );

    symlink("out", file("link")).unwrap();
    scratch.output("convert F5 --to transcript -o link");
    assert_eq!(scratch.read("out"), "f5\n");
    assert_eq!(fs::metadata(file("out")).unwrap().permissions().mode() & 0o777, 0o640);

    scratch.write("own", "f5\nf5f5\n");
    assert!(scratch.run("convert own --to ggf -o ./own").err.contains("left as it was"));
    assert_eq!(scratch.read("own"), "f5\nf5f5\n");
}

#[test]
fn a_file_is_not_replaced_by_less_than_it_held() {
    let scratch = Scratch::new();
    let moves = "1. f5 {my note} d6 (1... f6 2. e6 f4) 2. c3! {Tiger next} d3 *";
    scratch.write("x.pgn", moves);
    scratch.output("convert x.pgn --to pgn -o x.pgn");
    for command in ["convert", "review --depth 1"] {
        let run = scratch.run(&format!("{command} x.pgn --to ggf -o x.pgn"));
        assert!(run.status == Some(1) && run.err.contains("variations (1 game)"), "{}", run.err);
    }
    assert!(scratch.read("x.pgn").contains(moves));
}

/// Each game's final discs, with the empty squares going to the winner.
fn scores(records: &[Record]) -> Vec<String> {
    let score = |record: &Record| {
        let (end, half) = (record.game.position(), record.game.start().size().area() as i32 / 2);
        format!("{}-{}", half + end.margin(Color::Black) / 2, half + end.margin(Color::White) / 2)
    };
    records.iter().map(score).collect()
}

#[test]
fn real_files_give_their_known_facts() {
    let Some(folder) = shared("real game files") else { return };
    let read = |name: &str| -> Vec<Record> {
        Reader::open(folder.join(name), Size::STANDARD).unwrap().map(Result::unwrap).collect()
    };
    let length = |name: &str| read(name)[0].game.transcript().len() / 2;
    let facts = |records: Vec<Record>| -> Vec<_> {
        let of =
            |r: Record| (r.game.transcript(), r.details.black, r.details.white, r.details.date);
        records.into_iter().map(of).collect()
    };

    let first = read("wthor/WTH_1977.wtb");
    let names = [Color::Black, Color::White].map(|side| first[0].details.name(side).unwrap());
    assert_eq!((names, scores(&first)[0].as_str()), (["Inoue Hiroshi", "Heiberg Thomas"], "34-30"));
    assert_eq!(facts(first), facts(read("pgn/WTH_1977.pgn")));
    let cut_short = read("wthor/WTH_1985.wtb").into_iter().filter(|r| !r.game.position().is_over());
    assert_eq!(cut_short.count(), 8);
    for (name, count) in [
        ("wthor/WTH_1977.wtb", 12),
        ("wthor/WTH_1985.wtb", 954),
        ("wthor/WTH_2021.wtb", 680),
        ("wthor/WTH_2024.wtb", 2891),
        ("xot/xot_small.txt", 3623),
        ("transcripts/eothello_200.csv", 200),
        ("obf/fforum-1-19.obf", 19),
        ("obf/fforum-20-39.obf", 20),
        ("obf/fforum-40-59.obf", 20),
    ] {
        let run = run(&["convert", folder.join(name).to_str().unwrap(), "--to", "transcript"], "");
        assert_eq!((run.status, run.out.lines().count()), (Some(0), count), "{name}");
    }

    let normal = read("pgn/playok_normal.pgn");
    assert_eq!((scores(&normal), length("pgn/playok_normal.pgn")), (vec!["47-17".into()], 60));
    for name in [
        "ggf/edax_export.ggf",
        "pgn/edax_export.pgn",
        "sgf/edax_export.sgf",
        "transcripts/edax_export.txt",
    ] {
        assert_eq!(
            read(name).into_iter().map(|r| r.game).collect::<Vec<_>>(),
            [normal[0].game.clone()]
        );
    }
    let xot = read("pgn/playok_xot.pgn");
    assert_eq!((scores(&xot), xot[0].details.given_moves), (vec!["33-31".into()], 8));
    let nboard = read("ggf/nboard_test2.ggf");
    assert_eq!(scores(&nboard), ["7-9", "19-45", "32-32"]);
    assert_eq!(nboard[1].details.komi.as_deref(), Some("-3.133"));
    let mut ntest = ["32-32"; 12];
    ntest[6] = "33-31";
    assert_eq!(scores(&read("ggf/ntest_TestGames.ggf")), ntest);
    assert_eq!(scores(&read("ggf/ggs_synchro_2009.ggf")), ["27-37"; 2]);
    assert_eq!(length("ggf/nboard_saved_unfinished.ggf"), 7);
    assert_eq!(length("transcripts/othello_quest_example.json"), 11);
    assert_eq!(length("transcripts/playok_clipboard.txt"), 36);
    let zebra = read("transcripts/zebra_board.txt");
    assert_eq!((zebra.len(), zebra[0].game.position().turn()), (1, Color::Black));

    let nameless = fs::read(folder.join("wthor/WTH_1977.wtb")).unwrap();
    let run = run(&["review", "-", "--json", "--depth", "1", "--exact", "0"], nameless);
    assert_eq!(objects(&run.out)[0]["black"], "Player 346");
    assert!(run.status == Some(0) && run.err.contains("WTHOR.JOU"), "{}", run.err);
}
