//! The hardware player, its twin, and the seats for other people's hardware.
//!
//! Whole games are simulated with a shorter timer than the real one, which changes nothing else.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use outflank_fpga::{Board, Twin};
use serde_json::Value;

use crate::scratch::{Scratch, eventually, tool};
use crate::seats::passes_in_finished;
use crate::{BINARY, path, read};

fn can_simulate() -> bool {
    ["verilator", "make", "g++"].into_iter().all(|name| tool(name).is_some())
}

/// Runs the binary with a cache of the tests' own.
fn simulate(scratch: &Scratch, line: &str) -> (bool, String) {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(line).unwrap()).current_dir(scratch.0.path());
    let run = command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    (run.status.success(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
}

/// A target of the edition's Makefile, built apart from the checkout's own.
fn make(folder: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new("make");
    command.arg("-sC").arg(path("../../editions/fpga")).args(arguments);
    command.arg(format!("BUILD={}/{folder}", env!("CARGO_TARGET_TMPDIR")));
    command
}

fn column(games: &[Value], field: &str) -> Vec<Value> {
    games.iter().map(|game| game[field].clone()).collect()
}

#[test]
fn hardware_has_black_in_every_game_and_no_two_are_alike() {
    let scratch = Scratch::new();
    let line = "match greedy fpga-model:think-bits=15 --games 300";
    let result = scratch.json(&format!("{line} --out all"));
    assert_eq!(result["distinct"], 300);
    assert!(result["cycles"]["most"].as_u64().unwrap() > 1 << 15);
    let games = scratch.games("all");
    passes_in_finished(&games);
    assert!(
        games.iter().all(|game| game["white"] == "greedy" && game["opening"].as_u64() >= Some(8))
    );

    // A match that one release began is resumed by the next, so White's dealt moves may never change.
    assert!(games[2]["moves"].as_str().unwrap().starts_with("d3e3f4c5f3e2f5g4"));

    scratch.output(&format!("{line} --shard 2/50 --out part"));
    assert_eq!(scratch.games("part")[..2], games[2..4]);
    scratch.output(&format!("{line} --shard 2/50 --seed 2 --out other"));
    assert_ne!(scratch.games("other")[..2], games[2..4]);
    let plain = "match fpga-model:think-bits=15 greedy --games 3 --opening-moves 0 --out plain";
    assert_eq!(scratch.json(plain)["distinct"], 1);
}

#[test]
fn what_hardware_cannot_play_is_refused_before_the_first_game() {
    let scratch = Scratch::new();
    scratch.write("openings", "f5d6\n");
    scratch.write("two.toml", "players = ['greedy', 'a=fpga-model', 'b=fpga-model']");
    for (seats, message) in [
        ("fpga-model fpga-model", "cannot meet"),
        ("fpga-model greedy --size 6", "hardware plays 8x8, not 6x6"),
        ("serial:openings greedy --openings openings", "only from the standard start"),
        (
            "serial:openings greedy",
            if cfg!(windows) { "no such port" } else { "not a serial port" },
        ),
        (
            "serial:unplugged greedy",
            if cfg!(windows) { "cannot open unplugged" } else { "cannot open ./unplugged" },
        ),
        ("verilog:absent.v greedy", "absent.v: no such file"),
    ] {
        scratch.assert_refused(&format!("match {seats} --games 2 --out refused"), message);
    }
    scratch.assert_refused("play --black greedy --white fpga-model", "only Black");
    scratch.assert_refused("tournament two.toml --out refused", "run a gauntlet");
    assert!(!scratch.0.path().join("refused").exists());

    let mut bare = Command::new(BINARY);
    let bare = bare.args(["check", "fpga"]).env("PATH", scratch.0.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&bare.stderr).contains("apt install verilator"));
}

#[test]
fn a_gauntlet_sets_one_opponent_against_many_designs() {
    let scratch = Scratch::new();
    let players = "['greedy', 'fpga-model:think-bits=15', 'fpga-model:think-bits=17']";
    scratch.write("class.toml", format!("system = 'gauntlet'\nplayers = {players}"));
    scratch.output("tournament class.toml --out class");
    assert_eq!(column(&scratch.games("class"), "white"), ["greedy"; 4]);
}

