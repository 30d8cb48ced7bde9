//! The C and MIPS editions print the same bytes as the Rust one, and keep the assignments' rules.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::scratch::{Scratch, tool};
use crate::{BINARY, output, path, read};

/// All three editions of both games, built in a scratch folder.
pub struct Editions(Scratch);

pub fn mips(name: &str) -> String {
    read(&format!("../../editions/mips/{name}.s"))
}

impl Editions {
    pub fn build() -> Option<Self> {
        let (_, _, _, editions) = (tool("spim")?, tool("make")?, tool("cc")?, Self(Scratch::new()));
        for entry in path("../../editions/c").read_dir().unwrap().flatten() {
            let name = entry.file_name().into_string().unwrap();
            if name.contains('.') || name == "Makefile" {
                editions.0.write(&name, std::fs::read(entry.path()).unwrap());
            }
        }
        assert_eq!(editions.run(&["make", "CFLAGS=-O2 -Werror"], b"").0, Some(0));
        editions.0.write("wythoff.s", mips("wythoff"));
        editions.0.write("othello.s", mips("othello") + &mips("moves"));
        Some(editions)
    }

    fn run(&self, words: &[&str], input: &[u8]) -> (Option<i32>, String) {
        let folder = self.0.0.path();
        let program = words[0].strip_prefix("./").map_or(words[0].into(), |name| folder.join(name));
        let mut command = assert_cmd::Command::new(program);
        command
            .args(&words[1..])
            .current_dir(folder)
            .write_stdin(input)
            .timeout(Duration::from_secs(600));
        let output = command.output().unwrap();
        assert!(words[0] != "spim" || output.stderr.is_empty(), "{output:?}");
        let banner = if words[0] == "spim" { 5 } else { 0 };
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap().split_inclusive('\n').skip(banner).collect(),
        )
    }

    /// The output on which all three agree, as they must on the status.
    pub fn agreed(&self, game: &str, options: &[&str], input: &[u8]) -> String {
        let rust = self.run(&[&[BINARY, "classic", game], options].concat(), input);
        let shown = String::from_utf8_lossy(input);
        assert_eq!(
            self.run(&[&[&*format!("./{game}")], options].concat(), input),
            rust,
            "C on {shown:?}"
        );
        assert_eq!(
            self.run(&[&["spim", "-file", &format!("{game}.s")], options].concat(), input),
            rust,
            "MIPS on {shown:?}"
        );
        rust.1
    }
}

/// What a person types to play the random game of `seed`.
pub fn othello_answers(size: usize, seed: u64) -> Vec<String> {
    let command = format!("classic othello --black random --white random --seed {seed}");
    let game = output(&command.split(' ').collect::<Vec<_>>(), format!("{size}\n"));
    let letters = game
        .lines()
        .filter(|line| line.contains(" enter your "))
        .map(|line| line[line.len() - 1..].to_owned());
    [size.to_string()].into_iter().chain(letters).collect()
}

fn rubbish(random: &mut ChaCha8Rng) -> Vec<u8> {
    let short: [&[u8]; 18] = [
        b"",
        b" ",
        b"7x",
        b"0",
        b"-4",
        b"+4",
        b"AA",
        b"z",
        b"@",
        b"[",
        b"a b",
        b"\ta",
        b"a\0",
        b"\0",
        b"\xe1",
        b"2147483648",
        b"4294967300",
        b"99999999999999999999",
    ];
    match [255, 256, 257, 512, 3000].choose(random).filter(|_| random.random_ratio(1, 4)) {
        Some(&length) => vec![b'9'; length],
        None => short.choose(random).unwrap().to_vec(),
    }
}

/// The answer in another spelling, up to the longest line that counts.
fn respelt(answer: &str, random: &mut ChaCha8Rng) -> Vec<u8> {
    let spellings = [
        answer.to_lowercase(),
        answer.to_uppercase(),
        format!("  {answer} \r"),
        format!("{answer:>255}"),
    ];
    spellings.choose(random).unwrap().clone().into()
}

