//! Files as people save them, and files that are broken.

use std::io::{self, Read};

use outflank_board::{Move, Size};
use outflank_records::{Reader, Record, looks_like_record};

const PROBLEM: &str = "----XXX--XX--OX- O; D4:+8; B1:-4;";

fn read(source: impl Read) -> Vec<Result<Record, String>> {
    Reader::new(source, Size::STANDARD).map(|item| item.map_err(|e| e.to_string())).collect()
}

fn errors(source: impl Read) -> Vec<String> {
    read(source).into_iter().filter_map(Result::err).collect()
}

/// Gives up one byte a read, so that every line end falls between two reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let clean = format!("% Problème\n{PROBLEM}\n\nf5d6\n");
    let expected = read(clean.as_bytes());
    assert_eq!(
        expected.iter().map(|record| record.as_ref().unwrap().line).collect::<Vec<_>>(),
        [2, 4]
    );

    let marked = format!("\u{feff}{clean}");
    let full_width =
        |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0) } else { Some(c) };
    let variants: [Vec<u8>; 9] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        clean.to_lowercase().replace(' ', "\t").into(),
        clean.chars().map(|latin1| latin1 as u8).collect(),
        clean.chars().filter_map(full_width).collect::<String>().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ];
    for variant in variants {
        assert_eq!(read(&variant[..]), expected, "{variant:?}");
        assert_eq!(read(Trickle(&variant)), expected, "{variant:?}");
    }
}

#[test]
fn obf_scores_may_be_bare_absent_or_padded() {
    let scores =
        |tail: &str| Record::parse(&format!("----XXX--XX--OX- O{tail}"), Size::MIN).unwrap().scores;
    assert_eq!(scores(""), []);
    assert_eq!(scores("; % no scores"), []);
    assert_eq!(scores("; +8;"), [(None, 8)]);
    assert_eq!(scores("; -8"), [(None, -8)]);
    assert_eq!(scores("; PA:+0; --:-127;"), [(Some(Move::Pass), 0)]);
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_read() {
    let file = format!("{PROBLEM}\nf5f5\n---XXX--XX--OX- O;\n{PROBLEM} D2:x;\nhello\nf5\n");
    assert_eq!(read(file.as_bytes()).iter().flatten().count(), 2);
    let errors = errors(file.as_bytes());
    assert_eq!(errors[0], "game 2, line 2: move 2: f5 is already taken");
    assert!(errors[1].starts_with("line 3: the position has 15 squares"));
    assert_eq!(errors[2], "line 4: \"D2:x\" is not a move with its score, such as A2:+38");
    assert_eq!(errors[3], "line 5: \"hello\" is neither a position nor a transcript");
}

#[test]
fn empty_and_binary_input_give_one_error() {
    for empty in ["", "\n\n", "% only a comment"] {
        assert_eq!(errors(empty.as_bytes()), ["empty: there is no position or transcript in it"]);
    }
    assert_eq!(errors(&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..]), ["binary data, not text"]);
    assert_eq!(errors(&b"\x7fELF\x02\x01"[..]), ["line 1: binary data, not text"]);
}

#[test]
fn endless_input_that_is_no_use_is_refused() {
    assert_eq!(errors(io::repeat(0)), ["line 1: binary data, not text"]);
    assert_eq!(errors(io::repeat(b'X')), ["line 1: longer than the limit of 65536 bytes"]);
    let errors = errors("y\n".repeat(1000).as_bytes());
    assert_eq!(errors[10..], ["giving up after 10 bad lines and no good one"]);
}

#[test]
fn file_names_and_flags_do_not_look_like_records() {
    let records = ["f5", "1. F5 d6", "f5d6z99", "-----0X--X0----- X", "--X X", ".....O*..*O.....X"];
    for text in records.into_iter().chain([PROBLEM]) {
        assert!(looks_like_record(text), "{text}");
    }
    for text in ["", "games", "ffo40", "f5.obf", "a1/b2", "--jsno", "--box", "-x", "fforum-40-59"] {
        assert!(!looks_like_record(text), "{text}");
    }
}
