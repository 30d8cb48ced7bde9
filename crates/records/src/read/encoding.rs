//! Bytes to text, whatever editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes one line. Each line stands alone, because files in several encodings may be joined.
pub fn decode(line: &[u8], declared: Option<&'static Encoding>) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    let guess = detector.guess(Some(region(line)), Utf8Detection::Allow);
    // An editor that saves a file as UTF-8 leaves its declaration as it was.
    declared.filter(|_| guess != UTF_8).unwrap_or(guess).decode(line).0.into_owned()
}

/// The encoding that SGF's property `CA` names in `line`, if that is an older one than Unicode.
pub fn declared(line: &[u8]) -> Option<&'static Encoding> {
    let value = &line[line.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))? + 3..];
    let encoding = Encoding::for_label_no_replacement(value.split(|&byte| byte == b']').next()?)?;
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}

/// The detector's hint, as a top-level domain. A name is too short for its statistics alone, and
/// the old files of Othello come from Japan or western Europe.
fn region(line: &[u8]) -> &'static [u8] {
    let is_shift_jis =
        |bytes: &[u8]| matches!(bytes, [0x81 | 0x82, ..] | [0x81..=0x9f, _, 0x81..=0x9f | 0xe0..]);
    if !line.is_ascii() && line.windows(3).any(is_shift_jis) { b"jp" } else { b"fr" }
}

/// The signature of a file in UTF-16, whose lines cannot be found until it is decoded.
pub fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match *head {
        [0xff, 0xfe, ..] | [b'\t'..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Control characters, but for white space, terminal colours and the end mark of DOS editors.
pub fn is_binary(byte: u8) -> bool {
    byte < b' ' && !b"\t\n\x0b\x0c\r\x1a\x1b".contains(&byte)
}
