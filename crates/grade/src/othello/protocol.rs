//! Finds out by trial how to start a game with a program, and how to enter a move.

use outflank_board::byte_board::{BLACK, EMPTY, WHITE};

use super::layout::{Layout, Shown};
use crate::evidence::Verdict;
use crate::play::dialogue::{Dialogue, Runner};
use crate::play::menu;
use crate::play::words::{last_line, mentions};

const MAX_QUESTIONS: usize = 8;
/// Wrong guesses at the notation can hang a program, and each hang takes time.
const MAX_FAILURES: usize = 12;

/// How a row or a column is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Upper,
    Lower,
    FromOne,
    FromZero,
}

impl Numbering {
    fn write(self, index: isize) -> String {
        let letter = |first: u8| char::from(first.wrapping_add_signed(index as i8)).to_string();
        match self {
            Self::Upper => letter(b'A'),
            Self::Lower => letter(b'a'),
            Self::FromOne => (index + 1).to_string(),
            Self::FromZero => index.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// What joins the two halves of a move on one line. None if each has its own question.
    separator: Option<&'static str>,
    pub column_first: bool,
    row: Numbering,
    column: Numbering,
}

impl Notation {
    /// The brief's first.
    fn all() -> impl Iterator<Item = Self> {
        use Numbering::*;
        let pairs = [
            (Upper, Upper),
            (Lower, Lower),
            (FromOne, Upper),
            (Upper, FromOne),
            (FromOne, FromOne),
            (FromZero, FromZero),
            (FromOne, Lower),
        ];
        pairs.into_iter().flat_map(|(row, column)| {
            let separators = [None, Some(" "), Some(""), Some(",")].into_iter();
            separators.flat_map(move |separator| {
                [false, true].map(|column_first| Self { separator, column_first, row, column })
            })
        })
    }

    /// The lines to type for a square, which may be off the board.
    pub fn answers(self, row: isize, column: isize) -> Vec<String> {
        let mut halves = vec![self.row.write(row), self.column.write(column)];
        halves.rotate_left(self.column_first.into());
        self.separator.map_or(halves.clone(), |separator| vec![halves.join(separator)])
    }

    pub fn square(self, square: usize, size: usize) -> Vec<String> {
        self.answers((square / size) as isize, (square % size) as isize)
    }
}

/// The way from a program's start to its first board.
pub struct Opening<'a> {
    runner: &'a dyn Runner,
    arguments: &'a [&'a str],
    /// The answers before the size, and after it.
    before: Vec<String>,
    after: Vec<String>,
    /// A size on which it works.
    pub size: usize,
}

/// A game that has just begun.
pub struct Table<'a> {
    pub dialogue: Dialogue<'a>,
    pub layout: Layout,
    pub shown: Shown,
}

impl<'a> Opening<'a> {
    /// `opponent` is as for [`menu::answer`]. The error is the verdict on all that cannot be tested.
    pub fn find(
        runner: &'a dyn Runner,
        arguments: &'a [&'a str],
        opponent: Option<&str>,
    ) -> Result<Self, Verdict> {
        let attempt = |size: usize| {
            let mut opening =
                Self { runner, arguments, before: Vec::new(), after: Vec::new(), size };
            let (mut dialogue, mut has_size) = (Dialogue::start(runner, arguments), false);
            for _ in 0..MAX_QUESTIONS {
                if has_size && Layout::learn(&dialogue.screen, size).is_some() {
                    return Ok(opening);
                }
                if !dialogue.is_waiting() {
                    break;
                }
                let asks_size =
                    mentions(last_line(&dialogue.screen), "size dimension~ even big large 20");
                match menu::answer(&dialogue.screen, opponent).filter(|_| !asks_size) {
                    Some(answer) => {
                        dialogue.say(&[&answer]);
                        if has_size { &mut opening.after } else { &mut opening.before }
                            .push(answer);
                    }
                    None if has_size => break,
                    None => {
                        dialogue.say(&[size.to_string()]);
                        has_size = true;
                    }
                }
            }
            Err(
                match (
                    dialogue.is_waiting(),
                    dialogue.screen.lines().count() < size || dialogue.failure().is_some(),
                ) {
                    (false, true) => Verdict::faulty(
                        0.0,
                        "stops before the game begins",
                        dialogue.example("it printed no board"),
                    ),
                    _ => {
                        Verdict::doubtful(dialogue.example("no board could be read in its output"))
                    }
                },
            )
        };
        attempt(6).or_else(|verdict| attempt(8).or_else(|_| attempt(4)).map_err(|_| verdict))
    }

    /// Stops at the question for the size.
    pub fn ask_size(&self) -> Dialogue<'a> {
        let mut dialogue = Dialogue::start(self.runner, self.arguments);
        dialogue.say(&self.before);
        dialogue
    }

    pub fn give_size(&self, dialogue: &mut Dialogue, size: usize) {
        dialogue.say(&[&[size.to_string()], &self.after[..]].concat());
    }

    /// The error is the dialogue, if it has no board in it.
    pub fn begin(&self, size: usize) -> Result<Table<'a>, Dialogue<'a>> {
        let mut dialogue = self.ask_size();
        self.give_size(&mut dialogue, size);
        let layout = Layout::learn(&dialogue.screen, size);
        match layout.and_then(|layout| Some((layout.read(&dialogue.screen).pop()?, layout))) {
            Some((shown, layout)) => Ok(Table { dialogue, layout, shown }),
            None => Err(dialogue),
        }
    }

    /// How a move is written, and who makes the first.
    pub fn find_notation(&self) -> Result<(Notation, u8), Verdict> {
        let no_board = |dialogue: Dialogue| {
            Verdict::doubtful(dialogue.example("it does not start the same way twice"))
        };
        let Shown { board, marks, .. } = self.begin(self.size).map_err(no_board)?.shown;
        // Either side may begin. The marks tell which, unless they are wrong.
        let mut squares: Vec<usize> = [WHITE, BLACK]
            .iter()
            .filter_map(|&player| board.moves(player).first().copied())
            .collect();
        squares.sort_by_key(|square| !marks.contains(square));

        let (mut first_attempt, mut failures) = (None, 0);
        for (notation, &square) in Notation::all()
            .flat_map(|notation| squares.iter().map(move |square| (notation, square)))
        {
            let Table { mut dialogue, layout, .. } = self.begin(self.size).map_err(no_board)?;
            dialogue.say(&notation.square(square, self.size));
            let placed =
                layout.read(&dialogue.screen).last().map_or(EMPTY, |after| after.board.0[square]);
            if placed != EMPTY {
                return Ok((notation, placed));
            }
            let example =
                dialogue.example(format!("no way was found to play {}", board.name(square)));
            first_attempt.get_or_insert(match dialogue.failure() {
                Some(_) => Verdict::faulty(0.0, "fails at the first move", example),
                None => Verdict::doubtful(example),
            });
            failures += usize::from(dialogue.failure().is_some());
            if failures >= MAX_FAILURES {
                break;
            }
        }
        Err(first_attempt.unwrap_or_else(|| Verdict::new(0.0, "its first board has no legal move")))
    }
}
