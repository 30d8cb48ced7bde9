//! The games that `convert` and `review` are given: several inputs, read past their faults.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use anyhow::Result;
use clap::Args;
use outflank_board::Size;
use outflank_records::{ReadError, Reader, Record};

use crate::input::Input;
use crate::options::SizeOption;

#[derive(Args)]
pub struct Games {
    /// A file of games in any format; - for standard input; or one game typed out.
    /// Games that do not give their size are played on a board of --size
    #[arg(allow_hyphen_values = true, value_parser = Input::parser())]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Input,
    /// More of them
    #[arg(value_hint = clap::ValueHint::FilePath)]
    more: Vec<OsString>,
    #[command(flatten)]
    size: SizeOption,
}

/// Where faults and remarks go.
pub struct Faults<F> {
    tell: F,
    seen: Cell<bool>,
}

impl<F: Fn(String)> Faults<F> {
    pub const fn new(tell: F) -> Self {
        Self { tell, seen: Cell::new(false) }
    }

    pub fn report(&self, message: String) {
        self.seen.set(true);
        (self.tell)(message);
    }

    pub const fn any(&self) -> bool {
        self.seen.get()
    }
}

impl Games {
    fn inputs(&self) -> Vec<Input> {
        let other = |text: &OsString| {
            Input::from_argument(text.clone()).unwrap_or(Input::File(PathBuf::from(text)))
        };
        iter::once(self.input.clone()).chain(self.more.iter().map(other)).collect()
    }

    pub const fn are_several(&self) -> bool {
        !self.more.is_empty()
    }

    /// Whether `path` is one of the inputs.
    pub fn include(&self, path: &Path) -> bool {
        let is_same = |own: &Path| {
            fs::canonicalize(own).is_ok_and(|own| fs::canonicalize(path).is_ok_and(|it| it == own))
        };
        self.inputs().iter().any(|input| matches!(input, Input::File(own) if is_same(own)))
    }

    /// Whether they can be read twice, which a pipe cannot.
    pub fn can_be_reread(&self) -> bool {
        self.inputs().iter().all(|input| match input {
            Input::Stdin => false,
            Input::File(path) => path.is_file(),
            Input::Literal(_) => true,
        })
    }

    /// The good records, each with its input.
    pub fn read<'a>(
        &self,
        faults: &'a Faults<impl Fn(String)>,
    ) -> Result<impl Iterator<Item = (Input, Record)> + 'a> {
        let size = self.size.or_standard()?;
        let records = self.inputs().into_iter().flat_map(move |input| {
            let all = whole_games(&input, size, &faults.tell)
                .inspect_err(|error| faults.report(error.to_string()));
            all.into_iter().flatten().map(move |record| {
                let record = record.inspect_err(|error| faults.report(format!("{input}: {error}")));
                Some((input.clone(), record.ok()?))
            })
        });
        Ok(records.flatten())
    }
}

type Records<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + 'a>;

/// Waits for the rest of a game on standard input. `tell` hears of missing WTHOR names.
pub fn whole_games<'a>(
    input: &Input,
    size: Size,
    tell: &'a impl Fn(String),
) -> Result<Records<'a>> {
    let place = input.to_string();
    Ok(match input {
        Input::Stdin => remarked(Reader::new(io::stdin(), size).patient(), place, tell),
        Input::File(path) => remarked(input.open(path, size)?, place, tell),
        Input::Literal(_) => input.records(size)?,
    })
}

/// Says once if WTHOR's names are missing.
fn remarked<'a>(
    mut reader: Reader<impl io::Read + 'a>,
    place: String,
    tell: &'a impl Fn(String),
) -> Records<'a> {
    Box::new(iter::from_fn(move || {
        let (lacked, record) = (reader.lacks_names(), reader.next());
        if !lacked && reader.lacks_names() {
            tell(format!(
                "{place}: some players or tournaments are known only by number: \
                 put recent WTHOR.JOU and WTHOR.TRN files beside the file of games"
            ));
        }
        record
    }))
}