#[test]
fn the_strategy_in_c_makes_the_twins_moves() {
    let (Some(_), scratch) = (tool("cc"), Scratch::new()) else { return };
    scratch.write("search.c", read("../../editions/fpga/strategies/search.c"));
    scratch.write("quick.c", "#define THINK_BITS 20\n#include \"search.c\"\n");
    // The C bot has Black in every other game, and then each opening once, as the twin does.
    scratch.write("openings", "f5d6\nd3c3c4\nc4e3f6e6f5\n");
    scratch.output("match c:quick.c minimax --games 5 --openings openings --out c");
    scratch
        .output("match fpga-model:think-bits=20 minimax --games 3 --openings openings --out twin");
    let in_c: Vec<Value> = column(&scratch.games("c"), "moves").into_iter().step_by(2).collect();
    assert_eq!(in_c, column(&scratch.games("twin"), "moves"));
}

#[test]
fn the_verilog_plays_the_twins_games_in_the_same_cycles_and_saves_a_waveform() {
    if !can_simulate() {
        return;
    }
    let scratch = Scratch::new();
    let rest = "random --games 12 --out";
    let (done, said) = simulate(
        &scratch,
        &format!("match x=fpga:think-bits=17,wave=w.vcd,wave-cycles=9 {rest} chips"),
    );
    assert!(done && said.contains("\nCycles "), "{said}");
    scratch.output(&format!("match x=fpga-model:think-bits=17 {rest} twin"));
    assert_eq!(scratch.games("chips"), scratch.games("twin"));
    assert!(passes_in_finished(&scratch.games("chips")) > 0);
    let waveform = scratch.read("w.vcd");
    assert!(waveform.contains(" ACK $end") && waveform.matches("\n#").count() > 500);
}

#[test]
fn the_netlists_pass_the_twins_test_vectors_and_fail_a_wrong_one() {
    if ["yosys", "make", "g++", "python3"].into_iter().any(|name| tool(name).is_none()) {
        return;
    }
    let scratch = Scratch::new();
    let agrees = |vectors: &str| {
        scratch.write("vectors", vectors);
        let file = format!("VECTORS={}", scratch.0.path().join("vectors").display());
        make("netlists", &["agree", "THINK_BITS=17", &file]).output().unwrap()
    };
    let mut vectors = Vec::new();
    let coverage = outflank_fpga::vectors::write(17, 2000, 3, &mut vectors).unwrap();
    let vectors = String::from_utf8(vectors).unwrap();
    let odd_cases = [
        coverage.black_passes,
        coverage.white_passes,
        coverage.wipe_outs,
        coverage.resets_in_search,
    ];
    assert!(!odd_cases.contains(&0), "{coverage:?}");
    let run = agrees(&vectors);
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let wrong = agrees(&format!("{vectors}1 64 0 100\n"));
    assert!(String::from_utf8_lossy(&wrong.stderr).contains("the twin gives 0 after 100 cycles"));
}

