//! One run of a program, as questions and answers.

use super::words::{last_line, mentions, visible};
use crate::evidence::Example;

/// In reply to one answer. Two boards of 20x20 in colour take a tenth of it.
pub const MAX_OUTPUT_BYTES: usize = 128 << 10;
pub const FLOOD: &str = "it kept printing, and was stopped";
const LOG_LINES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// For input.
    Waiting,
    Ended,
    /// By a crash, a hang or a flood, as described.
    Failed(String),
}

pub trait Process {
    /// Types a line, unless the program has only just started, and lets it run until it waits again.
    fn exchange(&mut self, line: Option<&str>) -> (Vec<u8>, State);

    /// More about a failure, such as the registers.
    fn dump(&self) -> String {
        String::new()
    }

    /// Whether the simulator is reading a number for the program, which so never sees other text.
    fn reads_only_numbers(&self) -> bool {
        false
    }
}

/// A program that can be run any number of times.
pub trait Runner {
    fn start(&self, arguments: &[&str]) -> Box<dyn Process + '_>;
}

pub struct Dialogue<'a> {
    process: Box<dyn Process + 'a>,
    /// What it has printed since the last [`Self::say`] began.
    pub screen: String,
    pub state: State,
    log: String,
}

impl<'a> Dialogue<'a> {
    pub fn start(runner: &'a dyn Runner, arguments: &[&str]) -> Self {
        let mut dialogue = Self {
            process: runner.start(arguments),
            screen: String::new(),
            state: State::Waiting,
            log: String::new(),
        };
        dialogue.exchange(None);
        dialogue
    }

    /// Gives one answer after another, for as long as the program waits for them.
    pub fn say(&mut self, answers: &[impl AsRef<str>]) {
        self.screen.clear();
        for answer in answers {
            if self.is_waiting() {
                self.exchange(Some(answer.as_ref()));
            }
        }
    }

    /// Gives one more answer, and keeps what is on the screen.
    pub fn add(&mut self, answer: &str) {
        self.exchange(Some(answer));
    }

    fn exchange(&mut self, mut line: Option<&str>) {
        for _ in 0..4 {
            if let Some(line) = line {
                self.log += &format!("«{line}»\n");
                // The terminal would have echoed the end of the line.
                self.screen.extend((!self.screen.is_empty()).then_some('\n'));
            }
            let (output, state) = self.process.exchange(line);
            let text = visible(&output);
            self.screen += &text;
            self.log += &text;
            self.state = state;

            let question = last_line(&text);
            let is_pause = mentions(question, "press hit")
                && mentions(question, "continue start begin proceed any pass");
            let offers_rematch = mentions(question, "rematch replay")
                || mentions(question, "again another new")
                    && mentions(question, "play game round")
                    && mentions(question, "y yes ?")
                    && !mentions(question, "try");
            if self.is_waiting()
                && (offers_rematch
                    || mentions(question, "press hit") && mentions(question, "exit quit close"))
                && line.is_some()
            {
                self.state = State::Ended;
            }
            if !self.is_waiting() || !is_pause {
                return;
            }
            line = Some("");
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    pub fn reads_only_numbers(&self) -> bool {
        self.process.reads_only_numbers()
    }

    pub fn failure(&self) -> Option<&str> {
        match &self.state {
            State::Failed(cause) => Some(cause),
            _ => None,
        }
    }

    /// `detail`, with the program's failure if it has failed, and the end of the dialogue.
    /// Our answers stand between « and ».
    pub fn example(&self, detail: impl Into<String>) -> Example {
        let mut example = Example::new(detail);
        // After a flood, what led up to it says more than its end.
        let last_answer = self.log.rfind('»').unwrap_or(0);
        let (before, after) = self.log.split_at(last_answer);
        let before: Vec<&str> = before.split_inclusive('\n').collect();
        let before = &before[before.len().saturating_sub(LOG_LINES / 2)..];
        let lines = before.iter().copied().chain(after.split_inclusive('\n').take(LOG_LINES));
        example.log = lines
            .map(|line| {
                line.char_indices()
                    .nth(200)
                    .map_or(line.to_owned(), |(end, _)| format!("{}…\n", &line[..end]))
            })
            .collect();
        if let Some(failure) = self.failure() {
            example.detail += &format!(", and {failure}");
            example.log += &format!("\n\n{}", self.process.dump());
        }
        example
    }
}
