//! Recognising the line on which a record of GGF, SGF, PGN or JSON starts.

use super::metadata::Field;
use crate::spelling::ascii;

/// The formats that can be recognised by how a record starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// GGF or SGF.
    Tree,
    Pgn,
    Json,
}

impl Syntax {
    pub fn starting(line: &str) -> Option<Self> {
        let tree = starts_tree(line).then_some(Self::Tree);
        tree.or_else(|| starts_json(line).then_some(Self::Json))
            .or_else(|| tag_start(line).map(|_| Self::Pgn))
    }
}

/// Nothing, an empty row of a table, the end of a JSON array, a comment, or the fence that chat
/// programs put round code.
pub fn is_blank(line: &str) -> bool {
    let is_filler = |symbol: char| symbol.is_whitespace() || ",;\"[]".contains(ascii(symbol));
    let rest = line.trim_start_matches(is_filler);
    let is_comment =
        rest.starts_with(|symbol| "%#".contains(ascii(symbol))) || rest.starts_with("//");
    let is_fence =
        rest.strip_prefix("```").is_some_and(|tag| tag.trim().chars().all(char::is_alphabetic));
    rest.is_empty() || is_comment || is_fence
}

/// The name of the tag that opens `line`, and what follows it.
pub fn tag_start(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim_start().strip_prefix(|c| ascii(c) == '[')?.trim_start();
    let rest = inside.trim_start_matches(|c| ascii(c).is_ascii_alphanumeric() || c == '_');
    let (label, rest) = (&inside[..inside.len() - rest.len()], rest.trim_start());
    let is_quoted = rest.starts_with(|c| ascii(c) == '"');
    let is_tag = label.chars().count() > 1 && (is_quoted || Field::labelled(label).is_some());
    (is_tag && !rest.starts_with(|c| ascii(c) == '[')).then_some((label, rest))
}

/// An array's brackets and commas are passed over, so that a long one is read as it comes.
fn unlisted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '[', ']', ','])
}

pub fn starts_json(line: &str) -> bool {
    let inside = unlisted(line).strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '}']))
}

/// Whether `text` starts with `mark` (in upper case), spaces aside. If so, what follows it.
fn after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    mark.chars().try_fold(text, |rest, wanted| {
        rest.trim_start().strip_prefix(|symbol| ascii(symbol).to_ascii_uppercase() == wanted)
    })
}

/// Servers put the number of games before each line of them, and in a session a bar before that.
fn uncounted(text: &str) -> &str {
    let text = text.trim_start().trim_start_matches('|').trim_start();
    text.strip_prefix(|symbol| matches!(ascii(symbol), '1' | '2')).unwrap_or(text)
}

pub fn starts_tree(line: &str) -> bool {
    after(uncounted(line), "(;").is_some() || line.trim() == "("
}

/// Whether this is surely a game's root, and no variation.
pub fn starts_root(text: &str) -> bool {
    let rest = after(uncounted(text), "(;");
    rest.is_some_and(|rest| {
        ["GM[", "FF[", "GAME["].iter().any(|first| after(rest, first).is_some())
    })
}

/// Whether the Generic Game Server says this in a session. Once it has, `in_session` is true.
pub fn is_server_talk(line: &str, in_session: bool) -> bool {
    let line = line.trim().to_ascii_lowercase();
    ["ready", "alert"].contains(&line.as_str())
        || line.starts_with("/os:")
        || in_session && (line.starts_with(['|', ':', '>', '/']) || line.starts_with("tell "))
}