#[test]
fn with_its_full_timer_the_verilog_answers_as_the_twin_does_within_40_million_cycles() {
    if !can_simulate() {
        return;
    }
    let (scratch, answer) = (Scratch::new(), Twin::default().answer(Board::START));
    assert!((1 << 25..40_000_000).contains(&answer.cycles));
    scratch.write("vectors", format!("1 64 {} {}\n", answer.square.unwrap(), answer.cycles));
    let file = format!("VECTORS={}", scratch.0.path().join("vectors").display());
    let run = make("full", &["replay", &file]).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

#[test]
fn the_starter_design_plays_the_simple_strategy_and_its_faults_are_named() {
    if !can_simulate() {
        return;
    }
    let (scratch, starter) = (Scratch::new(), read("../../examples/first_legal.v"));
    scratch.write("my design.v", &starter);
    scratch.write("simple.c", read("../../editions/fpga/strategies/simple.c"));
    let (done, said) = simulate(&scratch, "check 'verilog:my design.v'");
    assert!(done && !said.contains("skip"), "{said}");
    let rest = "minimax --games 1 --opening-moves 0 --out";
    simulate(&scratch, &format!("match 'verilog:my design.v' {rest} verilog"));
    scratch.output(&format!("match c:simple.c {rest} c"));
    assert_eq!(column(&scratch.games("verilog"), "moves"), column(&scratch.games("c"), "moves"));

    for (right, wrong, message) in [
        ("endmodule", "", "syntax error"),
        ("[6:0] W", "[5:0] W", "lacks the port `input [6:0] W`"),
    ] {
        scratch.write("my design.v", starter.replacen(right, wrong, 1));
        let (done, said) = simulate(&scratch, "check 'verilog:my design.v'");
        assert!(!done && said.contains(message), "{said}");
    }
}

#[test]
fn each_fault_at_the_pins_loses_a_game() {
    if !can_simulate() {
        return;
    }
    let scratch = Scratch::new();
    // A forfeit restarts the simulator, so the design counts its games in a file.
    scratch.write("game", "0");
    scratch.write(
        "faulty.v",
        r#"module faulty (input CLK, RESET, REQ, input [6:0] W, output reg ACK, output reg [6:0] B);
            integer game, file, got, age = 0;
            initial begin
                file = $fopen("game", "r"); got = $fscanf(file, "%d", game); $fclose(file);
                file = $fopen("game", "w"); $fdisplay(file, "%0d", game + 1); $fclose(file);
                $display("this goes to the log");
            end
            always @(posedge CLK) begin
                age <= REQ ? age + 1 : 0;
                ACK <= game == 0 || !RESET && game != 4 && (game == 1 ? age == 1 : REQ || game == 3 && ACK);
                B <= game == 2 ? age : game == 5 ? 64 : 0;
            end
        endmodule"#,
    );
    let (done, said) = simulate(&scratch, "match verilog:faulty.v greedy --games 7 --out faults");
    assert!(done, "{said}");
    let reasons = [
        "ACK was high without REQ",
        "ACK fell while REQ was high",
        "B changed",
        "ACK was still high",
        "no ACK in 40 million cycles",
        "it passed, but has a move",
        "a1",
    ];
    for (game, reason) in scratch.games("faults").iter().zip(reasons) {
        assert!(game["forfeit"]["reason"].as_str().unwrap().contains(reason), "{game}");
    }
    assert!(scratch.read("faults/logs/1-verilog-faulty-v.log").contains("this goes to the log"));
}

#[test]
fn the_serial_seat_plays_the_simulated_board_and_survives_its_unplugging() {
    if !can_simulate() {
        return;
    }
    let simulator = format!("{}/board/15/uart", env!("CARGO_TARGET_TMPDIR"));
    assert!(make("board", &["THINK_BITS=15", &simulator]).status().unwrap().success());
    let mut board = Command::new(simulator).stdout(Stdio::piped()).spawn().unwrap();
    let mut device = String::new();
    BufReader::new(board.stdout.take().unwrap()).read_line(&mut device).unwrap();

    // Nothing is asserted while the simulator runs, so that a failure does not leave it behind.
    let (scratch, seat) = (Scratch::new(), format!("serial:{}", device.trim()));
    let played = scratch.run(&format!("match {seat} engine:depth=3 --games 6 --out serial"));
    let crowded = scratch.run(&format!("match {seat} random --games 2 --jobs 2 --out crowded"));
    let mut host = scratch.spawn(&format!("match {seat} random --games 200 --out cut"));
    eventually(|| {
        !scratch.read("cut/games.jsonl").is_empty() || host.try_wait().unwrap().is_some()
    });
    board.kill().unwrap();
    board.wait().unwrap();

    assert!(host.wait().unwrap().success());
    assert_eq!(played.status, Some(0), "{}", played.err);
    scratch.output("match fpga-model:think-bits=15 engine:depth=3 --games 6 --out twin");
    let games = scratch.games("serial");
    assert_eq!(column(&games, "moves"), column(&scratch.games("twin"), "moves"));
    assert!(passes_in_finished(&games) > 0);
    assert!(crowded.err.contains("one game at a time"), "{}", crowded.err);

    let games = scratch.games("cut");
    let lost = games.iter().find(|game| game["end"] != "finished").unwrap();
    let reason = lost["forfeit"]["reason"].as_str().unwrap();
    assert!(lost["end"] == "crash" && reason.contains(device.trim()), "{lost}");
}
