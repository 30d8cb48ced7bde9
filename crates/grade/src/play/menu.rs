//! Answers to the questions that a program may ask before a game: names, modes, instructions.

use super::words::{is_number, last_line, mentions, split};

pub const COMPUTER: &str = "computer~ cpu ai bot machine greedy minimax minmax";
const PEOPLE: &str = "human~ two friend person people pvp multi~ 2p";

/// The key of a menu's entry, as in `1) Two players`, `human = 0` or `(h)uman`.
fn key(entry: &str) -> Option<&str> {
    let words = split(entry);
    let marked = words.windows(2).find(|pair| {
        pair[0].len() == 1
            && pair[0].starts_with(char::is_alphanumeric)
            && matches!(pair[1], ")" | "]" | "=" | "." | ":" | "'" | "-" | "for")
    });
    marked.map(|pair| pair[0]).or(words.into_iter().find(|word| is_number(word)))
}

/// None if the question is not of a known kind. `opponent` has the words for the computer player
/// that is wanted, or is none for a game between two people.
pub fn answer(screen: &str, opponent: Option<&str>) -> Option<String> {
    let question = last_line(screen);
    if mentions(question, "name") {
        return Some(
            if mentions(question, "2 two second white") { "Bob" } else { "Ann" }.to_owned(),
        );
    }
    let is_wanted = |text: &str| match opponent {
        Some(words) => mentions(text, words),
        None => {
            (mentions(text, PEOPLE)
                || text.to_lowercase().contains("2 player")
                || text.to_lowercase().matches("player").count() > 1)
                && !mentions(text, COMPUTER)
        }
    };
    if mentions(question, "y yes") && mentions(question, "n no") {
        let agrees = is_wanted(question) || mentions(question, "ready first");
        let key = |word| split(question).into_iter().find(|found| found.eq_ignore_ascii_case(word));
        return if agrees { key("y").or(key("yes")) } else { key("n").or(key("no")) }
            .map(str::to_lowercase);
    }
    let screen = screen.replace(" or ", "\n").replace("  ", "\n");
    let entries: Vec<(&str, &str)> = screen
        .split(['\n', ',', ';', '?', '/'])
        .filter_map(|entry| Some((key(entry)?, entry)))
        .collect();
    // The brackets of `(h)uman` split the word.
    let choose = |wanted: &dyn Fn(&str) -> bool| {
        entries
            .iter()
            .find(|(_, entry)| wanted(entry) || wanted(&entry.replace(['(', ')', '[', ']'], "")))
    };
    let entry = choose(&is_wanted).or_else(|| {
        choose(&|entry| mentions(entry, "play new start") && !mentions(entry, COMPUTER))
    });
    match entry.filter(|_| entries.len() > 1) {
        Some((key, _)) => Some((*key).to_owned()),
        None if mentions(question, "players") => {
            Some(if opponent.is_some() { "1" } else { "2" }.to_owned())
        }
        None => None,
    }
}
