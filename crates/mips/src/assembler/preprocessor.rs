//! `.include`, `.eqv` and macros: from files to a flat list of statements.

use std::collections::HashMap;
use std::rc::Rc;

use super::token::{Token, tokenize};
use crate::program::Place;
use crate::source::Source;

/// Of macros within macros and files within files.
const MAX_DEPTH: usize = 32;
/// In the whole program, once macros are expanded. An Othello program has some thousands.
const MAX_TOKENS: usize = 1_000_000;

/// A label, or a mnemonic or directive with its operands.
pub struct Statement {
    pub place: Place,
    /// The file that was given to the assembler, which has this in it or includes it.
    pub unit: usize,
    pub name: Rc<str>,
    /// None for a label.
    pub operands: Option<Vec<Token>>,
}

struct Macro {
    name: Rc<str>,
    place: Place,
    parameters: Vec<Rc<str>>,
    body: Vec<(Place, Vec<Token>)>,
}

type Substitutions = HashMap<Rc<str>, Vec<Token>>;

#[derive(Default)]
pub struct Preprocessor<'a> {
    sources: &'a [Source],
    unit: usize,
    /// Within this unit.
    included: Vec<usize>,
    constants: Substitutions,
    /// MARS tells macros of one name apart by their number of parameters.
    macros: HashMap<(Rc<str>, usize), Rc<Macro>>,
    open_macro: Option<Macro>,
    expansions: usize,
    tokens: usize,
    pub statements: Vec<Statement>,
    pub errors: Vec<(Place, String)>,
}

/// A macro's arguments or parameters, whose brackets and commas are optional.
fn listed(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    tokens.iter().filter(|token| !matches!(token, Token::Mark('(' | ')' | ',')))
}

fn substitute(tokens: &[Token], substitutions: &Substitutions) -> Vec<Token> {
    let replacements = tokens.iter().flat_map(|token| match token {
        Token::Word(word) if substitutions.contains_key(word) => &substitutions[word][..],
        _ => std::slice::from_ref(token),
    });
    replacements.take(MAX_TOKENS + 1).cloned().collect()
}

impl<'a> Preprocessor<'a> {
    pub fn new(sources: &'a [Source]) -> Self {
        Self { sources, ..Self::default() }
    }

    /// Constants and macros of earlier files still hold, as if the files had been joined.
    pub fn add_unit(&mut self, file: usize) {
        (self.unit, self.included) = (file, vec![file]);
        self.file(file, 0);
        if let Some(open) = self.open_macro.take() {
            self.errors.push((open.place, "this macro has no .end_macro".to_owned()));
        }
    }

    pub fn forget_definitions(&mut self) {
        self.constants.clear();
        self.macros.clear();
    }

    fn file(&mut self, file: usize, depth: usize) {
        for (line, text) in (1..).zip(self.sources[file].text.lines()) {
            let place = Place { file, line, used_at: None };
            let outcome = tokenize(text).and_then(|tokens| {
                let mut statements = tokens.split(|token| *token == Token::Mark(';'));
                statements.try_for_each(|tokens| self.statement(place, tokens, depth))
            });
            self.errors.extend(outcome.err().map(|cause| (place, cause)));
            if self.tokens > MAX_TOKENS {
                return;
            }
        }
    }

    fn count(&mut self, tokens: usize) -> Result<(), String> {
        self.tokens += tokens;
        if self.tokens > MAX_TOKENS {
            return Err(format!("the program has grown beyond {MAX_TOKENS} words and numbers"));
        }
        Ok(())
    }

