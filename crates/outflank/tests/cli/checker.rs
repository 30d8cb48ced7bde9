//! `outflank mips`, and the `mips:` seat.

use crate::editions::mips;
use crate::scratch::{Scratch, missing, tool};
use crate::{output, path, read};

/// Our assembly with the line that has the comment `at` replaced by `code`.
fn altered(file: &str, at: &str, code: &str) -> String {
    let (text, comment) = (mips(file), format!("# {at}"));
    assert_eq!(text.lines().filter(|line| line.ends_with(&comment)).count(), 1, "{at}");
    text.lines()
        .map(|line| format!("{}\n", if line.ends_with(&comment) { code } else { line }))
        .collect()
}

#[test]
fn our_routines_pass_however_a_student_saves_them() {
    let scratch = Scratch::new();
    let with_main =
        format!("\u{feff}# Élève: Zoë\n{}{}", mips("othello"), mips("moves")).replace('\n', "\r\n");
    scratch.write("class/plain.s", mips("moves").replace(".globl", "#"));
    scratch.write("class/=windows.ASM", &with_main);
    scratch.write(
        "class/utf16.s",
        with_main.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    scratch.write(
        "class/chatty/moves.s",
        altered(
            "moves",
            "nothing outflanked yet",
            "move $t9, $a0\nli $a0, 64\nli $v0, 11\nsyscall\nmove $a0, $t9\nli $v0, 0",
        ),
    );
    let rows = "student,result,faults,details\n'=windows,pass,0,\nchatty,pass,0,\nplain,pass,0,\nutf16,pass,0,\n";
    assert_eq!(scratch.output("mips check class"), rows);
}

#[test]
fn each_faulty_routine_is_caught_for_the_right_cause() {
    let scratch = Scratch::new();
    let start = "nothing outflanked yet";
    let faults = [
        ("off a side", "", "check_move: wrong result"),
        ("off the top or the bottom", "", "flip_pieces: write outside the board"),
        (
            "it is taken",
            "lbu $t0, 16($sp)\nxori $t0, $t0, 1\nbeq $t7, $t0, moves_illegal",
            "check_move: wrong result",
        ),
        (
            "a gap: the run is not closed",
            "or $t9, $t2, $t3\nbeqz $t9, moves_next",
            "check_move: wrong result",
        ),
        ("our own disc closes the run", "move $v0, $t6", "check_move: wrong result"),
        ("upward first", "li $t2, 0", "flip_pieces: wrong result"),
        (
            "the discs stepped over so far",
            "addiu $t6, $t6, 1\nbeq $t6, 18, moves_next",
            "check_move: wrong result",
        ),
        ("one less to go", "li $t6, 0", "flip_pieces: wrong result"),
        ("count, but do not flip", "li $t1, 1", "check_move: changed board"),
        (start, "li $v0, 0\nsb $zero, -1($a0)", "check_move: write outside the board"),
        (start, "li $v0, 0\nsw $a1, 24($sp)", "check_move: write outside the board"),
        (start, "li $v0, 0\nmove $s3, $a1", "check_move: clobbered saved register"),
        ("flip as well as count", "li $t1, 1\nli $fp, 0", "flip_pieces: clobbered saved register"),
        (start, "li $v0, 0\naddiu $sp, $sp, -4", "check_move: unbalanced stack"),
        (
            start,
            "li $v0, 0\nla $ra, after\nj onward\njal onward\nafter: nop\nonward:",
            "check_move: lost return address",
        ),
        (
            "only its low byte is the player",
            "sw $ra, -4($sp)\njal helper\nlw $ra, -4($sp)\nj onward\nhelper: jr $ra\nonward:",
            "check_move: register trusted across a call",
        ),
        ("one less to go", "addu $t7, $t7, $t9", "flip_pieces: endless loop"),
        (start, "lw $v0, 0($zero)", "check_move: crash"),
        (start, "", "check_move: register never set"),
    ];
    for (number, (at, code, _)) in faults.iter().enumerate() {
        scratch.write(&format!("class/{number:02}.s"), altered("moves", at, code));
    }
    let run = scratch.run("mips check class");
    assert_eq!((run.status, run.out.lines().count()), (Some(1), faults.len() + 1));
    for (row, (at, code, cause)) in run.out.lines().skip(1).zip(faults) {
        // Only a routine that runs off the board has faults of more than one kind.
        let kind = cause.split_once(": ").unwrap().1;
        let only_that =
            row.split("; ").all(|fault| fault.ends_with(kind)) || at.starts_with("off ");
        assert!(row.contains(cause) && only_that, "{at} -> {code:?}: {row}\n{}", run.out);
    }
}

#[test]
fn a_fault_is_drawn_on_the_smallest_board() {
    let scratch = Scratch::new();
    scratch.write("starter.s", mips("starter/moves"));
    let report = scratch.run("mips check starter.s").out;
    assert!(
        report.contains("check_move(board, 4, 0, 0, '*'): expected 1, but it returned 0."),
        "{report}"
    );
    assert!(report.contains("   0 *+*.        0 ***.        0 *+*.\n"), "{report}");
}

#[test]
fn a_crash_is_shown_with_its_line_and_can_be_repeated() {
    let scratch = Scratch::new();
    scratch.write("crash.s", "check_move:\n  lw $v0, 1($a0)\n  jr $ra\nflip_peices:\n  jr $ra\n");
    let report = scratch.run("mips check crash.s --out calls").out;
    let cause = "which is not a multiple of 4 (line 2: lw $v0, 1($a0))";
    for part in [cause, "the address 0x7f", "$a1 = 4", "flip_pieces: missing"] {
        assert!(report.contains(part), "{report}");
    }
    let again = scratch.run("mips run calls/check_move-crash.s crash.s");
    assert!(
        again.err.contains("crash.s, line 2: lw") && again.err.contains("check_move, called at"),
        "{}",
        again.err
    );
    scratch.write("good.s", mips("moves"));
    assert_eq!(
        scratch.output("mips run calls/check_move-crash.s good.s"),
        "0\n....\n....\n....\n....\n"
    );
}

#[test]
fn our_editions_print_in_our_simulator_what_they_print_in_spim() {
    for game in ["othello", "wythoff"] {
        let (file, input) = (
            path(&format!("../../editions/mips/{game}.s")),
            read(&format!("tests/data/{game}.in")),
        );
        assert_eq!(
            output(&["mips", "run", file.to_str().unwrap()], &input),
            output(&["classic", game], &input)
        );
    }
}

#[test]
fn the_real_spim_finds_the_same_faults_and_refuses_what_only_mars_accepts() {
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
    scratch.write(
        "short.s",
        "check_move: li $s1, 0\nli $v0, 0\njr $ra\nflip_pieces: lw $v0, 0($zero)",
    );
    let titles = |flag| {
        let report = scratch.run(&format!("mips check short.s {flag}")).out;
        report.lines().filter(|line| !line.starts_with(' ')).collect::<Vec<_>>().join("\n")
    };
    assert!(titles("").contains("3 faults") && titles("--spim") == titles(""));
    scratch.write("ours.s", mips("wythoff"));
    scratch.output("mips check --spim --dialogue wythoff ours.s");
    for (line, cause) in [
        (".eqv BLACK 42", "line 2: .eqv is MARS-only"),
        ("  subi $sp, $sp, 4", "line 2: subi is MARS-only"),
        ("li $a0, '\\n'", "line 2: an escape in a character"),
        ("move: nop", "line 2: a label named after the instruction move"),
        ("frobnicate $t0", "line 2: syntax error: frobnicate $t0"),
        ("addi $t0, $t0, 100000", "line 2: immediate value (100000) out of range"),
        ("jal nowhere", "the label nowhere is used, but never defined"),
        ("\0", "not a text file"),
    ] {
        scratch.write("bad.s", format!(".text\n{line}\n{}", mips("moves")));
        scratch.assert_refused("mips check --spim bad.s", &format!("bad.s: {cause}"));
    }
    scratch.write("empty.s", "");
    scratch.assert_refused("mips check empty.s", "there is no label check_move");
    scratch.assert_refused("mips check none.s", &missing("none.s"));
}

#[test]
fn a_dialogue_is_compared_up_to_its_first_difference() {
    let scratch = Scratch::new();
    for game in ["othello", "wythoff"] {
        scratch.write("ours.s", mips(game));
        scratch.output(&format!("mips check --dialogue {game} ours.s"));
    }
    let banner =
        mips("wythoff").replace("Game!\\n", "Game!\\nVersion 1.0\\n").replace("***\\n", "***");
    scratch.write("banner.s", banner);
    scratch.output("mips check --dialogue wythoff banner.s");
    scratch.write("mistake.s", "main:\n  mulu $t0\n");
    scratch.assert_refused(
        "mips check --dialogue wythoff mistake.s",
        "line 2: the operands do not fit",
    );
    scratch.write("typo.s", mips("wythoff").replace("selected", "sected"));
    let run = scratch.run("mips check --dialogue wythoff typo.s");
    assert!(
        run.status == Some(1)
            && run.out.contains("line 6 of a whole game")
            && run.out.contains("sected"),
        "{}",
        run.out
    );
    scratch.write("lax.s", altered("othello", "odd", ""));
    assert!(scratch.run("mips check --dialogue othello lax.s").out.contains("wrong sizes"));
}

#[test]
fn the_starter_bot_plays_exactly_as_greedy_and_a_broken_one_forfeits() {
    let scratch = Scratch::new();
    scratch.write("class/good.s", read("../../examples/greedy.s"));
    scratch.output("check mips:class/good.s");
    for size in [4, 12] {
        scratch.output(&format!(
            "match x=mips:class/good.s random --games 2 --size {size} --out mips{size}"
        ));
        scratch.output(&format!("match x=greedy random --games 2 --size {size} --out rust{size}"));
        assert_eq!(scratch.games(&format!("mips{size}")), scratch.games(&format!("rust{size}")));
    }
    let trusting = read("../../examples/greedy.s").replace("move    $a1, $s1", "");
    scratch.write("trusting.s", trusting);
    assert!(scratch.run("check mips:trusting.s --size 6").out.contains("it trusts $a1 to survive"));
    scratch.output("match mips:trusting.s random --games 2 --out lenient");
    assert!(scratch.games("lenient").iter().all(|game| game["end"] == "finished"));
    scratch.write("class/typo.s", ".text\nchoose_move: lii $v0, 1\n");
    scratch.write("class/wild.s", ".text\nchoose_move: lw $v0, 0($zero)\n");
    let report = scratch.output("tournament class --out event");
    assert!(
        report.contains("it does not assemble: line 2") && report.contains("a bad data address"),
        "{report}"
    );
}

#[test]
fn a_program_that_asks_for_ever_is_stopped_when_its_input_ends() {
    let scratch = Scratch::new();
    let ask = "la $a0, words\nli $v0, 4\nsyscall\nli $v0, 5\nsyscall\nbeqz $v0, main";
    scratch.write("ask.s", format!(".data\nwords: .asciiz \"How many? \"\n.text\nmain: {ask}\n"));
    let run = scratch.run("mips run ask.s");
    assert!(run.status == Some(1) && run.err.contains("after the end of its input"), "{}", run.err);
}