#[test]
fn othello_agrees_on_games_full_of_invalid_input() {
    let Some(editions) = Editions::build() else { return };
    assert_eq!(
        editions.agreed("othello", &[], read("tests/data/othello.in").as_bytes()),
        read("tests/data/othello.out")
    );
    let mut endings = BTreeSet::new();
    for (size, seed) in [4; 40].into_iter().chain([6, 8, 10, 14, 20]).zip(0..) {
        let (answers, random) = (othello_answers(size, seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let mut lines =
            vec![rubbish(random), b"5".to_vec(), b"22".to_vec(), respelt(&answers[0], random)];
        for pair in answers[1..].chunks(2) {
            if random.random_ratio(1, 3) {
                let mut wrong = [rubbish(random), respelt(&pair[1], random)];
                wrong.rotate_left(random.random_range(0..2));
                lines.extend(wrong);
            }
            lines.extend(pair.iter().map(|answer| respelt(answer, random)));
        }
        let input = lines.join(&b'\n');
        let text = editions.agreed("othello", &[], &input);
        endings.insert(text.lines().last().unwrap().to_owned());
        endings.insert(format!("full: {}", answers.len() == 2 * size * size - 7));
        // A turn without a prompt is a pass, but for the one or two boards at the end.
        endings
            .insert(format!("a pass: {}", text.matches("  ABCD").count() > answers.len() / 2 + 2));
        if size == 4 {
            editions.agreed("othello", &[], &input[..random.random_range(0..input.len())]);
        }
    }
    assert_eq!(endings.len(), 7, "{endings:?}");
}

#[test]
fn the_computer_players_agree() {
    let Some(editions) = Editions::build() else { return };
    for (size, black, white) in [
        (4, "minimax", "minimax"),
        (6, "greedy", "minimax"),
        (8, "minimax", "greedy"),
        (12, "greedy", "greedy"),
    ] {
        let text = editions.agreed(
            "othello",
            &["--white", white, "--black", black],
            format!("{size}\n").as_bytes(),
        );
        assert!(text.contains("+ has: "));
    }
    assert_eq!(editions.run(&["./othello", "--black", "x"], b"").0, Some(2));
    assert_eq!(editions.run(&["spim", "-file", "othello.s", "--black", "x"], b"").0, Some(2));
}

#[test]
fn wythoff_agrees_on_games_full_of_invalid_input() {
    let Some(editions) = Editions::build() else { return };
    editions.agreed("wythoff", &[], read("tests/data/wythoff.in").as_bytes());
    let mut endings = BTreeSet::new();
    for seed in 0..30 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let seeds = [
            random.random_range(1..=i32::MAX),
            if seed == 0 { i32::MAX } else { random.random_range(1..9999) },
        ];
        let mut lines: Vec<Vec<u8>> = seeds
            .iter()
            .flat_map(|seed| [rubbish(random), respelt(&seed.to_string(), random)])
            .collect();
        for _ in 0..if seed % 5 == 4 { 40 } else { 1500 } {
            let answer = ["a", "b", "c", "d", "1", "1", "2", "05", "13"].choose(random).unwrap();
            lines.push(if random.random_ratio(1, 6) {
                rubbish(random)
            } else {
                respelt(answer, random)
            });
        }
        let text = editions.agreed("wythoff", &[], &lines.join(&b'\n'));
        endings.insert((text.contains("You win"), text.contains("overlords")));
    }
    assert_eq!(endings.len(), 3);
}

#[test]
fn mips_othello_survives_routines_that_scramble_all_that_they_may() {
    let Some(editions) = Editions::build() else { return };
    let registers = "v1 a0 a1 a2 a3 t0 t1 t2 t3 t4 t5 t6 t7 t8 t9".split(' ');
    let scramble: String = registers.map(|register| format!("li ${register}, -77777\n")).collect();
    let slots: String = (0..4).map(|slot| format!("sw $t0, {}($sp)\n", 4 * slot)).collect();
    let mut program = mips("othello");
    for (name, result) in [("check_move", "sw $t0, 16($sp)"), ("flip_pieces", "li $v0, -77777")] {
        program += &format!(
            "{name}: lw $t0, 16($sp)\naddiu $sp, $sp, -24\nsw $t0, 16($sp)\nsw $ra, 20($sp)\njal real_{name}\n\
             lw $ra, 20($sp)\naddiu $sp, $sp, 24\n{scramble}{slots}mult $t0, $t0\n{result}\njr $ra\n"
        );
    }
    program += &mips("moves")
        .replace("check_move", "real_check_move")
        .replace("flip_pieces", "real_flip_pieces");
    editions.0.write("othello.s", program);
    editions.agreed("othello", &[], read("tests/data/othello.in").as_bytes());
    editions.agreed("othello", &["--black", "minimax", "--white", "greedy"], b"6\n");
}

#[test]
fn c_wythoff_calls_nothing_but_printf_and_scanf() {
    let (Some(editions), Some(_)) = (Editions::build(), tool("nm")) else { return };
    let (_, symbols) = editions.run(&["nm", "-u", "wythoff"], b"");
    let called =
        symbols.lines().filter_map(|line| line.trim().strip_prefix("U ")?.split('@').next());
    let called = called
        .filter(|name| *name != "__libc_start_main")
        .map(|name| name.rsplit('_').next().unwrap());
    assert_eq!(called.collect::<BTreeSet<_>>(), ["printf", "scanf"].into());
}

#[test]
fn every_line_of_assembly_has_a_comment_and_every_routine_a_block() {
    for name in
        ["wythoff", "othello", "moves", "starter/moves", "starter/stubs", "../../examples/greedy"]
    {
        let (text, mut block, mut since_block) = (mips(name), "", 0);
        assert!(text.is_ascii(), "{name}");
        let is_called = |label: &str| {
            text.lines().any(|line| {
                let words: Vec<&str> = line.split_whitespace().take(2).collect();
                words == ["jal", label] || words == [".globl", label]
            })
        };
        for line in text.lines().filter(|line| !line.is_empty()) {
            if line.starts_with("# Registers:") {
                (block, since_block) = (line, 0);
            } else if !line.starts_with('#') {
                assert!(
                    line.rsplit_once(" # ").is_some_and(|(_, comment)| !comment.is_empty()),
                    "{name}: {line}"
                );
                let starts_routine =
                    line.split_once(':').is_some_and(|(label, _)| is_called(label));
                assert!(
                    !block.is_empty() && (!starts_routine || since_block == 0),
                    "{name}: no block before {line}"
                );
                since_block += usize::from(!line.trim_start().starts_with('.'));
            }
        }
    }
}

#[test]
fn the_c_notes_name_labels_that_exist() {
    let assembly = ["wythoff", "othello", "moves"].map(mips).concat();
    for file in ["answer", "wythoff", "othello", "moves"] {
        for note in read(&format!("../../editions/c/{file}.c")).split("MIPS: ").skip(1) {
            let first = note.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(
                !first.contains('_') || assembly.contains(&format!("\n{first}:")),
                "{file}.c: {first}"
            );
        }
    }
}

#[test]
fn every_edition_has_a_place_for_the_version_and_the_author() {
    let Some(editions) = Editions::build() else { return };
    let (input, lines) = (read("tests/data/wythoff.in"), "\"Version 1.0\\nBy me\\n\"");
    editions.0.write("wythoff.c", editions.0.read("wythoff.c").replacen("\"\"", lines, 1));
    editions.0.write("wythoff.s", mips("wythoff").replacen("\"\"", lines, 1));
    assert_eq!(editions.run(&["make", "-B", "wythoff"], b"").0, Some(0));
    let rust =
        output(&["classic", "wythoff", "--banner", "Version 1.0", "--banner", "By me"], &input);
    assert!(rust.contains("Game!\nVersion 1.0\nBy me\nEnter"));
    assert_eq!(editions.run(&["./wythoff"], input.as_bytes()).1, rust);
    assert_eq!(editions.run(&["spim", "-file", "wythoff.s"], input.as_bytes()).1, rust);
}

#[test]
fn a_main_program_can_be_developed_against_the_stubs() {
    let Some(editions) = Editions::build() else { return };
    for name in ["stubs.c", "moves.c", "othello.c"] {
        editions
            .0
            .write(&format!("starter/{name}"), read(&format!("../../editions/c/starter/{name}")));
    }
    let build = |main, routines| {
        let words =
            ["cc", "-Wall", "-Wextra", "-Werror", "-o", "stubbed", "answer.c", main, routines];
        assert_eq!(editions.run(&words, b"").0, Some(0), "{main} {routines}");
    };
    build("starter/othello.c", "starter/moves.c");
    build("othello.c", "starter/stubs.c");
    editions.0.write("stubbed.s", mips("othello") + &mips("starter/stubs"));
    let arguments = ["--black", "greedy", "--white", "greedy"];
    let game = editions.run(&[&["./stubbed"][..], &arguments].concat(), b"4\n").1;
    assert!(game.ends_with("* has: 8\n+ has: 8\nDraw!\n"), "{game}");
    assert_eq!(
        editions.run(&[&["spim", "-file", "stubbed.s"][..], &arguments].concat(), b"4\n").1,
        game
    );
}
