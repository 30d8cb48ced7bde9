//! The full-screen game, through a pseudo-terminal and a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::OFlags;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::BINARY;
use crate::scratch::{Scratch, faulty, tool};

const UP_TO_A_PASS: &str = "d3\rc3\rb3\rb2\rf5\ra3\ra1\rc1\r";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

struct Terminal {
    keyboard: File,
    program: Child,
    emulator: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// In an 80x24 window. Words at the start such as `NO_COLOR=1` are the environment.
    fn run(scratch: &Scratch, line: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let name = ptsname(&keyboard, []).unwrap().into_string().unwrap();
        let mut options = File::options();
        options.read(true).write(true).custom_flags(OFlags::NOCTTY.bits() as i32);
        let end = || options.open(&name).unwrap();
        set_size(&keyboard, 80, 24);

        let words = shlex::split(line).unwrap();
        let variables: Vec<_> = words.iter().map_while(|word| word.split_once('=')).collect();
        // In a session of its own, the program has this terminal and not the one that runs the tests.
        let mut command = Command::new("setsid");
        command.args(["--ctty", BINARY]).args(&words[variables.len()..]);
        command.env("TERM", "xterm-256color").env_remove("NO_COLOR").envs(variables);
        command.env("OUTFLANK_LIBRARY", scratch.0.path().join("library.sqlite"));
        command.current_dir(scratch.0.path()).stdin(end()).stdout(end()).stderr(end());
        let program = command.spawn().unwrap();

        let emulator = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, fed) = (keyboard.try_clone().unwrap(), Arc::clone(&emulator));
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                fed.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { keyboard, program, emulator }
    }

    fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    /// The limit only turns a hang into a failure.
    #[track_caller]
    fn wait_until(&self, condition: impl Fn(&vt100::Screen) -> bool) {
        let started = Instant::now();
        while !condition(&self.screen()) {
            assert!(started.elapsed() < Duration::from_secs(60), "{}", self.screen().contents());
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn see(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| place_of(screen, text).is_some());
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// On the first character of `text`.
    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let (row, column) = place_of(&self.see(text).screen(), text).unwrap();
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.lock().unwrap().screen_mut().set_size(rows, columns);
        set_size(&self.keyboard, columns, rows);
        self
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.program), signal).unwrap();
    }

    #[track_caller]
    fn assert_restored(&self) {
        self.wait_until(|screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
                && tcgetattr(&self.keyboard)
                    .unwrap()
                    .local_modes
                    .contains(LocalModes::ECHO | LocalModes::ICANON)
        });
    }

    #[track_caller]
    fn assert_ends_with(&mut self, status: i32) -> &mut Self {
        self.assert_restored();
        assert_eq!(self.program.wait().unwrap().code(), Some(status));
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

fn set_size(keyboard: &File, ws_col: u16, ws_row: u16) {
    tcsetwinsize(keyboard, Winsize { ws_col, ws_row, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
}

fn place_of(screen: &vt100::Screen, text: &str) -> Option<(u16, u16)> {
    (0..)
        .zip(screen.rows(0, screen.size().1))
        .find_map(|(row, line)| line.find(text).map(|at| (row, line[..at].chars().count() as u16)))
}

fn scratch() -> Option<Scratch> {
    tool("setsid").map(|_| Scratch::new())
}

#[test]
fn the_start_screen_leads_to_a_game_on_the_chosen_terms() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "");
    terminal.see("Othello").press(&[DOWN, RIGHT, DOWN, DOWN, RIGHT, RIGHT, DOWN, RIGHT].concat());
    terminal.see("10x10").see("greedy").see("1 min each").click("Start");
    terminal.see("Black to move").see("1:00").press("g6\r").see("White plays g5.");
    terminal.press("\x1b").see("Esc back to the game").press("\x1b").see("2 g5");
    terminal.press("q\r").assert_ends_with(0).see("Transcript: g6g5");
}

#[test]
fn a_pass_is_announced_and_undo_and_redo_go_over_it() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "NO_COLOR=1 play --white human");
    terminal.see("Black to move").press("a1\r").see("a1 flips no disc for Black.");
    terminal.press(UP_TO_A_PASS).see("White plays c1. Black has no move and passes.");
    terminal.see(" 1  X  .  O< .").see(" 3  O  O  X  X  *").see("White to move");
    terminal.press("undo\r").see(" 1  X< *  *  .").press("\x1b[6~").see(" 1  X  .  O< .");
    terminal.click("3 b3").see("Black plays b3.").click("[quit]");
    terminal.assert_ends_with(0).see("Transcript: d3c3b3");
}