    fn statement(
        &mut self,
        place: Place,
        mut tokens: &[Token],
        depth: usize,
    ) -> Result<(), String> {
        self.count(tokens.len() + 1)?;
        if let Some(open) = &mut self.open_macro {
            let is_end = |token: &Token| matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(".end_macro"));
            let end = tokens.iter().position(is_end);
            open.body.push((place, tokens[..end.unwrap_or(tokens.len())].to_vec()));
            if let Some(whole) = self.open_macro.take_if(|_| end.is_some()) {
                self.macros.insert((whole.name.clone(), whole.parameters.len()), Rc::new(whole));
            }
            return Ok(());
        }
        while let [Token::Word(name), Token::Mark(':'), rest @ ..] = tokens {
            self.statements.push(Statement {
                place,
                unit: self.unit,
                name: name.clone(),
                operands: None,
            });
            tokens = rest;
        }
        let directive = match tokens.first() {
            Some(Token::Word(word)) => word.to_ascii_lowercase(),
            _ => String::new(),
        };
        match (directive.as_str(), tokens) {
            (_, []) => {}
            (".eqv" | ".equ", [_, Token::Word(name), value @ ..])
            | (_, [Token::Word(name), Token::Mark('='), value @ ..])
                if !value.is_empty() =>
            {
                let value = substitute(
                    value.strip_prefix(&[Token::Mark(',')]).unwrap_or(value),
                    &self.constants,
                );
                self.count(value.len())?;
                self.constants.insert(name.clone(), value);
            }
            (".eqv" | ".equ", _) => {
                return Err(".eqv takes a name and what it stands for".to_owned());
            }
            (".macro", [_, Token::Word(name), parameters @ ..]) => {
                let parameters = listed(parameters).map(|parameter| match parameter {
                    Token::Word(word) => Ok(word.clone()),
                    _ => Err("a macro's parameters are names, such as %count"),
                });
                let parameters = parameters.collect::<Result<_, _>>()?;
                self.open_macro =
                    Some(Macro { name: name.clone(), place, parameters, body: Vec::new() });
            }
            (".include", [_, Token::Text(name)]) => {
                self.include(&String::from_utf8_lossy(name), depth)?
            }
            _ => self.expand(place, &substitute(tokens, &self.constants), depth)?,
        }
        Ok(())
    }

    fn include(&mut self, name: &str, depth: usize) -> Result<(), String> {
        let students = &self.sources[..self.sources.len() - 1];
        let file = students.iter().position(|source| source.answers_to(name));
        let file = file.ok_or_else(|| {
            format!("{name} is not among the program's files, in its folder or below")
        })?;
        if depth >= MAX_DEPTH {
            return Err(format!("files include each other more than {MAX_DEPTH} deep"));
        }
        if !self.included.contains(&file) {
            self.included.push(file);
            self.file(file, depth + 1);
        }
        Ok(())
    }

    fn expand(&mut self, place: Place, tokens: &[Token], depth: usize) -> Result<(), String> {
        self.count(tokens.len())?;
        let (name, operands) = match tokens {
            [Token::Word(name), operands @ ..] => (name.clone(), operands),
            // MARS lets the values of a .word or .ascii run on over several lines.
            _ => ("".into(), tokens),
        };
        let Some(called) = self.macros.get(&(name.clone(), listed(operands).count())).cloned()
        else {
            self.statements.push(Statement {
                place,
                unit: self.unit,
                name,
                operands: Some(operands.to_vec()),
            });
            return Ok(());
        };
        if depth >= MAX_DEPTH {
            return Err(format!("macros use each other more than {MAX_DEPTH} deep"));
        }
        let arguments = listed(operands).map(|argument| vec![argument.clone()]);
        let mut substitutions: Substitutions =
            called.parameters.iter().cloned().zip(arguments).collect();
        // Each use of a macro has labels of its own.
        self.expansions += 1;
        for (_, line) in &called.body {
            if let [Token::Word(label), Token::Mark(':'), ..] = &line[..] {
                let own = Token::Word(format!("{label}_M{}", self.expansions).into());
                substitutions.entry(label.clone()).or_insert(vec![own]);
            }
        }
        let used_at = place.used_at.or(Some((place.file, place.line)));
        called.body.iter().try_for_each(|(line, tokens)| {
            self.statement(
                Place { used_at, ..*line },
                &substitute(tokens, &substitutions),
                depth + 1,
            )
        })
    }
}
