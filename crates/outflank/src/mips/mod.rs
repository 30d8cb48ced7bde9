//! `outflank mips check`.

mod verdict;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand, ValueEnum};
use outflank_arena::Setup;
use outflank_arena::mips::{Assembly, spim};
use outflank_mips::dialogue::{self, Assignment};
use outflank_mips::routines;

use self::verdict::Verdict;
use crate::options::Common;
use crate::submissions::listing;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank mips check moves.s
  outflank mips check submissions > marks.csv
  outflank mips check --dialogue wythoff lab9.s";

#[derive(Subcommand)]
pub enum Command {
    Check(Arguments),
}

/// Run a student's check_move and flip_pieces in spim, and report every kind of fault
///
/// Each fault comes with the smallest board found that shows it. A folder gives one CSV row for
/// each .s or .asm file in it, and for each subfolder. The status is 1 on any fault.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// One folder, or the files that make up one program
    #[arg(value_name = "FILE.s|FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Instead, play whole games with the program, and compare what it prints with our dialogue
    #[arg(long, value_name = "GAME")]
    dialogue: Option<Game>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Othello,
    Wythoff,
}

/// A whole 12x12 game takes a second or two.
const GAME_TIME: Duration = Duration::from_secs(15);

impl Command {
    pub fn run(self, common: &Common) -> Result<Status> {
        let Self::Check(arguments) = self;
        spim().map_err(|cause| anyhow!(cause))?;
        let mut setup = common.setup()?;
        setup.timeout = GAME_TIME;
        let passed = match &arguments.paths[..] {
            [folder] if folder.is_dir() => arguments.check_class(folder, &setup)?,
            paths => {
                for path in paths {
                    fs::metadata(path).with_context(|| path.display().to_string())?;
                }
                let place = console::plain(paths[0].display());
                match arguments.check(paths, &setup) {
                    Ok(verdict) => writeln!(io::stdout(), "{place}: {}", verdict.report)
                        .map(|()| verdict.faults.is_empty())?,
                    Err(cause) => {
                        cause
                            .lines()
                            .for_each(|line| console::complain(format_args!("{place}: {line}")));
                        false
                    }
                }
            }
        };
        Ok(if passed { Status::Done } else { Status::Failed })
    }
}

/// The visible entries of a folder that are assembly or folders, sorted.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_assembly = |path: &Path| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("s") || end.eq_ignore_ascii_case("asm"))
    };
    let paths = listing(folder)?.into_iter().map(|name| folder.join(name));
    Ok(paths.filter(|path| path.is_dir() || path.is_file() && is_assembly(path)).collect())
}

impl Arguments {
    fn check_class(&self, folder: &Path, setup: &Setup) -> Result<bool> {
        let students = entries(folder).with_context(|| folder.display().to_string())?;
        ensure!(!students.is_empty(), "{}: there is no .s or .asm file in it", folder.display());
        let (mut writer, mut all_passed) = (csv::Writer::from_writer(io::stdout()), true);
        writer
            .write_record(["student", "result", "faults", "details"])
            .map_err(io::Error::other)?;
        for path in students {
            let mut files = entries(&path).unwrap_or_else(|_| vec![path.clone()]);
            files.retain(|file| file.is_file());
            let (result, faults) = match self.check(&files, setup) {
                Ok(Verdict { faults, .. }) => {
                    (if faults.is_empty() { "pass" } else { "fail" }, faults)
                }
                Err(cause) => ("error", cause.lines().map(String::from).collect()),
            };
            all_passed &= faults.is_empty();
            let student =
                if path.is_dir() { path.file_name() } else { path.file_stem() }.unwrap_or_default();
            let row = [
                &console::inert(student.display()),
                result,
                &faults.len().to_string(),
                &console::inert(faults.join("; ")),
            ];
            writer.write_record(row).map_err(io::Error::other)?;
            writer.flush()?;
        }
        Ok(all_passed)
    }

    fn check(&self, files: &[PathBuf], setup: &Setup) -> Result<Verdict, String> {
        let assembly = Assembly::read(&files.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        let assignment = match self.dialogue {
            Some(Game::Othello) => Assignment::Othello,
            Some(Game::Wythoff) => Assignment::Wythoff,
            None => {
                return routines::check(&assembly, setup)
                    .map(|report| verdict::on_routines(&report));
            }
        };
        Ok(match dialogue::compare(&assembly, assignment, setup)? {
            None => Verdict {
                faults: Vec::new(),
                report: "the dialogue is the same as ours in every game.".to_owned(),
            },
            Some(difference) => verdict::on_dialogue(&difference),
        })
    }
}
