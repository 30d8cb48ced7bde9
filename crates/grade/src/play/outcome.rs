//! Whom a program names as the winner.

use std::collections::BTreeSet;

use super::words::{is_among, is_number, split};
use crate::evidence::{Evidence, Example, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// By side 0 or side 1.
    Won(usize),
    Draw,
}

/// Tells which side the word at an index names, if any.
pub type Names<'a> = &'a dyn Fn(&[&str], usize) -> Option<usize>;

/// What a closing message says, if its words are known.
pub fn claim(text: &str, side_named: Names) -> Option<Outcome> {
    let lines: Vec<Vec<&str>> = text.lines().map(split).collect();
    if lines
        .iter()
        .flatten()
        .any(|word| is_among(word, "draw drawn tie tied stalemate nobody neither"))
    {
        return Some(Outcome::Draw);
    }
    lines.iter().enumerate().find_map(|(number, words)| {
        let at = words.iter().position(|word| {
            is_among(word, "win wins won winner victor~ beat~ defeats lose loses lost loser")
        })?;
        let before = (0..at).rev().find_map(|index| Some((side_named(words, index)?, index)));
        let first_in =
            |words: &[&str], from| (from..words.len()).find_map(|index| side_named(words, index));
        let after = first_in(words, at + 1)
            .or_else(|| first_in(lines.get(number + 1).filter(|_| before.is_none())?, 0));
        let leads = words.get(at + 1).is_some_and(|next| is_among(next, "is : for goes ="))
            && is_among(words[at], "winner loser victory");
        let side = if leads {
            after.or(before.map(|(side, _)| side))
        } else {
            before.map(|(side, _)| side).or(after)
        }?;
        let is_denied = before.is_some_and(|(_, index)| {
            words[index..at].iter().any(|word| is_among(word, "not t never cannot"))
        });
        let is_loss = is_among(words[at], "lose loses lost loser");
        Some(Outcome::Won(side ^ usize::from(is_loss != is_denied)))
    })
}

/// The end of one game.
pub struct Closing {
    pub truth: Outcome,
    pub claim: Option<Outcome>,
    /// The lines that are printed only at the end.
    pub lines: Vec<String>,
    /// Its detail says who won.
    pub example: Example,
}

impl Closing {
    fn forms(&self) -> BTreeSet<String> {
        let form = |line: &String| {
            split(line).into_iter().filter(|word| !is_number(word)).collect::<Vec<_>>().join(" ")
        };
        self.lines.iter().map(form).filter(|form| !form.is_empty()).collect()
    }
}

/// A message in unknown words is judged by comparison: it must differ from those for the other
/// outcomes. If that holds but no message at all is understood, a person has to read them.
pub fn judge_winners(closings: &[Closing], evidence: &mut Evidence) {
    let is_any_understood = closings.iter().any(|closing| closing.claim.is_some());
    for closing in closings {
        let fault = match closing.truth {
            Outcome::Draw => "does not announce a draw",
            Outcome::Won(_) => "does not name the right winner",
        };
        let mut others = closings.iter().filter(|other| other.truth != closing.truth);
        let is_distinct = !closing.forms().is_empty()
            && others.all(|other| !closing.forms().is_subset(&other.forms()));
        if closing.claim.is_none() && is_distinct && !is_any_understood {
            let detail =
                format!("{}, but its closing words were not understood", closing.example.detail);
            evidence
                .settle("winner", Verdict::doubtful(Example { detail, ..closing.example.clone() }));
        } else {
            let is_right = closing.claim.map_or(is_distinct, |claim| claim == closing.truth);
            evidence.check("winner", fault, is_right, || closing.example.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_is_read_from_many_wordings() {
        let names = |words: &[&str], at: usize| {
            ["black", "white"].iter().position(|name| words[at].eq_ignore_ascii_case(name))
        };
        for text in [
            "Black wins!",
            "White 3, Black 9. The winner is BLACK",
            "Winner:\nblack",
            "White loses.",
            "Black beats White",
            "White didn't win",
        ] {
            assert_eq!(claim(text, &names), Some(Outcome::Won(0)), "{text}");
        }
        assert_eq!(claim("Black 8, White 8: it's a tie, nobody wins", &names), Some(Outcome::Draw));
        assert_eq!(claim("Ha vinto il nero", &names), None);
    }
}
