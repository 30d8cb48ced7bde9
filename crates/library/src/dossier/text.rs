//! A dossier in sentences, which the terminal, the report and the page all show.

use outflank_board::Square;
use serde::Serialize;

use super::tree::{Branch, outline};
use super::{Dossier, Line};
use crate::tally::Tally;

#[derive(Debug, Serialize)]
pub struct Section {
    pub heading: &'static str,
    /// What the section shows, or why it is empty.
    pub note: String,
    pub items: Vec<Item>,
}

/// A remark on a line of play.
#[derive(Debug, Serialize)]
pub struct Item {
    pub indent: usize,
    /// Every move from the start, and those of them that are shown.
    pub moves: Vec<String>,
    pub label: String,
    pub text: String,
}

fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

fn item(line: &Line, text: String) -> Item {
    let moves: Vec<_> = line.before.iter().chain([&line.square]).map(Square::to_string).collect();
    let opening = line.opening.map(|name| format!(" ({name})")).unwrap_or_default();
    Item { indent: 0, label: moves.concat() + &opening, moves, text }
}

impl Dossier {
    pub fn title(&self) -> String {
        format!("{} with {}", self.player, self.color)
    }

    pub fn summary(&self) -> String {
        let Tally { games: all, wins, draws, losses } = self.tally;
        let years = match self.years {
            Some((first, last)) if first < last => format!(" from {first} to {last}"),
            Some((only, _)) => format!(" in {only}"),
            None => String::new(),
        };
        let score = self.tally.score();
        format!("{}{years}: {wins} won, {draws} drawn, {losses} lost ({score}).", games(all))
    }

    /// The lines to prepare come first.
    pub fn sections(&self) -> [Section; 4] {
        [self.weak_section(), self.changes_section(), self.exits_section(), self.tree_section()]
    }

    fn weak_section(&self) -> Section {
        let items = self.weak_lines.iter().map(|one| {
            let Line { before, square, games: played, .. } = &one.line;
            let reply: Vec<_> = one.reply.iter().map(ToString::to_string).collect();
            item(&one.line, format!(
                "Plays {square} at move {} in {played} of {}. That loses about {:.1} discs against {}. \
                 Answer {}, which is worth {:+.1} to you.",
                before.len() + 1, games(one.out_of), one.loss, one.better, reply.join(" "), one.value
            ))
        });
        let note = match self.weak_lines.is_empty() {
            true => "No habitual move was found to lose much.",
            false => "Habitual moves that lose discs, the costliest first. Values are estimates.",
        };
        Section { heading: "Lines to prepare", note: note.to_owned(), items: items.collect() }
    }

    fn changes_section(&self) -> Section {
        let items = self.changes.iter().map(|one| {
            let (square, old) = (one.line.square, one.instead_of);
            item(
                &one.line,
                format!(
                    "{square} has gone from {}% to {}%. The usual move was {old}.",
                    one.earlier, one.lately
                ),
            )
        });
        let note = match (self.recent_since, self.changes.is_empty()) {
            (None, _) => "The games do not span enough years to show a change.".to_owned(),
            (Some(year), true) => format!("Nothing has changed much since {year}."),
            (Some(year), false) => format!("The games since {year}, against the earlier ones."),
        };
        Section { heading: "What has changed", note, items: items.collect() }
    }

    fn exits_section(&self) -> Section {
        let items = self.book_exits.iter().map(|one| {
            let Line { before, square, games: played, .. } = &one.line;
            let loss = one
                .loss
                .filter(|&loss| loss >= 0.05)
                .map(|loss| format!(" The book says that it loses {loss:.1}."));
            item(
                &one.line,
                format!(
                    "{square} at move {}, in {}.{}",
                    before.len() + 1,
                    games(*played),
                    loss.unwrap_or_default()
                ),
            )
        });
        let note = self.book_moves.map_or_else(
            || "No game leaves the book, or there is none for this board.".to_owned(),
            |number| format!("The median game leaves the book with move {number}."),
        );
        Section { heading: "Leaving the book", note, items: items.collect() }
    }

    fn tree_section(&self) -> Section {
        let (mut items, mut moves) = (Vec::new(), Vec::new());
        for (indent, run) in outline(&self.repertoire) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let squares: Vec<_> = run.iter().map(|one| one.square.to_string()).collect();
            moves.truncate(first.number - 1);
            moves.extend(squares.iter().cloned());
            let label = format!("{}. {}", first.number, squares.join(" "));
            let mut facts =
                vec![games(first.tally.games), format!("scores {}", first.tally.score())];
            facts.extend(self.recent_since.map(|_| format!("{} lately", first.recent)));
            facts.extend(value_for_player(last).map(|value| format!("book {value:+.1}")));
            facts.extend(run.iter().rev().find_map(|one| one.opening).map(str::to_owned));
            facts.extend(last.transposes.then(|| "transposes".to_owned()));
            items.push(Item { indent, moves: moves.clone(), label, text: facts.join(", ") });
        }
        let note = "Games and scores are those of a row's first move, and the book's value is that \
                    after its last. All are for the player.";
        Section { heading: "Repertoire", note: note.to_owned(), items }
    }
}

fn value_for_player(branch: &Branch) -> Option<f64> {
    let value = branch.book?.value * if branch.own { 10.0 } else { -10.0 };
    Some(value.round() / 10.0 + 0.0)
}
