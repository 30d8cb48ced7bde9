//! `outflank grade` on a class in different styles, each program with one planted fault or none.

use serde_json::Value;

use crate::scratch::{Scratch, tool};
use crate::{objects, read};

/// A student's name, the text to replace in a base program and its replacement, and the one
/// criterion that this must cost. A criterion that the fault hides from the grader, which must
/// then ask the teacher to look, ends in `?`.
type Variant<'a> = (&'a str, &'a str, &'a str, &'a str);
const CORRECT: Variant = ("correct", "", "", "");

pub fn base(name: &str) -> String {
    match name.split_once('/') {
        Some(_) => read(&format!("../../editions/{name}")),
        None => read(&format!("tests/data/class/{name}")),
    }
}

/// The names of the criteria on which a student lost points.
pub fn lost(marks: &Value) -> Vec<&str> {
    let criteria = marks["criteria"].as_array().unwrap().iter();
    criteria
        .filter(|criterion| criterion["points"] != criterion["out_of"])
        .map(|criterion| criterion["name"].as_str().unwrap())
        .collect()
}

/// A base program, the other files that it needs, and its variants.
type Family<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a [Variant<'a>]);

/// Returns the marks.
fn check(assignment: &str, class: &[Family]) -> Vec<Value> {
    let (scratch, mut expected) = (Scratch::new(), Vec::new());
    for (program, others, variants) in class {
        let (text, file) = (base(program), program.rsplit('/').next().unwrap());
        for (name, old, new, criterion) in *variants {
            assert!(text.contains(old), "{program} has no {old:?}");
            scratch.write(
                &format!("class/{file} {name}/{file}"),
                text.replacen(old, new, usize::from(!old.is_empty())),
            );
            others.iter().for_each(|(other, text)| {
                scratch.write(&format!("class/{file} {name}/{other}"), text)
            });
            expected.push((format!("{file} {name}"), *criterion));
        }
    }
    let output = scratch.output(&format!("grade {assignment} class --out first --json"));
    let (marks, mut wrong) = (objects(&output), String::new());
    assert_eq!(marks.len(), expected.len());
    for (student, criterion) in expected {
        let marks = marks.iter().find(|marks| marks["student"] == student).unwrap();
        let criteria = marks["criteria"].as_array().unwrap().iter();
        let criteria = criteria.filter(|found| found["points"] != found["out_of"]);
        let names = criteria.clone().map(|found| {
            let doubt = if found["look"] == true { "?" } else { "" };
            format!("{}{doubt}", found["name"].as_str().unwrap())
        });
        if names.collect::<Vec<_>>().join(", ") != criterion
            || marks["look"] != criterion.contains('?')
        {
            let details: Vec<String> = criteria
                .map(|found| format!("  {}: {}\n", found["name"], found["detail"]))
                .collect();
            wrong += &format!("{student} should lose {criterion:?}\n{}", details.concat());
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    assert_eq!(scratch.output(&format!("grade {assignment} class --out second --json")), output);
    marks
}

#[test]
fn each_fault_in_wythoff_costs_its_own_criterion() {
    let (Some(_), Some(_)) = (tool("cc"), tool("make")) else { return };
    let (answer, header) = (base("c/answer.c"), base("c/answer.h"));
    let ours = [
        ("answer.c", &answer[..]),
        ("answer.h", &header),
        ("Makefile", "wythoff:\n\tcc -o $@ *.c\n"),
    ];
    check(
        "wythoff",
        &[
            (
                "c/wythoff.c",
                &ours,
                &[
                    CORRECT,
                    (
                        "wide",
                        "heap_a = random_in_range(10, 50)",
                        "heap_a = random_in_range(10, 51)",
                        "C: heaps",
                    ),
                    (
                        "greedy",
                        "random_in_range(1, limit(heap))",
                        "random_in_range(1, limit(heap) + (limit(heap) > 2))",
                        "C: computer",
                    ),
                ],
            ),
            (
                "piles.c",
                &[("Makefile", "piles: piles.c\n")],
                &[
                    CORRECT,
                    ("zero", "n >= 1 &&", "n >= 0 && most(pile) &&", "C: validation"),
                    (
                        "over half",
                        "n <= most(pile))",
                        "n <= most(pile) + (most(pile) > 2))",
                        "C: validation",
                    ),
                    (
                        "one heap",
                        "take(pile, n);\n        if (a + b",
                        "take(pile == 'c' && a > 3 ? 'a' : pile, n);\n        if (a + b",
                        "C: moves",
                    ),
                    ("boastful", "You lose!", "You win!", "C: winner"),
                    (
                        "hasty",
                        "if (a == 0 && b == 0)",
                        "if (a + b == 0 || (a == 0 && b > 3))",
                        "C: ending",
                    ),
                    (
                        "library",
                        "printf(\"Nope, try again.\\n\")",
                        "puts(\"Nope\")",
                        "C: library_calls",
                    ),
                ],
            ),
            (
                "mips/wythoff.s",
                &[],
                &[CORRECT, ("mute", "\"*** You win! ***\\n\"", "\"\"", "MIPS: winner")],
            ),
            (
                "two_people.asm",
                &[],
                &[
                    CORRECT,
                    ("zero", "blez $v0", "bltz $v0", "MIPS: positive_count"),
                    (
                        "loser",
                        "    move $a0, $s2       # who",
                        "    xori $a0, $s2, 3    # who",
                        "MIPS: winner",
                    ),
                    (
                        "flat",
                        "jal show            # both heaps",
                        "la $ra, on # link\nj show # both heaps\non:",
                        "MIPS: subroutines",
                    ),
                ],
            ),
        ],
    );
}

#[test]
fn each_fault_in_othello_costs_its_own_criterion() {
    let (Some(_), Some(_)) = (tool("cc"), tool("python3")) else { return };
    let (answer, header, moves) = (base("c/answer.c"), base("c/answer.h"), base("c/moves.h"));
    let routines = base("mips/moves.s");
    let marks = check(
        "othello",
        &[
            (
                "c/othello.c",
                &[("answer.c", &answer), ("answer.h", &header), ("moves.h", &moves)],
                &[CORRECT, ("one pass", "passes < 2", "passes < 1", "High-level: passes")],
            ),
            (
                "boxed.c",
                &[],
                &[
                    CORRECT,
                    ("odd", " || n % 2", "", "High-level: size"),
                    ("unmarked", "? 'X' : ' '", "? ' ' : ' '", "High-level: marks"),
                    (
                        "taken",
                        "|| !legal(r, c, me));",
                        "|| !walk(r, c, me, 0));",
                        "High-level: validation",
                    ),
                    (
                        "diagonal",
                        "while (turn && run--)",
                        "while (turn && way != 8 && run--)",
                        "High-level: flips",
                    ),
                    ("forgetful", "stuck = 0;\n        do", "do", "High-level: passes"),
                    ("no tie", "if (black == white) puts", "if (0) puts", "High-level: winner"),
                    (
                        "swapped",
                        "\\n\", black, white)",
                        "\\n\", white, black)",
                        "High-level: totals",
                    ),
                ],
            ),
            ("menu.py", &[], &[CORRECT]),
            ("mips/othello.s", &[("moves.s", &routines)], &[CORRECT]),
            (
                "keys.asm",
                &[("stubs.s", &base("mips/starter/stubs.s"))],
                &[
                    CORRECT,
                    ("large", "bgt SIZE, 20", "bgt SIZE, 22", "MIPS: size"),
                    (
                        "parallel",
                        "sb ME, board+1($t1)\n    sb $t2, board+1($t0)",
                        "sb $t2, board+1($t1)\n    sb $t2, board+1($t0)",
                        "MIPS: start",
                    ),
                    ("lax", "beqz $v0, move ", "", "MIPS: validation"),
                    (
                        "trusting",
                        "rules(flip_pieces, $s3, $s4)",
                        "rules(flip_pieces, $s3, $s4)\nlb $t1, board($t0)",
                        "MIPS: convention",
                    ),
                    (
                        "endless",
                        "blt $s2, 2, turn",
                        "j turn",
                        "MIPS: ending, MIPS: totals?, MIPS: winner?",
                    ),
                ],
            ),
        ],
    );
    let extra = |student: &str| {
        let marks = marks.iter().find(|marks| marks["student"] == student).unwrap();
        marks["extra_credit"]
            .as_array()
            .unwrap()
            .iter()
            .map(|criterion| criterion["points"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (extra("othello.s correct"), extra("keys.asm correct")),
        (vec![2.0, 1.0, 5.0], vec![0.0; 3])
    );
}

#[test]
fn each_fault_in_the_two_routines_costs_its_own_criterion() {
    let start = "li      $v0, 0                      # nothing";
    check(
        "moves",
        &[(
            "mips/moves.s",
            &[],
            &[
                CORRECT,
                ("taken", "bnez    $t7, moves_illegal", "", "check_move"),
                ("one flip", "addiu   $t6, $t6, -1 ", "li $t6, 0", "flip_pieces"),
                ("misnamed", "flip_pieces: ", "flipPieces: ", "flip_pieces"),
                ("endless", "addiu   $t6, $t6, -1 ", "addu $t7, $t7, $t9", "flip_pieces"),
                ("eager", "li      $t1, 0 ", "li $t1, 1", "memory"),
                ("clobbers", start, "li $s0, 0\nli $v0, 0 #", "convention"),
                ("unset", start, "#", "convention"),
            ],
        )],
    );
}
