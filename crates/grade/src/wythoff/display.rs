//! Reads the two heaps out of a program's output, however it words them.
//!
//! The heaps are the numbers on the first screen that change with the seeds. They are found again
//! later by the words around them.

use crate::play::words::{is_among, is_number, split};

/// The marbles in each heap. A faulty program may show a negative number.
pub type Heaps = [i64; 2];

/// A line with its numbers taken out, and those numbers.
fn parse(line: &str) -> (String, Vec<i64>) {
    let (words, mut frame, mut numbers) = (split(line), String::new(), Vec::new());
    for (at, word) in words.iter().enumerate() {
        let stands_for_zero = is_among(word, "empty none")
            && !words[..at].iter().rev().take(2).any(|word| is_number(word));
        if is_number(word) || stands_for_zero {
            let before = &line[..word.as_ptr() as usize - line.as_ptr() as usize];
            let is_negative = before.strip_suffix('-').is_some_and(|rest| {
                !rest.ends_with(|symbol: char| symbol.is_alphanumeric() || symbol == '-')
            });
            numbers.push(word.parse::<i64>().unwrap_or(0) * if is_negative { -1 } else { 1 });
            frame += "# ";
        } else if word.starts_with(char::is_alphabetic) && !is_among(word, "empty none is are") {
            // Marbles may be drawn as a row of one letter, and a last one is not plural.
            let word = word.to_lowercase();
            let is_drawing =
                word.chars().all(|letter| word.starts_with(letter)) && !is_among(&word, "a b");
            frame.extend((!is_drawing).then(|| format!("{} ", word.trim_end_matches('s'))));
        }
    }
    (frame, numbers)
}

fn numbers_in(text: &str, frame: &str) -> Vec<i64> {
    text.lines()
        .map(parse)
        .filter(|(found, _)| found == frame)
        .flat_map(|(_, numbers)| numbers)
        .collect()
}

/// Where one heap's number stands.
#[derive(Clone, Debug)]
struct Slot {
    frame: String,
    /// Among the numbers of the lines with that frame, of which one display has `period`.
    index: usize,
    period: usize,
}

impl Slot {
    /// The latest first.
    fn values(&self, text: &str) -> Vec<i64> {
        numbers_in(text, &self.frame)
            .rchunks_exact(self.period)
            .map(|display| display[self.index])
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Display([Slot; 2]);

impl Display {
    /// From the first screens of several games, each with its seeds.
    pub fn learn(screens: &[(String, [u32; 2])]) -> Option<Self> {
        let mut slots: Vec<(Slot, Vec<i64>)> = Vec::new();
        let (first, _) = screens.first()?;
        for (frame, numbers) in first.lines().take(100).map(parse) {
            for _ in numbers.iter().take(10) {
                let index = slots.iter().filter(|(slot, _)| slot.frame == frame).count();
                let slot =
                    Slot { period: numbers_in(first, &frame).len(), frame: frame.clone(), index };
                let values = screens
                    .iter()
                    .filter_map(|(screen, _)| slot.values(screen).first().copied())
                    .collect();
                slots.push((slot, values));
            }
        }
        let is_seed = |values: &[i64]| {
            values
                .iter()
                .zip(screens)
                .all(|(value, (_, seeds))| seeds.map(i64::from).contains(value))
        };
        slots.retain(|(_, values)| 2 * values.len() > screens.len() && !is_seed(values));

        let mut varying =
            slots.iter().filter(|(_, values)| values.iter().any(|value| *value != values[0]));
        let pair = varying.next().and_then(|first| {
            // A hint such as "at most 22" varies too.
            let second = varying.find(|(_, values)| {
                !values.iter().zip(&first.1).all(|(value, heap)| *value == heap / 2)
            })?;
            Some([first, second])
        });
        // Heaps that never change are a fault, which must still be seen.
        let plausible: Vec<_> = slots.iter().filter(|(_, values)| values[0] > 3).collect();
        Some(Self(pair.or(plausible.first_chunk().copied())?.map(|(slot, _)| slot.clone())))
    }

    /// Every display of the heaps in a text, in order.
    pub fn read(&self, text: &str) -> Vec<Heaps> {
        let [a, b] = self.0.each_ref().map(|slot| slot.values(text));
        a.into_iter().zip(b).map(Heaps::from).rev().collect()
    }

    /// The lines that are not part of a display.
    pub fn messages<'a>(&self, text: &'a str) -> Vec<&'a str> {
        text.lines()
            .filter(|line| {
                !line.trim().is_empty() && self.0.iter().all(|slot| slot.frame != parse(line).0)
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heaps_are_read_however_they_are_worded() {
        let styles: [fn(i64, i64) -> String; 4] = [
            |a, b| format!("HeapA   HeapB\n-------------\n {a}     {b}\nPlayer 1, which heap? "),
            |a, b| {
                format!(
                    "Round 1\nPile 1: {a} (take 1-{})\nPile 2: {b} (take 1-{})\n> ",
                    a / 2,
                    b / 2
                )
            },
            |a, b| {
                format!(
                    "Seeds 5 and 6 give {} ({a})\nand {} ({b})",
                    "o".repeat(a as usize),
                    "o".repeat(b as usize)
                )
            },
            |a, b| format!("There are {a} marbles in heap A and {b} in heap B."),
        ];
        for style in styles {
            let display =
                Display::learn(&[(style(45, 18), [5, 6]), (style(20, 33), [5, 6])]).unwrap();
            assert_eq!(
                display.read(&format!("{}\nI take 3 from a\n{}", style(9, 8), style(0, 1))),
                [[9, 8], [0, 1]],
                "{}",
                style(0, 1)
            );
        }
    }
}