#[test]
fn a_whole_game_is_played_by_mouse_keys_and_typing() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "NO_COLOR=1 play --white human");
    terminal.click("*").see("Black plays d3.").press("\t\r").see("White plays c3.");
    terminal.press("\x1b[D ").see("Black plays b3.").press("D2\re1\rd6\rd7\re3\rf4\r");
    terminal
        .see("Black wins by 64")
        .see("Game over")
        .see("X  13")
        .press("a1\r")
        .see("the game is over");
}

#[test]
fn hints_give_exact_values_on_the_board_and_beside_it() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "play --size 4");
    terminal.see("Black to move").press("?").see("Hints, exact");
    terminal.wait_until(|screen| screen.contents().matches("-10").count() == 4 + 3);
}

#[test]
fn the_largest_board_fits_and_survives_any_resize() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "play --size 20 --white greedy");
    terminal.see("a b c d e f g h i j k l m n o p q r s t").see("20").see("[quit]");
    terminal.press("l11\r").see("White plays").see("Black to move");
    terminal.resize(60, 10).see("enlarge the window to 70x24");
    terminal
        .resize(2, 2)
        .press("?")
        .resize(200, 70)
        .see("a      b      c")
        .see("1 l11")
        .see("Hints");
    terminal.resize(80, 24).see("a b c d").press("\x03").assert_ends_with(130);
}

#[test]
fn a_key_that_comes_with_a_resize_counts_at_once() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "play --white human");
    terminal.see("Black to move").press("?");
    for _ in 0..60 {
        terminal.resize(81, 24).press("?").see("Hints are off");
        terminal.resize(80, 24).press("?");
        terminal.wait_until(|screen| place_of(screen, "Hints are off").is_none());
    }
}

#[test]
fn a_window_that_shrinks_and_grows_back_is_drawn_again() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "play --white human");
    terminal.see("[quit]").signal(Signal::STOP);
    terminal.resize(2, 2).resize(80, 24).signal(Signal::CONT);
    terminal.see("[quit]");
}

#[test]
fn a_saved_game_loads_and_no_file_is_replaced_unasked() {
    let Some(scratch) = scratch() else { return };
    scratch.write("taken.pgn", "mine");
    let mut terminal = Terminal::run(&scratch, "play --white Ada=human");
    terminal
        .see("Ada")
        .press(UP_TO_A_PASS)
        .press("s\r")
        .see("save othello.ggf")
        .press("\r")
        .see("Saved");
    assert!(scratch.read("othello.ggf").contains("PW[Ada]"));
    terminal.press("save taken.pgn\r").see("taken.pgn exists");
    assert_eq!(scratch.read("taken.pgn"), "mine");
    terminal.press("\r").see("Saved in taken.pgn").press("save library\r").see("in your library");
    assert_eq!(scratch.json("library search --player ada")["moves"], "d3c3b3b2f5a3a1c1");
    terminal
        .press("save nowhere/game.ggf\r")
        .see("No such file")
        .press("load .\r")
        .see(". is not a file");
    terminal.press("\x1b[H").see("Black to move").press("load othello.ggf\r").see("White to move");
    terminal.press("quit\r").assert_ends_with(0).see("Transcript: d3c3b3b2f5a3a1c1");
    assert!(scratch.output("play --white human --load taken.pgn").ends_with("d3c3b3b2f5a3a1c1\n"));
}

