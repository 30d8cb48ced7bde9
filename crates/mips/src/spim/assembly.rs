//! Assembly as students save it, made fit for spim with every line kept in its place.

use crate::call::Routine;
use crate::editions;
use crate::source::{Source, split_comment};

const MARS_DIRECTIVES: [&str; 4] = [".eqv", ".macro", ".end_macro", ".include"];
const MARS_INSTRUCTIONS: [&str; 2] = ["subi", "subiu"];
/// The instructions whose names students choose as labels.
const TAKEN_NAMES: [&str; 20] = [
    "b", "j", "move", "add", "sub", "mul", "div", "rem", "abs", "neg", "not", "and", "or", "xor",
    "la", "li", "break", "nop", "sync", "cache",
];

#[derive(Clone)]
struct Line {
    /// Such as `line 12`, with the file's name if there are several.
    place: String,
    /// In ASCII, without its comment.
    code: String,
}

#[derive(Clone)]
pub struct Assembly {
    lines: Vec<Line>,
}

/// spim hangs on a byte outside ASCII, even in a comment.
fn code_of(line: &str) -> String {
    let plain = |symbol: char| match symbol {
        _ if symbol.is_whitespace() => ' ',
        ' '..='~' => symbol,
        _ => '?',
    };
    split_comment(line).0.chars().map(plain).collect()
}

impl Line {
    /// Its labels, and the statement after them.
    fn parts(&self) -> (Vec<&str>, &str) {
        let (mut labels, mut rest) = (Vec::new(), self.code.trim());
        while let Some((label, after)) =
            rest.split_once(':').filter(|(label, _)| !label.trim().contains([' ', '"', '\'']))
        {
            labels.push(label.trim());
            rest = after.trim();
        }
        (labels, rest)
    }

    fn words(&self) -> Vec<&str> {
        self.parts().1.split([' ', ',']).filter(|word| !word.is_empty()).collect()
    }
}

impl Assembly {
    pub fn new(sources: &[Source]) -> Self {
        let mut assembly = Self { lines: Vec::new() };
        for source in sources {
            let name = if sources.len() > 1 { format!("{}, ", source.name) } else { String::new() };
            assembly.append(&name, &source.text);
        }
        assembly
    }

    fn append(&mut self, name: &str, text: &str) {
        let lines = (1..).zip(text.split(['\n', '\r']));
        self.lines.extend(lines.map(|(number, line)| Line {
            place: format!("{name}line {number}"),
            code: code_of(line),
        }));
    }

    pub fn defines(&self, label: &str) -> bool {
        self.lines.iter().any(|line| line.parts().0.contains(&label))
    }

    pub fn uses(&self, label: &str) -> bool {
        self.lines
            .iter()
            .map(Line::words)
            .any(|words| words.contains(&label) && words[0] != ".globl")
    }

    /// Adds whichever of our `check_move` and `flip_pieces` it lacks.
    #[must_use]
    pub fn with_our_routines(mut self) -> Self {
        let own: Vec<&str> =
            ["check_move", "flip_pieces"].into_iter().filter(|name| self.defines(name)).collect();
        if own.len() < 2 {
            let ours = own
                .iter()
                .fold(editions::MOVES.to_owned(), |text, name| text.replace(name, "moves_unused"));
            self.append("our moves.s, ", &ours.replace("moves_", "outflank_moves_"));
        }
        self
    }

    /// Names the forms that only MARS accepts, each with its line.
    pub fn check_dialect(&self) -> Result<(), String> {
        let mut faults = Vec::new();
        for line in &self.lines {
            let first = line.words().first().map(|word| word.to_lowercase()).unwrap_or_default();
            let form = if MARS_DIRECTIVES.contains(&first.as_str()) {
                format!("{first} is MARS-only: write out what it stands for")
            } else if MARS_INSTRUCTIONS.contains(&first.as_str()) {
                format!("{first} is MARS-only: add a negative number instead")
            } else if line.code.contains("'\\") && !line.code.contains('"') {
                "an escape in a character, such as '\\n', is MARS-only: write its number".to_owned()
            } else if let Some(label) =
                line.parts().0.into_iter().find(|label| TAKEN_NAMES.contains(label))
            {
                format!("a label named after the instruction {label} is MARS-only: rename it")
            } else {
                continue;
            };
            faults.push(format!("{}: {form}", line.place));
        }
        faults.truncate(10);
        if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
    }

    /// Turns spim's complaint, if it has one, into one that names the original line.
    pub fn explain(&self, messages: &str) -> Result<(), String> {
        let Some(first) = messages.lines().find(|line| !line.trim().is_empty()) else {
            return Ok(());
        };
        let located = first.split_once(" on line ").and_then(|(cause, rest)| {
            // spim may have read on before it complains, but it quotes the line that it means.
            let read = self
                .lines
                .get(..rest.split(' ').next()?.parse::<usize>().ok()?.min(self.lines.len()))?;
            let quoted =
                messages.lines().skip_while(|line| *line != first).nth(1).unwrap_or_default();
            let is_quoted =
                |line: &&Line| !line.parts().1.is_empty() && quoted.contains(line.parts().1);
            let line = read.iter().rfind(is_quoted).or(read.last())?;
            Some(format!(
                "{}: {}: {}",
                line.place,
                cause.trim_start_matches("spim: (parser) "),
                line.code.trim()
            ))
        });
        Err(located.unwrap_or_else(|| first.to_owned()))
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| format!("{}\n", line.code)).collect()
    }

    /// Calls are counted in `$k1` and returns go through the harness. That is how a lost
    /// return address is told from the endless loop that it usually causes.
    pub(super) fn for_harness(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let (labels, statement) = line.parts();
            text.extend(labels.iter().map(|label| format!("{label}: ")));
            text += &match line.words()[..] {
                ["jr" | "j", "$ra" | "$31"] => "j outflank_return\n".to_owned(),
                ["jal" | "jalr" | "bal" | "bgezal" | "bltzal", ..] => {
                    format!("addiu $k1, $k1, 1; {statement}\n")
                }
                _ => format!("{statement}\n"),
            };
        }
        let routines = Routine::NAMES.into_iter().filter(|name| self.defines(name));
        text + &routines.map(|name| format!(".globl {name}\n")).collect::<String>()
    }
}
