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

/// A node of SGF. All of a game in GGF is like a chain of them.
#[derive(Default)]
pub struct Node {
    /// An earlier node. The first node is an empty root, which is its own parent.
    pub parent: usize,
    /// Whether it is not the first child of its parent.
    pub starts_variation: bool,
    pub is_main_line: bool,
    pub properties: Vec<Property>,
}

/// A game's nodes, in the order of the file.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub is_ggf: bool,
    /// The moves so far, for messages.
    moves: usize,
}

impl Tree {
    /// Those of the main line.
    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.nodes.iter().take_while(|node| node.is_main_line).flat_map(|node| &node.properties)
    }

    fn add_node(&mut self, parent: usize) -> usize {
        let starts_variation = parent + 1 < self.nodes.len();
        let is_main_line =
            self.nodes.get(parent).is_none_or(|parent| parent.is_main_line && !starts_variation);
        self.nodes.push(Node { parent, starts_variation, is_main_line, properties: Vec::new() });
        self.nodes.len() - 1
    }
}

/// Early SGF pads names with lower-case letters, as in `GaMe`. Otherwise their case is ignored.
fn property_name(written: &str) -> String {
    let capitals: String = written.chars().filter(char::is_ascii_uppercase).collect();
    if written.len() <= 2 || capitals.is_empty() { written.to_ascii_uppercase() } else { capitals }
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
        // The node that is being read, and the one at which each open bracket branches off.
        let mut node = self.tree.add_node(0);
        let (mut open, mut is_node_done, mut has_move) = (vec![node], true, false);
        let (mut name, mut has_value) = (String::new(), false);
        while !open.is_empty() {
            let symbol = self.next(false)?;
            match ascii(symbol) {
                letter if letter.is_ascii_alphabetic() && (has_value || name.len() < 64) => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    name.push(letter);
                }
                space if space.is_whitespace() => {}
                '[' if !name.is_empty() => {
                    let value = self.value(symbol)?;
                    has_value = true;
                    let name = property_name(&name);
                    // Some programs leave out the semicolons between moves.
                    let is_move = name == "B" || name == "W";
                    if std::mem::take(&mut is_node_done) || is_move && has_move {
                        (node, has_move) = (self.tree.add_node(node), false);
                    }
                    has_move |= is_move;
                    self.keep(node, name, value);
                }
                _ if !name.is_empty() && !has_value => {
                    return Err(Cause::malformed(format!("{:?} has no [value]", excerpt(&name))));
                }
                '(' if open.len() == MAX_DEPTH => return Err(Cause::TooDeep(MAX_DEPTH)),
                '(' if self.tree.is_ggf => {
                    return Err(Cause::malformed("the game has no closing ;)"));
                }
                '(' => {
                    open.push(node);
                    is_node_done = true;
                }
                ')' => (node, is_node_done) = (open.pop().unwrap_or_default(), true),
                ';' => (name, is_node_done) = (String::new(), true),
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

    fn keep(&mut self, node: usize, name: String, value: String) {
        match name.as_str() {
            _ if !self.tree.nodes[node].is_main_line => {}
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
        self.tree.nodes[node].properties.push(Property { name, value, line: self.line });
    }
}