#[test]
fn the_screen_answers_while_the_engine_thinks_for_ever() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "play --white Slow=engine:depth=60,hash=1,book=off");
    let clock_runs = |screen: &vt100::Screen| {
        screen.rows(0, 80).any(|row| row.contains("Slow") && !row.contains("0:00"))
    };
    terminal.see("Black to move").press("f5\r").see("White is thinking").wait_until(clock_runs);
    terminal.press("d6\r").see("a computer plays White").press("u\r").see("Black to move");
    terminal.press("d3\r").see("Black plays d3.").wait_until(clock_runs);
    terminal.press("q\r").assert_ends_with(0);
}

#[test]
fn hardware_plays_black_across_an_undo_and_is_refused_white() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "play --black fpga-model --white human");
    let is_at_move_three = |screen: &vt100::Screen| {
        let is_listed = screen.rows(48, 32).any(|row| row.trim_start().starts_with("3 "));
        is_listed && place_of(screen, "White to move").is_some()
    };
    terminal.see("White to move").press("\t\r").wait_until(is_at_move_three);
    terminal.press("u\r\t\rx").see("> x").wait_until(is_at_move_three);
    terminal.press("\x7fq\r").assert_ends_with(0);
    Terminal::run(&scratch, "play --white fpga-model").see("only Black").assert_ends_with(1);
}

#[test]
fn a_flag_falls() {
    let Some(scratch) = scratch() else { return };
    Terminal::run(&scratch, "play --time 0.2 --size 6")
        .see("Black has run out of time. White wins.");
    scratch.assert_refused("play --time 60", "plain text has no clocks");
}

#[test]
fn a_programs_forfeit_is_shown_and_none_of_it_survives() {
    let Some(scratch) = scratch().filter(|_| tool("python3").is_some()) else { return };
    let seat = faulty("a1");
    let mut terminal =
        Terminal::run(&scratch, &format!("play --black {}", shlex::try_quote(&seat).unwrap()));
    terminal.see("Black forfeits: a1 flips no disc").press("q\r").assert_ends_with(0);
    terminal.see("Black forfeits");
    assert_eq!(scratch.survivors(), 0);
}

#[test]
fn every_signal_restores_the_terminal() {
    let Some(scratch) = scratch() else { return };
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let mut terminal = Terminal::run(&scratch, "play --white human");
        terminal.see("Black to move").press("f5\r").see("White to move").signal(signal);
        terminal.assert_ends_with(130).see("Transcript: f5");
    }
    let mut terminal = Terminal::run(&scratch, "");
    terminal.see("Start").press("\x1a").assert_restored();
    // The program stops itself just after it has given the terminal back.
    terminal.wait_until(|screen| {
        terminal.signal(Signal::CONT);
        screen.alternate_screen() && screen.contents().contains("Start")
    });
    terminal.press("q").assert_ends_with(0);
}

#[test]
fn a_dumb_terminal_and_the_plain_option_get_plain_text() {
    let Some(scratch) = scratch() else { return };
    for line in ["TERM=dumb play", "play --plain"] {
        let mut terminal = Terminal::run(&scratch, line);
        assert!(!terminal.see("Black (X) to move:").screen().alternate_screen());
        terminal.press("quit\r").assert_ends_with(0);
    }
}

#[test]
fn wythoffs_game_is_on_the_start_screen() {
    let Some(scratch) = scratch() else { return };
    let mut terminal = Terminal::run(&scratch, "--seed 1");
    terminal
        .see("Othello")
        .press(&[RIGHT, DOWN, RIGHT].concat())
        .see("take any number")
        .press("\r");
    terminal.see("Your move.").press("a 99\r").see("Not 99 from A").press("?").see("To win, take");
    terminal.press("b1\r").see("The computer takes").press("undo\r");
    terminal.wait_until(|screen| !screen.contents().contains("You take"));
    // The first marble of heap A stands for all of it.
    terminal.click("●").see("Heap A   0");
}
