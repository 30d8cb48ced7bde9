//! Our simulator prints what spim and MARS print, on seeded random programs over every instruction.
//!
//! MARS is in no package registry, so its test runs on request:
//! `MARS='java -jar Mars.jar' cargo test -p outflank-mips -- --ignored`.

use std::io::Write;
use std::process::{Command, Stdio};

use outflank_mips::{Dialect, Machine, Source, Stop, assemble};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Mnemonics, then the shapes of their operands. `d`, `s` and `t` are registers, `h` is 16 bits
/// signed, `u` 16 bits unsigned, `w` a word, `n` a shift, `b` any address, `a` an aligned one.
/// `p` and `q` are registers with small numbers, `z` one that is neither 0 nor -1, `k` a small
/// number that is not 0. `F` is a single to write and `f` one to read, `G` and `g` doubles.
const COMMON: &[(&str, &[&str])] = &[
    ("addu subu seq sne sge sgeu sgt sgtu sle sleu mul", &["d,s,t", "d,s,h", "d,s,w"]),
    ("nor slt sltu sllv srlv srav movn movz rol ror", &["d,s,t"]),
    ("and or xor", &["d,s,t", "d,s,u"]),
    ("add sub", &["d,p,q", "d,p,h"]),
    ("addi", &["d,p,h"]),
    ("addiu slti sltiu", &["d,s,h"]),
    ("andi ori xori", &["d,s,u"]),
    ("sll srl sra rol ror", &["d,s,n"]),
    ("move not negu clo clz", &["d,s"]),
    ("neg abs", &["d,p"]),
    ("mult multu madd maddu msub msubu", &["s,t"]),
    ("mulo", &["d,p,q"]),
    ("mulou", &["d,z,$zero", "d,z,1"]),
    ("div divu rem remu", &["d,s,z", "d,s,k"]),
    ("div divu", &["s,z"]),
    ("mfhi mflo", &["d"]),
    ("mthi mtlo", &["s"]),
    ("li", &["d,w", "d,h", "d,'x'"]),
    ("lui", &["d,u"]),
    ("lb lbu lwl lwr ulh ulhu ulw", &["d,b"]),
    ("lh lhu lw ll", &["d,a"]),
    ("sb swl swr ush usw", &["s,b"]),
    ("sh sw", &["s,a"]),
    ("ld sd", &["$t2,a"]),
    ("beq bne blt bltu ble bleu bgt bgtu bge bgeu", &["s,t,L", "p,k,L"]),
    ("beqz bnez bltz blez bgtz bgez bgezal bltzal", &["s,L"]),
    ("b j jal", &["L"]),
    ("teq tgeu", &["$zero,z"]),
    ("tne tlt tltu", &["z,z"]),
    ("nop", &[""]),
    ("add.s sub.s mul.s div.s", &["F,f,f"]),
    ("add.d sub.d mul.d div.d", &["G,g,g"]),
    ("abs.s neg.s mov.s cvt.w.s trunc.w.s ceil.w.s floor.w.s cvt.s.w", &["F,f"]),
    ("abs.d neg.d mov.d", &["G,g"]),
    ("sqrt.s", &["F,$f20"]),
    ("sqrt.d", &["G,$f24"]),
    ("cvt.s.d cvt.w.d trunc.w.d ceil.w.d floor.w.d", &["F,g"]),
    ("cvt.d.s cvt.d.w", &["G,f"]),
    ("c.eq.s c.lt.s c.le.s", &["f,f"]),
    ("c.eq.d c.lt.d c.le.d", &["g,g"]),
    ("bc1t bc1f", &["L"]),
    ("movt movf", &["d,s,0"]),
    ("movt.s movf.s", &["F,f,0"]),
    ("movt.d movf.d", &["G,g,0"]),
    ("mfc1", &["d,f"]),
    ("mtc1", &["s,F"]),
    ("mfc1.d", &["$t2,g"]),
    ("mtc1.d", &["$t2,G"]),
    ("l.s lwc1 s.s swc1", &["F,a"]),
    ("l.d ldc1 s.d sdc1", &["G,a"]),
    ("la", &["$t9,L\njr $t9", "$t9,L\njalr $t9", "d,h(p)"]),
    // spim does not put the 1 for success in the register, so only MARS is asked for it.
    ("ll", &["d,cells\nsc $t4,cells"]),
    ("move", &["$a0,s\nli $v0,1\nsyscall"]),
    ("mov.s", &["$f12,f\nli $v0,2\nsyscall"]),
    ("mov.d", &["$f12,g\nli $v0,3\nsyscall"]),
    ("la", &["$a0,words\nli $v0,4\nsyscall"]),
];
const SPIM_ONLY: &[(&str, &[&str])] = &[
    ("li.s", &["F,1.5"]),
    ("li.d", &["G,-2.25"]),
    ("bal", &["L"]),
    ("slt sltu nor and or xor", &["d,s,h", "d,s,w"]),
    ("addu", &["d,h"]),
];
const MARS_ONLY: &[(&str, &[&str])] = &[
    ("ll", &["d,cells\nsc $t3,cells"]),
    ("subi", &["d,p,h"]),
    ("addiu subiu andi ori xori", &["d,s,w"]),
    ("andi ori xori", &["d,u"]),
    ("mulu", &["d,s,t", "d,s,h"]),
    ("tge", &["$zero,z"]),
    ("teqi tgei tgeiu", &["$zero,k"]),
    ("tnei tlti tltiu", &["$zero,0"]),
    ("round.w.s", &["F,f"]),
    ("round.w.d", &["F,g"]),
    ("movn.s movz.s", &["F,f,s"]),
    ("movn.d movz.d", &["G,g,s"]),
    ("twice", &["(d, STEP)"]),
    ("li", &["d,'\\n'"]),
    ("move", &["$a0,s\nli $v0,34\nsyscall\nli $v0,35\nsyscall\nli $v0,36\nsyscall"]),
    (
        "li",
        &[
            "$a0,1\nmove $a1,s\nli $v0,40\nsyscall\nli $v0,41\nsyscall\nmove d,$a0\nli $a0,1\nli $a1,k\nli $v0,42\nsyscall\nmove d,$a0\nli $a0,1\nli $v0,43\nsyscall\nli $v0,44\nsyscall",
        ],
    ),
];
const MARS_PRELUDE: &str = ".eqv STEP 3\n.macro twice (%r, %n)\nli $t9, 2\nagain: addiu %r, %r, %n\nsubi $t9, $t9, 1\nbnez $t9, again\n.end_macro\n";

