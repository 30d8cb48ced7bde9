//! One line of assembly as tokens.

use std::iter::Peekable;
use std::rc::Rc;
use std::str::Chars;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A mnemonic, directive, register, label or macro parameter.
    Word(Rc<str>),
    /// Also a character in quotes.
    Integer(i64),
    Real(f64),
    Text(Rc<[u8]>),
    /// One of `, : ; ( ) + - * =`.
    Mark(char),
}

fn is_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '.' | '$' | '%')
}

pub fn tokenize(line: &str) -> Result<Vec<Token>, String> {
    let (mut tokens, mut rest, mut previous) = (Vec::new(), line.chars().peekable(), ' ');
    while let Some(symbol) = rest.next() {
        // Commas are optional, so `1 -2` is two numbers, while `label-2` and `1 - 2` are one.
        let is_sign = matches!(symbol, '-' | '+')
            && !is_word(previous)
            && previous != '\''
            && rest.peek().is_some_and(char::is_ascii_digit)
            && (symbol == '-' || previous == ',');
        previous = symbol;
        tokens.push(match symbol {
            '#' => break,
            _ if symbol.is_whitespace() || symbol == '\u{1a}' => continue,
            '"' => Token::Text(quoted(&mut rest, '"')?.into()),
            '\'' => match quoted(&mut rest, '\'')?[..] {
                [byte] => Token::Integer(byte.into()),
                _ => return Err("single quotes hold one ASCII character".to_owned()),
            },
            _ if is_sign || is_word(symbol) => {
                let is_number = is_sign || symbol.is_ascii_digit();
                let mut word = String::from(symbol);
                while let Some(next) = rest.next_if(|&next| {
                    let in_exponent =
                        is_number && word.ends_with(['e', 'E']) && !word.contains(['x', 'X']);
                    is_word(next) || in_exponent && matches!(next, '-' | '+')
                }) {
                    word.push(next);
                    previous = next;
                }
                if is_number { number(&word)? } else { Token::Word(word.into()) }
            }
            ',' | ':' | ';' | '(' | ')' | '+' | '-' | '*' | '=' => Token::Mark(symbol),
            _ => return Err(format!("the character {symbol:?} has no meaning here")),
        });
    }
    Ok(tokens)
}

fn number(word: &str) -> Result<Token, String> {
    let digits = word.trim_start_matches(['-', '+']).to_ascii_lowercase();
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (rest, 16),
        Some(("0b", rest)) => (rest, 2),
        _ => (digits.as_str(), 10),
    };
    if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) {
        let size = u32::from_str_radix(digits, radix)
            .map_err(|_| format!("{word} does not fit in 32 bits"))?;
        return Ok(Token::Integer(if word.starts_with('-') {
            -i64::from(size)
        } else {
            size.into()
        }));
    }
    word.parse().map(Token::Real).map_err(|_| format!("{word} is not a number"))
}

/// The bytes up to the closing quote.
fn quoted(rest: &mut Peekable<Chars>, quote: char) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    loop {
        match rest.next().ok_or("a quote is not closed")? {
            symbol if symbol == quote => return Ok(bytes),
            '\\' => {
                match rest.next().ok_or("a quote is not closed")? {
                    'n' => bytes.push(b'\n'),
                    't' => bytes.push(b'\t'),
                    'r' => bytes.push(b'\r'),
                    'b' => bytes.push(8),
                    'f' => bytes.push(12),
                    first @ '0'..='3' => {
                        let others = (0..2).map_while(|_| rest.next_if(|digit| digit.is_digit(8)));
                        bytes.push(others.fold(first as u8 - b'0', |byte, digit| {
                            byte * 8 + (digit as u8 - b'0')
                        }));
                    }
                    symbol @ ('\\' | '"' | '\'') => bytes.push(symbol as u8),
                    other => bytes.extend(other.encode_utf8(&mut [0; 4]).bytes()),
                }
            }
            symbol => bytes.extend(symbol.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}
