//! Which file is what, whatever it is called.

use outflank_mips::{Source, split_comment};

use crate::play::words::{is_among, split};
use crate::rubric::Assignment;

pub fn file_name(file: &Source) -> &str {
    file.name.rsplit('/').next().unwrap_or_default()
}

pub fn extension(file: &Source) -> String {
    file_name(file)
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase())
        .unwrap_or_default()
}

pub fn is_assembly(file: &Source) -> bool {
    matches!(extension(file).as_str(), "s" | "asm" | "mips")
}

pub fn is_verilog(file: &Source) -> bool {
    matches!(extension(file).as_str(), "v" | "sv")
}

pub fn is_makefile(file: &Source) -> bool {
    is_among(file_name(file), "makefile gnumakefile")
}

/// The language that a text is plainly in, as its extension.
fn recognise(text: &str) -> Option<&'static str> {
    let code: Vec<&str> = text
        .lines()
        .map(|line| split_comment(line).0)
        .filter(|line| !line.trim().is_empty())
        .collect();
    let with_registers = code
        .iter()
        .filter(|line| {
            ["$t", "$a", "$v", "$s", "$ra"].iter().any(|register| line.contains(register))
        })
        .count();
    match () {
        () if text.contains("endmodule") => Some("v"),
        () if text.contains("#include <stdio.h>") && text.trim_end().ends_with(['}', '/']) => {
            Some("c")
        }
        () => (3 * with_registers > code.len()).then_some("s"),
    }
}

/// Undoes what editors and course sites do to names: `moves.s.txt`, `Makefile.txt`, `LAB9.C`, and
/// a program in a file with no telling extension. `known` are the extensions of other languages.
pub fn with_telling_name(file: &Source, known: &[&str]) -> Source {
    let mut renamed = file.clone();
    let is_known = |file: &Source| {
        is_assembly(file)
            || is_verilog(file)
            || is_makefile(file)
            || known.contains(&extension(file).as_str())
            || is_among(&extension(file), "h hpp vh svh inc")
    };
    if extension(file) == "txt" {
        renamed.name.truncate(file.name.len() - ".txt".len());
    }
    if !is_known(&renamed) {
        let is_prose = is_among(&extension(file), "md html htm tex rtf log out")
            || is_among(file_name(file), "readme~ report~");
        renamed.name = recognise(&file.text)
            .filter(|_| !is_prose)
            .map_or(file.name.clone(), |extension| format!("{}.{extension}", file.name));
    } else if let Some(stem) = renamed.name.strip_suffix(".C") {
        renamed.name = format!("{stem}.c");
    }
    renamed
}

/// Orders programs by how much they speak of this assignment rather than the other, and drops
/// those that are about the other one if there is a choice.
pub fn likeliest_first(programs: &mut Vec<&Source>, assignment: Assignment) {
    let leaning = |file: &Source| {
        let words = split(&file.text);
        let count = |list| words.iter().filter(|word| is_among(word, list)).count() as isize;
        let towards_wythoff =
            count("wythoff heap~ marble~ pile~") - count("othello reversi row col~ flip~");
        if assignment == Assignment::Wythoff { towards_wythoff } else { -towards_wythoff }
    };
    programs.sort_by_cached_key(|file| -leaning(file));
    if programs.first().is_some_and(|first| leaning(first) > 0) {
        programs.retain(|file| leaning(file) > 0);
    }
}