fn word(random: &mut ChaCha8Rng) -> i32 {
    let edge = *[0, 1, -1, 2, 0x7fff, 0x8000, -0x8000, 0xffff, i32::MAX, i32::MIN + 1]
        .choose(random)
        .unwrap();
    if random.random_ratio(1, 3) {
        edge
    } else {
        random.random::<i32>() >> random.random_range(0..24)
    }
}

fn operand(letter: &str, label: usize, random: &mut ChaCha8Rng) -> String {
    let mut among = |names: &[&str]| (*names.choose(random).unwrap()).to_owned();
    match letter {
        "d" => among(&["$t0", "$t1", "$t2", "$11"]),
        "s" | "t" => among(&["$t0", "$t1", "$t2", "$t3", "$t4", "$t5", "$s0", "$zero"]),
        "p" | "q" => among(&["$s0", "$s1"]),
        "z" => "$s2".to_owned(),
        "F" | "G" => among(&["$f0", "$f2"]),
        "f" => among(&["$f20", "$f22"]),
        "g" => among(&["$f24", "$f26"]),
        "a" => among(&["cells", "cells+8", "8($s3)", "($s3)", "cells+16($zero)"]),
        "b" => among(&["cells+1", "cells+6", "3($s3)", "8($s3)", "cells($s4)"]),
        "L" => format!("next{label}"),
        "h" => (word(random) as i16).max(-0x7fff).to_string(),
        "u" => format!("{:#x}", word(random) as u16),
        "w" => word(random).to_string(),
        "n" => random.random_range(1..32).to_string(),
        "k" => random.random_range(1..99).to_string(),
        other => other.to_owned(),
    }
}

