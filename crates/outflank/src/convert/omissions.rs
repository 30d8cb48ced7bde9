//! Telling the user what a format had no place for.

use outflank_records::{Format, Record};

/// Each kind of thing that was left out, with the number of games that had it.
pub struct Omissions {
    format: Format,
    counts: Vec<(&'static str, usize)>,
}

impl Omissions {
    pub const fn new(format: Format) -> Self {
        Self { format, counts: Vec::new() }
    }

    /// Writes a record, and counts what is lost of it.
    pub fn write(&mut self, record: &Record) -> String {
        for what in self.format.omissions(record) {
            match self.counts.iter_mut().find(|(kind, _)| *kind == what) {
                Some((_, count)) => *count += 1,
                None => self.counts.push((what, 1)),
            }
        }
        self.format.write(record)
    }

    /// One line, if anything was lost.
    pub fn remark(&self) -> Option<String> {
        let kinds: Vec<String> = (self.counts.iter())
            .map(|&(what, count)| {
                format!("{what} ({count} game{})", if count == 1 { "" } else { "s" })
            })
            .collect();
        let format = match self.format {
            Format::Transcript => "a transcript".to_owned(),
            format => format.to_string().to_uppercase(),
        };
        (!kinds.is_empty())
            .then(|| format!("left out, since {format} cannot hold them: {}", kinds.join(", ")))
    }
}
