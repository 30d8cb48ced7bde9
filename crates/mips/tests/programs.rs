//! The assembler's forms and refusals, and how the simulator stops a program.

use outflank_mips::{
    Breach, Dialect, Exception, Machine, Request, Source, Stop, assemble, editions,
};

fn load(files: &[&str]) -> Result<Machine, String> {
    let sources: Vec<Source> =
        (1..).zip(files).map(|(number, text)| Source::new(&format!("{number}.s"), text)).collect();
    Ok(Machine::new(assemble(&sources)?.into(), Dialect::Either, 7))
}

fn output(files: &[&str], input: &str) -> String {
    let mut machine = load(files).unwrap();
    machine.type_in(input.as_bytes());
    machine.close_input();
    let stop = machine.run(10_000_000);
    assert!(
        matches!(stop, Stop::Exited(0) | Stop::Returned | Stop::RanOff),
        "{stop:?}\n{}",
        machine.dump()
    );
    String::from_utf8(machine.take_output()).unwrap()
}

const PRINT: &str =
    ".macro print (%value)\nadd $a0, $zero, %value\nli $v0, 1\nsyscall\n.end_macro\n";

#[test]
fn both_dialects_are_accepted() {
    for (text, printed) in [
        ("N = 6\nmain: li $t0, N*7; print($t0)", "42"),
        (".eqv COUNT $t1\nLI COUNT 5\nSUBI COUNT COUNT -1\nprint(COUNT)", "6"),
        (".data\nb: .byte 1\nmove:\n.word 1 -2\n 3, b\n.text\nlw $t0, move + 8\nprint $t0", "3"),
        (
            ".data\ntable: .word one, two\n.text\nlw $t0, table+4\njr $t0\none: print(1)\ntwo: print(2)",
            "2",
        ),
        ("helper: print(1)\njr $ra\nmain: print(2)", "2"),
        ("print(1)\nmain: print(2)", "12"),
        ("li $t0, '#' # a comment with é and \"\nprint($t0)", "35"),
        ("li $v0, 13\nsyscall\nprint($v0)", "-1"),
    ] {
        assert_eq!(output(&[&format!("{PRINT}{text}")], ""), printed, "{text}");
    }
}

#[test]
fn files_share_labels_but_prefer_their_own() {
    let main = ".include \"lib/3.S\"\nmain: jal other\nj done\ndone: print(2)\nli $v0, 10\nsyscall";
    assert_eq!(output(&[main, "other: j done\ndone: print(1)\njr $ra", PRINT], ""), "12");
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let doubling: String = (0..40).map(|n| format!(".eqv A{} A{n} A{n}\n", n + 1)).collect();
    for (text, message) in [
        ("nop\nfrobnicate $t0", "line 2: there is no instruction or macro frobnicate"),
        ("addi $t0, $t1, $t2", "line 1: the operands do not fit: write it as in addi $t0, $t1, 4"),
        ("li $t10, 1", "there is no register $t10"),
        ("a: nop\na: nop", "line 2: the label a is defined twice"),
        ("li $t0, 4294967296", "does not fit in 32 bits"),
        (".data\n.space 2000000000", "line 2: the data exceeds 4 MB"),
        (".data\nli $t0, 1", "put .text before instructions"),
        (".include \"/etc/passwd\"", "is not among the program's files"),
        (".macro m\nm\n.end_macro\nm", "more than 32 deep"),
        (".macro m\nlw $t0\n.end_macro\nm", "line 2 (in the macro used at line 4)"),
        (".macro m\nnop", "line 1: this macro has no .end_macro"),
        (".ktext 0x80000180", "not supported"),
        (&doubling, "has grown beyond"),
    ] {
        let refusal = load(&[text]).err().unwrap_or_default();
        assert!(refusal.contains(message), "{text}: {refusal}");
    }
}

#[test]
fn a_runaway_is_stopped_by_count_or_memory() {
    for (text, stop) in [
        ("a: j a", Stop::Limit),
        ("a: jal a", Stop::Limit),
        ("a: li $a0, 65\nli $v0, 11\nsyscall\nj a", Stop::Output),
        ("a: addiu $sp, $sp, -64\nsw $ra, ($sp)\njal a", Exception::StackOverflow.into()),
        ("a: li $a0, 4096\nli $v0, 9\nsyscall\nj a", Exception::HeapExhausted.into()),
        ("li $t0, 0x7fffffff\naddi $t0, $t0, 1", Exception::Overflow.into()),
        ("div $t0, $t0, $zero", Exception::DivisionByZero.into()),
        ("li $t0, 6\njr $t0", Exception::BadJump(6).into()),
        ("sw $zero, 8($zero)", Exception::BadAddress { address: 8, store: true }.into()),
        ("li $v0, 12\nsyscall", Stop::Input(Request::Character)),
    ] {
        let mut machine = load(&[text]).unwrap();
        assert_eq!(machine.run(1_000_000), stop, "{text}");
        assert!(machine.dump().contains("Last instructions:\n  line "));
    }
}

#[test]
fn every_call_is_checked_against_the_convention() {
    for (caller, callee, breach) in [
        ("", "li $s3, 1", Some(Breach::Clobbered(19))),
        ("", "addiu $sp, $sp, -8", Some(Breach::UnbalancedStack(-8))),
        ("addu $v0, $t0, 1", "", Some(Breach::Stale { register: 8, call: 2 })),
        ("move $s0, $a0", "", Some(Breach::Stale { register: 4, call: 2 })),
        ("", "addu $v0, $t0, 1", Some(Breach::Unset(8))),
        ("beqz $v0, main_end", "", Some(Breach::Unset(2))),
        ("", "jal g", Some(Breach::LostReturn)),
        ("move $s0, $v0", "move $t9, $s1\nli $s1, 5\naddu $v0, $a0, $s1\nmove $s1, $t9", None),
        ("", "sw $s2, -4($sp)\nsw $t5, -8($sp)\nxor $t1, $t1, $t1", None),
    ] {
        let text = format!(
            "main: li $t0, 1\nli $a0, 1\njal f\n{caller}\nmain_end: li $v0, 10\nsyscall\nf: {callee}\ng: jr $ra"
        );
        let mut machine = load(&[&text]).unwrap();
        machine.run(1000);
        assert_eq!(machine.breaches().map(|(breach, _)| breach).next(), breach, "{text}");
    }
}

#[test]
fn a_character_is_read_as_a_key_or_with_its_line_feed() {
    let (read, echo) = ("li $v0, 12\nsyscall\n", "move $a0, $v0\nli $v0, 11\nsyscall\n");
    assert_eq!(output(&[&format!("{read}{echo}{read}{echo}")], "A\nB\n"), "AB");
    assert_eq!(output(&[&format!("{read}{read}{echo}{read}{echo}")], "A\nB\n"), "\nB");
}

#[test]
fn our_editions_keep_the_convention() {
    let mut machine = load(&[editions::OTHELLO]).unwrap();
    machine.set_arguments(&["othello", "--black", "minimax", "--white", "greedy"]).unwrap();
    machine.type_in(b"6\n");
    assert_eq!(machine.run(u64::MAX), Stop::Exited(0));
    assert_eq!(machine.breaches().next(), None);
}
