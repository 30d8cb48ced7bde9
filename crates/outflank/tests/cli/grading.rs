//! `outflank grade`: downloads, results, rubrics, and submissions that misbehave.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::objects;
use crate::planted::{base, lost};
use crate::scratch::{Scratch, tool};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn grade(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    objects(&scratch.output(&format!("grade {arguments} --out marks --json")))
}

fn totals(marks: &[Value]) -> Vec<(&str, f64)> {
    marks
        .iter()
        .map(|marks| (marks["student"].as_str().unwrap(), marks["points"].as_f64().unwrap()))
        .collect()
}

#[test]
fn a_canvas_download_gives_one_row_for_each_student_and_lists_what_is_not_used() {
    let (scratch, good, stub) =
        (Scratch::new(), base("mips/moves.s"), base("mips/starter/moves.s"));
    let inner = zip(&[
        ("lab4/MOVES.ASM", good.as_bytes()),
        ("__MACOSX/._x", b"\0"),
        ("../../escape.s", b"nop"),
    ]);
    scratch.write(
        "submissions.zip",
        zip(&[
            ("doejane_1001_501_moves.s", good.as_bytes()),
            ("doejane_1001_507_moves-1.s", stub.as_bytes()),
            ("doejane_1001_502_notes.txt", b"Hello"),
            ("kimbo_LATE_1003_504_lab4.zip", &zip(&[("again.zip", &inner)])),
            ("raoraj_1004_505_moves.s.txt", good.as_bytes()),
            ("raoraj_1005_506_lab", good.as_bytes()),
            ("wuli_1006_508_lab.pdf", b"%PDF\0"),
        ]),
    );
    let marks = grade(&scratch, "moves submissions.zip");
    assert_eq!(
        totals(&marks),
        [
            ("doejane", 0.0),
            ("kimbo", 100.0),
            ("raoraj (1004)", 100.0),
            ("raoraj (1005)", 100.0),
            ("wuli", 0.0)
        ]
    );
    assert!(marks[1]["late"] == true && marks[4]["look"] == true);
    let unused = scratch.read("marks/unused.csv");
    for part in [
        "501_moves.s,replaced by a later upload",
        "notes.txt",
        "escape.s,its name leads outside",
        "lab.pdf,not a text file",
    ] {
        assert!(unused.contains(part), "{unused}");
    }
    assert_eq!(scratch.run("mips check submissions.zip").out.lines().count(), 6);

    scratch.write("roster.csv", "Student;ID;SIS User ID;SIS Login ID;Section\n  Points Possible;;;;\nKim, Bo;1003;7;bk;A\n\nIdle, Eric;9;8;ei;A\n");
    let rubric = scratch
        .output("grade moves --print-rubric")
        .replace("late-penalty = 0", "late-penalty = 10");
    scratch.write("strict.toml", rubric);
    grade(&scratch, "strict.toml submissions.zip --roster roster.csv");
    let gradebook = scratch.read("marks/gradebook.csv");
    assert!(
        gradebook.starts_with("Student,ID,SIS User ID,SIS Login ID,Section,check_move and"),
        "{gradebook}"
    );
    for row in ["\"Idle, Eric\",9,8,ei,A,0\n", "\"Kim, Bo\",1003,7,bk,A,90\n", "wuli,1006,,,,\n"] {
        assert!(gradebook.contains(row), "{gradebook}");
    }
}

#[test]
fn a_moodle_download_is_marked_once_and_again_only_after_a_change() {
    let (scratch, file) = (Scratch::new(), "class/Ann Lee_102_assignsubmission_file/lab4/moves.s");
    scratch.write(file, base("mips/moves.s").replace("addiu   $t6, $t6, -1 ", "li $t6, 0"));
    assert_eq!(lost(&grade(&scratch, "moves class")[0]), ["flip_pieces"]);
    assert!(scratch.read("marks/gradebook.csv").contains("\nParticipant 102,Ann Lee,,"));
    let folder = "marks/students/Ann-Lee";
    let results: Value =
        serde_json::from_str(&scratch.read(&format!("{folder}/results.json"))).unwrap();
    assert_eq!(
        (&results["tests"][0]["score"], &results["tests"][0]["max_score"]),
        (&35.0.into(), &35.0.into())
    );
    assert!(scratch.read(&format!("{folder}/feedback.html")).contains("class=\"wrong\""));
    assert!(
        scratch.read(&format!("{folder}/flip_pieces-wrong-result.s")).contains("jal   flip_pieces")
    );

    let saved = format!("{folder}/marks.json");
    scratch.write(&saved, scratch.read(&saved).replace("right in all", "as before in all"));
    assert!(grade(&scratch, "moves class")[0].to_string().contains("as before"));
    scratch.write(file, base("mips/moves.s"));
    assert_eq!(totals(&grade(&scratch, "moves class")), [("Ann Lee", 100.0)]);
    assert_eq!(scratch.read(&format!("{folder}/flip_pieces-wrong-result.s")), "");
}

