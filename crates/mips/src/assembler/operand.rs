//! The operands of a statement.

use std::rc::Rc;

use super::token::Token;
use crate::registers;

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Register(u8),
    FloatRegister(u8),
    Value(Expression),
    /// An offset, and the register in brackets.
    Memory(Expression, u8),
    Real(f64),
    Text(Rc<[u8]>),
    /// The colon in `.word 0:64`.
    Repeat,
}

/// A number, plus the address of a label if there is one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expression {
    pub label: Option<Rc<str>>,
    pub number: i64,
}

pub fn parse(mut tokens: &[Token]) -> Result<Vec<Operand>, String> {
    let mut operands = Vec::new();
    while let [first, rest @ ..] = tokens {
        let single = match first {
            Token::Mark(',') => {
                tokens = rest;
                continue;
            }
            Token::Mark(':') => Some(Operand::Repeat),
            Token::Real(value) => Some(Operand::Real(*value)),
            Token::Text(bytes) => Some(Operand::Text(bytes.clone())),
            Token::Word(word) => (registers::general(word).map(Operand::Register))
                .or(registers::floating(word).map(Operand::FloatRegister)),
            _ => None,
        };
        if let Some(operand) = single {
            operands.push(operand);
            tokens = rest;
            continue;
        }
        let offset = if *first == Token::Mark('(') {
            Expression::default()
        } else {
            expression(&mut tokens)?
        };
        operands.push(match tokens {
            [Token::Mark('('), Token::Word(word), Token::Mark(')'), rest @ ..] => {
                tokens = rest;
                Operand::Memory(
                    offset,
                    registers::general(word).ok_or(format!("{word} is not a register"))?,
                )
            }
            [Token::Mark('('), ..] => {
                return Err("brackets hold one register, as in 4($sp)".to_owned());
            }
            _ => Operand::Value(offset),
        });
    }
    Ok(operands)
}

/// Sums of products of numbers, with at most one label added.
fn expression(tokens: &mut &[Token]) -> Result<Expression, String> {
    let mut sum = Expression::default();
    loop {
        let mut factor = 1_i64;
        while let [Token::Mark(sign @ ('+' | '-')), rest @ ..] = tokens {
            factor = if *sign == '-' { -factor } else { factor };
            *tokens = rest;
        }
        while let [Token::Integer(number), Token::Mark('*'), rest @ ..] = tokens {
            factor = factor.saturating_mul(*number);
            *tokens = rest;
        }
        match tokens.split_off_first() {
            Some(Token::Integer(number)) => {
                sum.number = sum.number.saturating_add(factor.saturating_mul(*number))
            }
            Some(Token::Word(label)) if factor == 1 && sum.label.is_none() => {
                sum.label = Some(label.clone())
            }
            _ => return Err("a number, a label, or a label plus a number was expected".to_owned()),
        }
        if !matches!(tokens.first(), Some(Token::Mark('+' | '-'))) {
            let fits = (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&sum.number);
            return if fits {
                Ok(sum)
            } else {
                Err("the number does not fit in 32 bits".to_owned())
            };
        }
    }
}
