//! A program's output as words, whatever its spacing and punctuation.

/// Runs of letters, runs of digits, and runs of one other symbol, in their own letter case.
pub fn split(text: &str) -> Vec<&str> {
    let class = |symbol: char| match symbol {
        _ if symbol.is_ascii_digit() => '0',
        _ if symbol.is_alphabetic() => 'a',
        _ => symbol,
    };
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (word, after) =
            rest.split_at(rest.find(|symbol| class(symbol) != class(first)).unwrap_or(rest.len()));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

/// `list` has spaces between its words. One that ends in `~` stands for all that start so.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| match listed.strip_suffix('~') {
        Some(stem) => word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)),
        None => word.eq_ignore_ascii_case(listed),
    })
}

pub fn mentions(text: &str, list: &str) -> bool {
    split(text).iter().any(|word| is_among(word, list))
}

pub fn is_number(word: &str) -> bool {
    word.starts_with(|symbol: char| symbol.is_ascii_digit())
}

/// What stays the same when a line is printed again about other numbers, heaps or squares.
pub fn wording(line: &str) -> String {
    let fixed = split(line)
        .into_iter()
        .filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic));
    fixed
        .map(|word| word.to_lowercase().trim_end_matches('s').to_owned())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The last line that is not blank, which is usually a question.
pub fn last_line(text: &str) -> &str {
    text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default()
}

/// Text as a terminal would show it, without colours and other control codes.
pub fn visible(bytes: &[u8]) -> String {
    let (text, mut shown) = (String::from_utf8_lossy(bytes), String::new());
    let mut symbols = text.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\u{1b}' if symbols.next() == Some('[') => _ = symbols.find(char::is_ascii_alphabetic),
            // Programs print an empty square as it is stored.
            '\0' => shown.push(' '),
            '\n' | '\t' => shown.push(symbol),
            _ if symbol.is_control() => {}
            _ => shown.push(symbol),
        }
    }
    shown
}