#[test]
fn a_submission_that_misbehaves_costs_only_itself_and_its_words_stay_text() {
    let (Some(_), scratch) = (tool("cc"), Scratch::new()) else { return };
    let c = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body} }}");
    scratch.write("class/=crash<b>.c", c("puts(\"<script>\"); return *(volatile int *)0;"));
    scratch.write("class/flood.c", c("for (;;) puts(\"more\");"));
    scratch.write("class/hang.s", "main: j main");
    scratch.write("class/typo.c", c("int x = ;"));
    scratch.write("class/good.asm", base("two_people.asm"));
    scratch.write("class/riddle.s", "main: li $v0, 5\nsyscall\nj main");
    let big = vec![b' '; 1 << 20];
    let names: Vec<String> = (0..2100).map(|number| format!("{number}.txt")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &big[..1])).collect();
    scratch.write("class/packer.zip", zip(&many));

    let marks = grade(&scratch, "wythoff class");
    let findings = [
        "died of signal",
        "kept printing",
        "passed all",
        "still running",
        "no C program",
        "look at this one",
        "does not compile",
    ];
    for (marks, finding) in marks.iter().zip(findings) {
        assert!(marks["criteria"][0]["detail"].as_str().unwrap().contains(finding), "{marks}");
    }
    assert_eq!(marks[2]["points"], 100.0);
    assert!(scratch.read("marks/unused.csv").contains("beyond the limit"));
    assert!(scratch.read("marks/gradebook.csv").contains("\n'=crash<b>,"));
    let pages =
        scratch.read("marks/summary.html") + &scratch.read("marks/students/crash-b/feedback.html");
    assert!(
        pages.contains("&lt;script&gt;") && !pages.contains("<script") && !pages.contains("<b>")
    );
}

#[test]
fn a_missing_half_scores_nothing_if_the_class_handed_in_both() {
    let (Some(_), scratch) = (tool("cc"), Scratch::new()) else { return };
    for student in ["ann", "bob", "cy"] {
        let bare: String = base("two_people.asm")
            .lines()
            .map(|line| line.split('#').next().unwrap().to_owned() + "\n")
            .collect();
        scratch.write(
            &format!("class/{student}/lab.s"),
            if student == "bob" { bare } else { base("two_people.asm") },
        );
    }
    scratch.write("class/ann/lab.c", "int main(void) {}");
    scratch.write("class/bob/lab.c", "int main(void) {}");
    let marks = grade(&scratch, "wythoff class");
    assert!(
        lost(&marks[0]).contains(&"C: makefile")
            && lost(&marks[1]).contains(&"MIPS: line_comments")
    );
    assert_eq!(marks[2]["points"], 50.0);
    assert_eq!(totals(&grade(&scratch, "wythoff class/cy --one")), [("cy", 100.0)]);
}

#[test]
fn a_wrong_rubric_or_roster_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.write("class/ann.s", base("mips/moves.s"));
    let rubric = scratch.output("grade moves --print-rubric");
    for (old, new, cause) in [
        ("memory =", "memroy =", "[mips] has no criterion \"memroy\": use check_move,"),
        ("= 10", "= -1", "memory is -1"),
        ("= 10", "= ten", "line 10"),
        ("format = 1", "format = 2", "format is 2"),
        ("[mips.", "[verilog.", "has no [verilog] part"),
    ] {
        scratch.write("mine.toml", rubric.replace(old, new));
        scratch.assert_refused("grade mine.toml class --out marks", cause);
    }
    scratch.write("roster.csv", "a,b\n1,2\n");
    scratch.assert_refused(
        "grade moves class --roster roster.csv --out marks",
        "no column is headed Student",
    );
    scratch.assert_refused("grade chess class --out marks", "not wythoff, othello, moves or fpga");
}

#[test]
fn a_class_of_designs_gets_standings_with_size_speed_and_cycles() {
    let (Some(_), Some(_), scratch) = (tool("verilator"), tool("yosys"), Scratch::new()) else {
        return;
    };
    let design = base("../examples/first_legal.v");
    let (top, chip) = design.split_once("/* verilator lint_off").unwrap();
    let bench = "module bench; reg c = 0; always #5 c = ~c; first_legal dut(.CLK(c)); initial #100 $finish; endmodule\n";
    scratch.write("class/ann/player.v", format!("{top}{bench}"));
    scratch.write("class/ann/parts.v", format!("/*{chip}"));
    scratch.write("class/bob.v", "module p(input CLK); endmodule");
    let marks = grade(&scratch, "fpga class");
    assert!(lost(&marks[0]).iter().all(|name| *name == "strength"), "{}", marks[0]);
    assert!(marks[1]["criteria"][0]["detail"].as_str().unwrap().contains("lacks the port"));
    let standings = scratch.read("marks/standings.csv");
    let first: Vec<&str> = standings.lines().nth(1).unwrap().split(',').collect();
    assert!(
        first[1] == "ann" && first[8..].iter().all(|figure| figure.parse::<u32>().unwrap() > 10),
        "{standings}"
    );

    scratch.write("class/bob.v", &design);
    assert!(scratch.output("tournament class --out event").contains("ann"));
    assert!(scratch.games("event").iter().all(|game| game["end"] == "finished"));
}
