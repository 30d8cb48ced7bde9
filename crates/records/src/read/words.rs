//! A transcript with words before or after it on its line: names, a result or a remark.

use outflank_board::{Move, Size};

use super::metadata::{Field, Metadata};
use super::outcome::{ending, in_words};
use super::replay::Replay;
use super::tokens::leading_moves;
use crate::error::Cause;
use crate::spelling::folded;
use crate::{Note, Record};

/// None if `line` has no such words. A lone word may be a mistyped move, unless it is a result.
pub fn read(line: &str, size: Size) -> Option<Result<Record, Cause>> {
    if !line.contains(char::is_whitespace) || folded(line).contains(['{', '%', '#']) {
        return None;
    }
    let is_word = |word: &&str| {
        let word = folded(word);
        !word.contains(|c: char| c.is_ascii_digit() || "()*".contains(c))
            && word.parse() != Ok(Move::Pass)
    };
    let are_words = |words: &[&str]| {
        let is_long = |word: &&str| {
            word.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>() >= 3
        };
        words.len() >= 2 && words.iter().any(is_long)
    };
    let all: Vec<&str> = line.split_whitespace().collect();
    let (before, rest) = all.split_at(all.iter().take_while(|word| is_word(word)).count());
    let (before, rest) = if are_words(before) { (before, rest) } else { (&[][..], &all[..]) };
    let (moves, after) =
        rest.split_at(rest.len() - rest.iter().rev().take_while(|word| is_word(word)).count());
    let (moves, after) = if are_words(after) || is_result(&after.join(" ")) {
        (moves, after)
    } else {
        (rest, &[][..])
    };
    let moves = moves.join(" ");
    (before.len() + after.len() > 0 && leading_moves(&moves, 2) == 2)
        .then(|| game(&moves, [before, after], size))
}

fn is_result(text: &str) -> bool {
    let text = folded(text).to_lowercase();
    text.len() > 3 && in_words(&text).is_some() || is_resignation(&text)
}

fn is_resignation(text: &str) -> bool {
    !text.contains(' ') && ending(text) == Some(crate::Ending::Resignation)
}

fn game(moves: &str, remarks: [&[&str]; 2], size: Size) -> Result<Record, Cause> {
    let (mut metadata, mut replay) = (Metadata::default(), Replay::assuming(size));
    replay.read(moves)?;
    for words in remarks {
        let text = words.join(" ");
        if is_resignation(&text) {
            let end = replay.position();
            metadata.stated.resigned(end.play(Move::Pass).unwrap_or(*end).turn());
        } else if is_result(&text) {
            metadata.set(Field::Result, &text)?;
        } else if let Some([black, white]) =
            names(words).filter(|_| metadata.details.black.is_none())
        {
            metadata.set(Field::Black, &black)?;
            metadata.set(Field::White, &white)?;
        } else {
            replay.record.root_note.merge(Note::commented(&text));
        }
    }
    metadata.finish(replay)
}

/// `Ann Lee vs Bob`, or two words that are written alike, as in `Ann Bob`.
fn names(words: &[&str]) -> Option<[String; 2]> {
    let is_versus =
        |word: &&str| ["vs", "vs.", "v", "v.", "-"].contains(&folded(word).to_lowercase().as_str());
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    match (words.iter().position(is_versus), words) {
        (Some(at), _) if at > 0 && at + 1 < words.len() => {
            Some([words[..at].join(" "), words[at + 1..].join(" ")])
        }
        (None, &[black, white]) if is_capitalised(black) == is_capitalised(white) => {
            Some([black.into(), white.into()])
        }
        _ => None,
    }
}
