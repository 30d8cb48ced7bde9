//! The syntax that GGF and SGF share: `(;NAME[value]...)`.

use std::io::Read;

use super::replay::MAX_DEPTH;
use super::syntax::{starts_root, starts_tree};
use super::text::{MAX_GAME_BYTES, Text};
use crate::error::{Cause, ReadError};
use crate::spelling::{ascii, excerpt, folded};

/// One value of a property. A property with several gives one of these for each.
pub struct Property {
    /// In upper case.
    pub name: String,
    pub value: String,
    pub line: usize,
}

/// A game's main line.
#[derive(Default)]
pub struct Tree {
    pub properties: Vec<Property>,
    pub is_ggf: bool,
    pub had_variations: bool,
    /// The moves so far, for messages.
    moves: usize,
}

/// Reads the game that is next. After a fault, it skips the rest of that game.
pub fn read(text: &mut Text<impl Read>) -> Result<Tree, ReadError> {
    while text.next_char().is_some_and(|symbol| ascii(symbol) != '(') {}
    let mut scanner = Scanner { line: text.line(), text, tree: Tree::default(), bytes: 0 };
    let Err(cause) = scanner.scan() else { return Ok(scanner.tree) };
    let Scanner { text, line, tree, .. } = scanner;
    let mut at_line_start = false;
    while let Some(rest) = text.peek()
        && !(rest.starts_with(['(', '（']) && starts_root(rest)
            || at_line_start && starts_tree(rest) && tree.is_ggf)
    {
        at_line_start = text.next_char() == Some('\n');
    }
    Err(match cause {
        Cause::Malformed(cause) if tree.moves > 0 => Cause::Move(tree.moves + 1, cause),
        cause => cause,
    }
    .at(line))
}

struct Scanner<'a, R> {
    text: &'a mut Text<R>,
    tree: Tree,
    bytes: usize,
    /// The line of the last character that was not a space.
    line: usize,
}

impl<R: Read> Scanner<'_, R> {
    /// The next character of this game. `in_text` says that it is free text, in which only the
    /// start of a line can be taken for the start of another game.
    fn next(&mut self, in_text: bool) -> Result<char, Cause> {
        let cut_short = || Cause::malformed("the game is cut short: it has no closing bracket");
        let rest = self.text.peek().ok_or_else(cut_short)?;
        if !in_text && rest.starts_with(['(', '（']) && starts_root(rest) {
            return Err(cut_short());
        }
        let symbol = self.text.next_char().ok_or_else(cut_short)?;
        if symbol == '\n' && self.text.peek().is_some_and(starts_root) {
            return Err(cut_short());
        }
        if !symbol.is_whitespace() {
            self.line = self.text.line();
        }
        self.bytes += symbol.len_utf8();
        if self.bytes > MAX_GAME_BYTES { Err(Cause::TooLong(MAX_GAME_BYTES)) } else { Ok(symbol) }
    }

    fn scan(&mut self) -> Result<(), Cause> {
        let (mut depth, mut on_main_line) = (1, true);
        let (mut name, mut has_value) = (String::new(), false);
        while depth > 0 {
            let symbol = self.next(false)?;
            match ascii(symbol) {
                letter if letter.is_ascii_alphabetic() && (has_value || name.len() < 64) => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    name.push(letter.to_ascii_uppercase());
                }
                space if space.is_whitespace() => {}
                '[' if !name.is_empty() => {
                    let value = self.value(symbol)?;
                    has_value = true;
                    if on_main_line {
                        self.keep(name.clone(), value);
                    }
                }
                _ if !name.is_empty() && !has_value => {
                    return Err(Cause::malformed(format!("{:?} has no [value]", excerpt(&name))));
                }
                '(' if depth == MAX_DEPTH => return Err(Cause::TooDeep(MAX_DEPTH)),
                '(' if self.tree.is_ggf => {
                    return Err(Cause::malformed("the game has no closing ;)"));
                }
                '(' => {
                    depth += 1;
                    self.tree.had_variations |= !on_main_line;
                }
                ')' => (depth, on_main_line) = (depth - 1, false),
                ';' => name.clear(),
                _ => return Err(Cause::malformed(format!("{symbol:?} is not in a NAME[value]"))),
            }
        }
        Ok(())
    }

    fn value(&mut self, opener: char) -> Result<String, Cause> {
        let mut value = String::new();
        loop {
            match self.next(!self.tree.is_ggf)? {
                // Full-width brackets in a name do not close an ordinary one.
                symbol if symbol == ']' || opener != '[' && ascii(symbol) == ']' => {
                    return Ok(value);
                }
                '\\' if !self.tree.is_ggf => {
                    value.extend(Some(self.next(true)?).filter(|&c| c != '\n'))
                }
                symbol => value.push(symbol),
            }
        }
    }

    fn keep(&mut self, name: String, value: String) {
        match name.as_str() {
            "GM" => self.tree.is_ggf = folded(&value).trim().parse::<u32>().is_err(),
            "BO" | "TY" => self.tree.is_ggf = true,
            "FF" | "SZ" | "AB" => self.tree.is_ggf = false,
            "B" | "W" => {
                let is_pass = folded(&value).split('/').next().is_some_and(|played| {
                    played.is_empty() || played.parse() == Ok(outflank_board::Move::Pass)
                });
                self.tree.moves += usize::from(!is_pass);
            }
            _ => {}
        }
        self.tree.properties.push(Property { name, value, line: self.line });
    }
}
