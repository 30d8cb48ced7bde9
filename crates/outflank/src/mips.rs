//! `outflank mips run` and `outflank mips check`.

use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand, ValueEnum};
use outflank_arena::spim::Spim;
use outflank_grade::{Class, Unused, mips_programs, named_files};
use outflank_mips::check::dialogue::Assignment;
use outflank_mips::check::verdict::{self, Verdict};
use outflank_mips::spim::Launcher;
use outflank_mips::{Dialect, Machine, Source, Stop, assemble};

use crate::options::Common;
use crate::{Status, console};

const CHECK_EXAMPLES: &str = "\
Examples:
  outflank mips check moves.s
  outflank mips check moves.s --out failing-calls
  outflank mips check submissions > marks.csv
  outflank mips check --dialogue wythoff lab9.s";
const RUN_EXAMPLES: &str = "\
Examples:
  outflank mips run wythoff.s
  outflank mips run othello.s moves.s -- --black greedy";

#[derive(Subcommand)]
pub enum Command {
    Run(Run),
    Check(Check),
}

impl Command {
    pub fn run(self, common: &Common) -> Result<Status> {
        let passed = match self {
            Self::Run(arguments) => arguments.run(common)?,
            Self::Check(arguments) => arguments.run(common)?,
        };
        Ok(if passed { Status::Done } else { Status::Failed })
    }
}

fn complain_about(file: &Path, lines: &str) {
    lines.lines().for_each(|line| console::complain(format_args!("{}: {line}", file.display())));
}

fn plain(text: &str) -> String {
    text.lines().map(console::plain).collect::<Vec<_>>().join("\n")
}

/// Run a program written for spim or MARS in our simulator
///
/// Breaches of the calling convention are listed on stderr when it ends. A program that calls
/// check_move or flip_pieces without defining them gets ours. The status is 1 after a crash, or
/// an exit with any status but 0.
#[derive(Args)]
#[command(after_help = RUN_EXAMPLES)]
pub struct Run {
    /// The files that make up the program
    #[arg(value_name = "FILE.s", required = true)]
    files: Vec<PathBuf>,
    /// Read input and print real numbers exactly as this simulator does
    #[arg(long)]
    dialect: Option<DialectName>,
    /// Stop after so many instructions
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000)]
    max_instructions: u64,
    /// Arguments for main
    #[arg(last = true)]
    arguments: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DialectName {
    Spim,
    Mars,
}

impl Run {
    fn run(self, common: &Common) -> Result<bool> {
        let first = &self.files[0];
        let program = Source::read_all(&self.files).and_then(|sources| assemble(&sources));
        let Ok(program) = program.inspect_err(|cause| complain_about(first, cause)) else {
            return Ok(false);
        };
        let dialect = match self.dialect {
            None => Dialect::Either,
            Some(DialectName::Spim) => Dialect::Spim,
            Some(DialectName::Mars) => Dialect::Mars,
        };
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let mut machine = Machine::new(program.into(), dialect, common.seed.unwrap_or(now));
        let name = first.to_string_lossy();
        let arguments: Vec<&str> =
            [&*name].into_iter().chain(self.arguments.iter().map(String::as_str)).collect();
        machine
            .set_arguments(&arguments)
            .map_err(|_| anyhow!("the arguments do not fit on the stack"))?;

        let stop = self.converse(&mut machine)?;
        machine
            .breaches()
            .for_each(|(_, breach)| complain_about(first, &format!("warning: {breach}")));
        let cause = match stop {
            Stop::Exception(exception) => exception.to_string(),
            Stop::Limit => format!("it was stopped after {} instructions", self.max_instructions),
            Stop::Input(_) => {
                "it was stopped, since it prints on and on after the end of its input".into()
            }
            Stop::Exited(status) => return Ok(status == 0),
            _ => return Ok(true),
        };
        complain_about(first, &format!("{cause} ({})", machine.place()));
        writeln!(io::stderr(), "{}", plain(&machine.dump()))?;
        Ok(false)
    }

    /// It ends in [`Stop::Input`] if the program keeps asking for input that has ended.
    fn converse(&self, machine: &mut Machine) -> io::Result<Stop> {
        const MAX_BYTES_AFTER_INPUT: usize = 1 << 20;
        let (mut unanswered, mut printed_since) = (None, 0);
        loop {
            let stop = machine.run(self.max_instructions - machine.executed());
            let output = machine.take_output();
            io::stdout().write_all(&output)?;
            io::stdout().flush()?;
            printed_since += unanswered.as_ref().map_or(0, |_| output.len());
            let mut line = Vec::new();
            match stop {
                Stop::Output if printed_since > MAX_BYTES_AFTER_INPUT => {
                    return Ok(unanswered.unwrap_or(stop));
                }
                Stop::Output => {}
                Stop::Input(_)
                    if io::stdin().lock().take(1 << 20).read_until(b'\n', &mut line)? == 0 =>
                {
                    machine.close_input();
                    unanswered = Some(stop);
                }
                Stop::Input(_) => machine.type_in(&line),
                stop => return Ok(stop),
            }
        }
    }
}