/// After each instruction it prints a line with every register and cell that could have changed.
fn program(dialect: Dialect, seed: u64) -> (String, Vec<String>) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (prelude, own) =
        if dialect == Dialect::Mars { (MARS_PRELUDE, MARS_ONLY) } else { ("", SPIM_ONLY) };
    let mut real = || f64::from(random.random_range(1..1 << 20)) / 64.0;
    let mut text = format!(
        "{prelude}.data\ncells: .word 5:3\n.byte 1, -2\n.half 300\n.word -7, 0x1234\n.double {:?}, -{:?}\n.float {:?}, -{:?}\n\
         words: .ascii \"a\\tb\"\n.asciiz \"\\\"#\"\n.text\nmain: la $s3, cells\nli $s4, 5\n\
         l.d $f24, cells+24\nl.d $f26, cells+32\nl.s $f20, cells+40\nl.s $f22, cells+44\n",
        real(),
        real(),
        real(),
        real()
    );
    let mut cases = Vec::new();
    for (mnemonics, shapes) in COMMON.iter().chain(own) {
        for (mnemonic, shape) in
            mnemonics.split(' ').flat_map(|name| shapes.iter().map(move |shape| (name, shape)))
        {
            let label = cases.len();
            let pieces = shape.split_inclusive([',', '(', ')', ' ', '\n']).map(|piece| {
                let letter = piece.trim_end_matches([',', '(', ')', ' ', '\n']);
                operand(letter, label, random) + &piece[letter.len()..]
            });
            let case = format!("{mnemonic} {}", pieces.collect::<String>());
            for register in ["$t0", "$t1", "$t4", "$t5"] {
                text += &format!("li {register}, {}\n", word(random));
            }
            for (register, range) in [("$s0", -9999..9999), ("$s1", -9..9), ("$s2", 1..99_999)] {
                text += &format!("li {register}, {}\n", random.random_range(range));
            }
            text += &format!("{case}\nxori $t3, $t3, 1\nnext{label}: jal show\n");
            cases.push(case);
        }
    }
    text += "li $v0, 10\nsyscall\nshow:\n";
    let registers = (0..4).flat_map(|n| [format!("move $a0, $t{n}"), format!("mfc1 $a0, $f{n}")]);
    let cells = (0..6).map(|n| format!("lw $a0, cells+{}", 4 * n));
    for load in registers.chain(cells).chain([
        "mfhi $a0".into(),
        "mflo $a0".into(),
        "li $a0, 0\nli $v0, 1\nmovt $a0, $v0, 0".into(),
    ]) {
        text += &format!("{load}\nli $v0, 1\nsyscall\nli $a0, 32\nli $v0, 11\nsyscall\n");
    }
    (text + "li $a0, 10\nsyscall\njr $ra\n", cases)
}

fn agree(dialect: Dialect, seeds: u64, command: &[&str], banner_lines: usize) {
    for seed in 0..seeds {
        let (text, cases) = program(dialect, seed);
        let mut machine =
            Machine::new(assemble(&[Source::new("", &text)]).unwrap().into(), dialect, 0);
        let mut ours = Vec::new();
        while machine.run(u64::MAX) == Stop::Output {
            ours.extend(machine.take_output());
        }
        ours.extend(machine.take_output());
        let ours = String::from_utf8(ours).unwrap();
        assert_eq!(ours.lines().count(), cases.len(), "{}", machine.dump());

        let mut file = tempfile::Builder::new().suffix(".s").tempfile().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let output = Command::new(command[0])
            .args(&command[1..])
            .arg(file.path())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let (theirs, complaint) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let mut theirs = theirs.lines().skip(banner_lines);
        for (case, line) in cases.iter().zip(ours.lines()) {
            assert_eq!(Some(line), theirs.next(), "seed {seed}: {case}\n{complaint}");
        }
    }
}

#[test]
fn it_agrees_with_spim() {
    if Command::new("spim").arg("-version").stdin(Stdio::null()).output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "spim is not installed");
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "skipped a test: spim is not installed");
        return;
    }
    agree(Dialect::Spim, 20, &["spim", "-file"], 5);
}

#[test]
#[ignore = "needs MARS, whose command is given in the variable MARS"]
fn it_agrees_with_mars() {
    let command = std::env::var("MARS").unwrap() + " nc sm";
    agree(Dialect::Mars, 20, &command.split(' ').collect::<Vec<_>>(), 0);
}
