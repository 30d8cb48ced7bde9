//! `outflank mips check`, and the `mips:` seat.

use crate::editions::mips;
use crate::read;
use crate::scratch::{Scratch, tool};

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
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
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
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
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
            "jal helper\nj onward\nhelper: li $v0, 0\njr $ra\nonward:",
            "check_move: lost return address",
        ),
        ("one less to go", "addiu $t7, $t7, 0\naddu $t7, $t7, $t9", "flip_pieces: endless loop"),
        (start, "lw $v0, 0($zero)", "check_move: crash"),
        (start, "", "check_move: wrong result"),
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
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
    scratch.write("starter.s", mips("starter/moves"));
    let report = scratch.run("mips check starter.s").out;
    assert!(
        report.contains("check_move(board, 4, 0, 0, '*'): expected 1, but it returned 0."),
        "{report}"
    );
    assert!(report.contains("   0 *+*.        0 ***.        0 *+*.\n"), "{report}");
}

#[test]
fn a_file_that_cannot_run_is_refused_with_its_line() {
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
    for (line, cause) in [
        (".eqv BLACK 42", "line 2: .eqv is MARS-only"),
        ("  subi $sp, $sp, 4", "line 2: subi is MARS-only"),
        ("li $a0, '\\n'", "line 2: an escape in a character"),
        ("move: nop", "line 2: a label named after the instruction move"),
        ("frobnicate $t0", "line 2: syntax error: frobnicate $t0"),
        ("jal nowhere", "the label nowhere is used, but never defined"),
        ("\0", "not a text file"),
    ] {
        scratch.write("bad.s", format!(".text\n{line}\n{}", mips("moves")));
        scratch.assert_refused("mips check bad.s", &format!("bad.s: {cause}"));
    }
    scratch.write("empty.s", "");
    scratch.assert_refused("mips check empty.s", "there is no label check_move");
    scratch.assert_refused("mips check none.s", "none.s: No such file");
}

#[test]
fn a_dialogue_is_compared_up_to_its_first_difference() {
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
    for game in ["othello", "wythoff"] {
        scratch.write("ours.s", mips(game));
        scratch.output(&format!("mips check --dialogue {game} ours.s"));
    }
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
    let (Some(_), scratch) = (tool("spim"), Scratch::new()) else { return };
    scratch.write("class/good.s", read("../../examples/greedy.s"));
    scratch.output("check mips:class/good.s");
    for size in [4, 12] {
        scratch.output(&format!(
            "match x=mips:class/good.s random --games 2 --size {size} --out mips{size}"
        ));
        scratch.output(&format!("match x=greedy random --games 2 --size {size} --out rust{size}"));
        assert_eq!(scratch.games(&format!("mips{size}")), scratch.games(&format!("rust{size}")));
    }
    scratch.write("class/typo.s", ".text\nchoose_move: lii $v0, 1\n");
    scratch.write("class/wild.s", ".text\nchoose_move: lw $v0, 0($zero)\n");
    let report = scratch.output("tournament class --out event");
    assert!(
        report.contains("it does not assemble: line 2") && report.contains("a bad data address"),
        "{report}"
    );
}
