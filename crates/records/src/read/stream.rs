//! The records of a text. The format is told afresh at each one, so files may be joined.

use std::collections::VecDeque;
use std::io::Read;

use outflank_board::Size;

use super::classify::{board_row, is_column_letters, is_prose};
use super::encoding::is_binary;
use super::syntax::{Syntax, is_blank, is_server_talk};
use super::table::Table;
use super::text::{MAX_LINE_BYTES, Text};
use super::{ggf, json, pgn, plain, sgf, tree};
use crate::Record;
use crate::error::{Cause, MAX_LEADING_FAULTS, ReadError};
use crate::spelling::excerpt;

pub struct Stream<R> {
    text: Text<R>,
    size: Size,
    ready: VecDeque<Result<Record, ReadError>>,
    /// The records so far, bad ones included.
    count: usize,
    /// Whether anything has shown that this is a file of games or positions.
    recognised: bool,
    /// The prose at the top: a title if records follow it, and errors if none does.
    titles: Vec<(usize, String)>,
    table: Option<Table>,
    /// Whether this is the log of a session with a game server.
    in_session: bool,
    ended: bool,
}

impl<R: Read> Stream<R> {
    pub const fn new(text: Text<R>, size: Size) -> Self {
        Self {
            text,
            size,
            ready: VecDeque::new(),
            count: 0,
            recognised: false,
            titles: Vec::new(),
            table: None,
            in_session: false,
            ended: false,
        }
    }

    fn emit(&mut self, line: usize, item: Result<Record, ReadError>) {
        self.count += 1;
        self.titles.clear();
        self.recognised |= item.is_ok();
        let number = self.count;
        self.ready.push_back(match item {
            Ok(record) => Ok(Record { line, number, ..record }),
            Err(error) => {
                Err(ReadError { game: error.cause.is_in_game().then_some(number), ..error })
            }
        });
    }

    /// Ends the stream. What was held back as a title was none.
    fn end(&mut self, mut last: Option<ReadError>) {
        if let [.., (_, one), (_, next)] = &self.titles[..]
            && Table::are_rows(one, next)
        {
            self.titles.clear();
            last = Some(Cause::Foreign("a table with no column of moves").into());
        }
        for (line, title) in std::mem::take(&mut self.titles) {
            self.emit(line, Err(Cause::Unrecognised(excerpt(&title)).at(line)));
        }
        self.ready.extend(last.map(Err));
        self.ended = true;
    }

    fn step(&mut self) {
        self.text.begin_record();
        let Some(rest) = self.text.peek() else {
            let is_empty = self.count == 0 && self.titles.is_empty();
            let cause =
                self.text.failure.take().map(Cause::Io).or(is_empty.then_some(Cause::Empty));
            return self.end(cause.map(ReadError::from));
        };
        let labelled = Syntax::starting(rest);
        let has_binary = !self.recognised && labelled.is_none() && rest.bytes().any(is_binary);
        // A long line of games is broken between two of them, and may leave only a comma.
        let is_filler = self.recognised && rest.len() < 16 && is_blank(rest);
        let line = self.text.line();
        if let Some(format) = labelled {
            self.recognised = true;
            return self.read_labelled(format, line);
        }
        if has_binary {
            self.titles.clear();
            return self.end(Some(Cause::Binary.at(line)));
        }
        if is_filler && self.text.peek().is_some_and(|rest| !rest.ends_with('\n')) {
            return self.text.skip_piece();
        }
        match self.text.take_line(MAX_LINE_BYTES) {
            Ok(text) if is_blank(&text) && !self.is_tabular(&text) => {}
            Ok(text) if is_server_talk(&text, self.in_session) => self.in_session = true,
            Ok(text) if is_column_letters(&text) => {}
            Ok(text) => self.read_line(line, text),
            Err(cause) if self.recognised => {
                self.text.skip_line();
                self.emit(line, Err(cause.at(line)));
            }
            Err(cause) => self.end(Some(cause.at(line))),
        }
    }

