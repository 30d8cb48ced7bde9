//! The simulated program's keyboard and screen.

use std::collections::VecDeque;

/// Which simulator to follow in the few places where spim and MARS behave differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// As spim, but with input that suits programs written for either: what is left of a line
    /// is dropped once the program has printed something, as if only those keys had been pressed.
    #[default]
    Either,
    /// What is left of a line goes to the next read. Text that is no number reads as 0.
    Spim,
    /// Every read takes a whole line. Text that is no number stops the program.
    Mars,
}

/// What a program is waiting to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Number,
    Character,
    Line,
}

#[derive(Default)]
pub struct Console {
    pub dialect: Dialect,
    pub output: Vec<u8>,
    pub input: VecDeque<u8>,
    /// No more input will come.
    pub closed: bool,
    /// A read has taken part of the first line.
    mid_line: bool,
}

impl Console {
    pub fn print(&mut self, bytes: &[u8]) {
        self.output.extend(bytes);
        if self.dialect == Dialect::Either {
            self.drop_rest_of_line();
        }
    }

    fn drop_rest_of_line(&mut self) {
        if std::mem::take(&mut self.mid_line) {
            while self.input.pop_front().is_some_and(|byte| byte != b'\n') {}
        }
    }

    /// Up to `most` bytes of one line, with its line feed. None if there is no input yet.
    pub fn read(&mut self, most: usize) -> Option<Vec<u8>> {
        if self.input.is_empty() && !self.closed {
            return None;
        }
        let line = self
            .input
            .iter()
            .take(most)
            .position(|&byte| byte == b'\n')
            .map_or(self.input.len(), |end| end + 1);
        let bytes: Vec<u8> = self.input.drain(..line.min(most)).collect();
        self.mid_line = bytes.last().map_or(self.mid_line, |&last| last != b'\n');
        if self.dialect == Dialect::Mars {
            self.drop_rest_of_line();
        }
        Some(bytes)
    }

    /// spim uses C's `%.8f` and `%.18g`, and MARS uses Java's `toString`.
    pub fn print_real(&mut self, value: f64, double: bool) {
        let text = match (self.dialect, double) {
            (Dialect::Mars, _) if value.is_nan() => "NaN".to_owned(),
            (Dialect::Mars, _) if value.is_infinite() => {
                value.to_string().replace("inf", "Infinity")
            }
            (Dialect::Mars, true) => like_java(value, &format!("{value:e}")),
            (Dialect::Mars, false) => like_java(value, &format!("{:e}", value as f32)),
            _ if !value.is_finite() => value.to_string().to_lowercase(),
            (_, true) => eighteen_digits(value),
            (_, false) => format!("{value:.8}"),
        };
        self.print(text.as_bytes());
    }
}

/// `shortest` has as many digits as it takes to tell the value from its neighbours.
fn like_java(value: f64, shortest: &str) -> String {
    let (digits, power) = shortest.split_once('e').unwrap_or_default();
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    match power.parse::<isize>().unwrap_or(0) {
        power @ -3..7 => format!("{value:.*}", (decimals as isize - power).max(1) as usize),
        _ if decimals == 0 => format!("{digits}.0E{power}"),
        _ => format!("{value:.decimals$E}"),
    }
}

fn eighteen_digits(value: f64) -> String {
    let trimmed = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{value:.17e}");
    let (digits, power) = scientific.split_once('e').unwrap_or_default();
    match power.parse().unwrap_or(0) {
        power @ -4..18 => trimmed(&format!("{value:.*}", (17 - power) as usize)),
        power => format!("{}e{power:+03}", trimmed(digits)),
    }
}