/// Try a student's check_move and flip_pieces, and report every kind of fault
///
/// Each fault comes with the smallest board found that shows it. A folder or a zip from a course
/// site gives one CSV row for each student. The status is 1 on any fault.
#[derive(Args)]
#[command(after_help = CHECK_EXAMPLES)]
pub struct Check {
    /// The files that make up one program, or a class's submissions
    #[arg(value_name = "FILE.s|FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Instead, play whole games with the program, and compare what it prints with our dialogue
    #[arg(long, value_name = "GAME")]
    dialogue: Option<Game>,
    /// Write a small program for each fault into this folder, which repeats the failing call
    #[arg(long, value_name = "DIR", conflicts_with = "dialogue")]
    out: Option<PathBuf>,
    /// Use the real spim, which must be installed, and not our simulator
    #[arg(long)]
    spim: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Othello,
    Wythoff,
}

impl Check {
    fn run(self, common: &Common) -> Result<bool> {
        let setup = common.setup()?;
        let spim =
            self.spim.then(|| Spim::find(&setup)).transpose().map_err(|cause| anyhow!(cause))?;
        let spim = spim.as_ref().map(|spim| spim as &dyn Launcher);
        let first = &self.paths[0];
        if self.paths.len() == 1
            && (first.is_dir()
                || first.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")))
        {
            ensure!(
                self.out.is_none(),
                "--out is for one program. For a class, use outflank grade moves"
            );
            return self.check_class(first, spim);
        }
        let verdict = Source::read_all(&self.paths).and_then(|sources| self.check(&sources, spim));
        let Ok(verdict) = verdict.inspect_err(|cause| complain_about(first, cause)) else {
            return Ok(false);
        };
        writeln!(io::stdout(), "{}: {}", console::plain(first.display()), plain(&verdict.report))?;
        if let Some(folder) = &self.out {
            for (name, text) in &verdict.reproducers {
                let path = folder.join(name);
                fs::create_dir_all(folder)
                    .and_then(|()| fs::write(&path, text))
                    .with_context(|| path.display().to_string())?;
                writeln!(io::stderr(), "Wrote {}", console::plain(path.display()))?;
            }
        } else if !verdict.reproducers.is_empty() {
            writeln!(
                io::stdout(),
                "\nWith --out DIR, you get a small program that repeats each failing call."
            )?;
        }
        Ok(verdict.faults.is_empty())
    }

    fn check_class(&self, path: &Path, spim: Option<&dyn Launcher>) -> Result<bool> {
        let class = Class::read(path, false, None, None)
            .map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        let assignment = match self.dialogue {
            Some(Game::Othello) => outflank_grade::Assignment::Othello,
            Some(Game::Wythoff) => outflank_grade::Assignment::Wythoff,
            None => outflank_grade::Assignment::Moves,
        };
        let (mut writer, mut all_passed) = (csv::Writer::from_writer(io::stdout()), true);
        writer
            .write_record(["student", "result", "faults", "details"])
            .map_err(io::Error::other)?;
        let list = |owner: &str, unused: &[Unused]| {
            unused.iter().for_each(|file| {
                console::complain(format_args!("{owner}{}: not used: {}", file.file, file.reason))
            });
        };
        list("", &class.strays);
        for submission in &class.submissions {
            let files = named_files(submission, None);
            let program = mips_programs(&files, assignment).into_iter().next().unwrap_or_default();
            let used: Vec<String> = program.iter().map(|file| file.name.clone()).collect();
            list(&format!("{}: ", submission.student.name), &submission.not_among(&files, &used));
            let verdict = if program.is_empty() {
                Err("no assembly was found".to_owned())
            } else {
                self.check(&program, spim)
            };
            let (result, faults) = match verdict {
                Ok(Verdict { faults, .. }) => {
                    (if faults.is_empty() { "pass" } else { "fail" }, faults)
                }
                Err(cause) => ("error", cause.lines().map(String::from).collect()),
            };
            all_passed &= faults.is_empty();
            let row = [
                &console::inert(&submission.student.name),
                result,
                &faults.len().to_string(),
                &console::inert(faults.join("; ")),
            ];
            writer.write_record(row).map_err(io::Error::other)?;
            writer.flush()?;
        }
        Ok(all_passed)
    }

    fn check(&self, sources: &[Source], spim: Option<&dyn Launcher>) -> Result<Verdict, String> {
        match self.dialogue {
            Some(Game::Othello) => verdict::on_dialogue(sources, Assignment::Othello, spim),
            Some(Game::Wythoff) => verdict::on_dialogue(sources, Assignment::Wythoff, spim),
            None => verdict::on_routines(sources, spim),
        }
    }
}