    fn read_labelled(&mut self, format: Syntax, line: usize) {
        let size = self.size;
        self.table = None;
        match format {
            Syntax::Pgn => {
                let record = pgn::read(&mut self.text, size);
                self.emit(line, record);
            }
            Syntax::Tree => {
                let records = tree::read(&mut self.text).and_then(|tree| match tree.is_ggf {
                    true => Ok(vec![ggf::record(&tree, line, size)?]),
                    false => sgf::records(&tree, line, size),
                });
                match records {
                    Ok(records) => {
                        records.into_iter().for_each(|record| self.emit(line, Ok(record)))
                    }
                    Err(error) => self.emit(line, Err(error)),
                }
            }
            Syntax::Json => {
                for record in json::read(&mut self.text, size) {
                    self.emit(line, record.map_err(|cause| cause.at(line)));
                }
            }
        }
    }

    fn read_line(&mut self, line: usize, text: String) {
        if let Some(table) = Table::headed(&text) {
            (self.table, self.recognised) = (Some(table), true);
            return self.titles.clear();
        }
        if self.is_rule(&text) {
            return;
        }
        if self.table.as_ref().is_none_or(|table| !table.has_header) {
            self.table = Table::around(&text);
            self.find_header();
        }
        if let Some(table) = &self.table {
            if let Some(record) = table.read(&mut self.text, text, self.size) {
                self.emit(line, record.map_err(|cause| cause.at(line)));
            }
            return;
        }
        let is_title = self.count == 0 && !self.recognised && is_prose(&text, self.size);
        let record = (!is_title).then(|| plain::read(&mut self.text, &text, self.size));
        let is_good = self.recognised || matches!(record, Some(Ok(_)));
        if !is_good && self.text.binary_ahead() {
            self.titles.clear();
            self.end(Some(Cause::Binary.into()));
        } else if !is_good && self.count + self.titles.len() >= MAX_LEADING_FAULTS {
            self.end(Some(Cause::TooManyBadLines.into()));
        } else if let Some(record) = record {
            self.emit(line, record);
        } else {
            self.titles.push((line, text));
        }
    }

    /// Whether a line that starts like a comment is a header or a row, such as `#,black,moves`.
    fn is_tabular(&self, line: &str) -> bool {
        let mut start = line.trim_start_matches('"').chars();
        let (mark, next) = (start.next(), start.next());
        match &self.table {
            Some(table) if table.has_header => next != Some(' ') && table.is_tabular(line),
            _ => mark == Some('#') && next != Some(' ') && Table::headed(line).is_some(),
        }
    }

    /// Whether `line` is only drawn across the page, and not the empty top row of a diagram.
    fn is_rule(&mut self, line: &str) -> bool {
        let is_drawn = line.trim().len() >= 3 && line.chars().all(|c| "-=_|:+ ".contains(c));
        let width = || board_row(line).map(|row| row.len());
        is_drawn
            && self
                .text
                .peek_if_ready()
                .and_then(board_row)
                .is_none_or(|row| Some(row.len()) != width())
    }

    /// Looks among the titles for the header of a table that was known by its first good row.
    /// Any rows between the two are bad ones.
    fn find_header(&mut self) {
        let Some(table) = &mut self.table else { return };
        let mut rows = std::mem::take(&mut self.titles);
        rows.retain(|(_, row)| table.fits(row) && table.is_tabular(row));
        let mut rows = rows.into_iter().peekable();
        if let Some((_, header)) =
            rows.next_if(|(_, row)| !row.starts_with(|c: char| c.is_ascii_digit()))
        {
            table.adopt(&header);
        }
        for (line, _) in rows {
            self.emit(line, Err(Cause::malformed("the row has no moves").at(line)));
        }
    }
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            self.step();
        }
        self.ready.pop_front()
    }
}
