//! `outflank grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_grade::report::{commonest_faults, json_line, tables};
use outflank_grade::{Assignment, Class, Grading, Marks, Roster, Rubric};

use crate::options::{Common, cores, one_to};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank grade wythoff submissions.zip --out marks
  outflank grade othello submissions --roster class.csv --out marks
  outflank grade moves moves.s --out feedback    A student's check of one file
  outflank grade wythoff lab9 --one --out feedback
  outflank grade fpga designs --out marks
  outflank grade othello --print-rubric > mine.toml";
const FAULTS_SHOWN: usize = 5;

/// Mark a class's programs by playing against them, and write a gradebook and feedback
///
/// The same command again marks only what has changed. The status is 0 whatever the marks.
/// Programs in C and other languages run with your rights, and not in a security sandbox.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// wythoff, othello, moves, fpga, or a rubric file
    assignment: String,
    /// A folder or a zip, as it comes from Canvas or Moodle, or with a file or folder for each student
    #[arg(required_unless_present = "print_rubric")]
    submissions: Option<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR", required_unless_present = "print_rubric")]
    out: Option<PathBuf>,
    /// A class list in CSV, so that those who handed in nothing get a row too
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Take all the files as the work of one student
    #[arg(long, conflicts_with = "roster")]
    one: bool,
    /// How many students to mark at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = one_to(256))]
    jobs: Option<usize>,
    /// Print one JSON object for each student
    #[arg(long)]
    json: bool,
    /// Only print the rubric, to edit it
    #[arg(long, conflicts_with_all = ["submissions", "out"])]
    print_rubric: bool,
}

fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<_>> =
        rows.into_iter().map(|row| row.iter().map(console::plain).collect()).collect();
    let columns: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).collect();
    crate::table::aligned(rows, &columns).trim_end().to_owned()
}

fn one_student(marks: &Marks) -> String {
    let criteria = marks
        .criteria
        .iter()
        .map(|criterion| ("", criterion))
        .chain(marks.extra_credit.iter().map(|criterion| ("extra credit, ", criterion)));
    let rows = criteria.map(|(kind, criterion)| {
        vec![
            format!("{kind}{}", criterion.name),
            format!("{} of {}", criterion.points, criterion.out_of),
            criterion.detail.clone(),
        ]
    });
    format!(
        "{}\n\n{}: {} of {}",
        aligned(rows),
        console::plain(&marks.student),
        marks.points,
        marks.out_of
    )
}

fn whole_class(marks: &[Marks]) -> String {
    let rows = marks.iter().map(|marks| {
        vec![
            marks.student.clone(),
            format!("{} of {}", marks.points, marks.out_of),
            tables::shortfalls(marks),
        ]
    });
    let (students, faults) = (
        aligned(
            [["student", "points", "lost on"].map(String::from).into()].into_iter().chain(rows),
        ),
        commonest_faults(marks),
    );
    if faults.len() > 1 {
        format!("{students}\n\n{}", aligned(faults.into_iter().take(1 + FAULTS_SHOWN)))
    } else {
        students
    }
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let rubric = Rubric::find(&self.assignment)
            .map_err(|cause| anyhow!("{}: {cause}", self.assignment))?;
        let Some((submissions, out)) = self.submissions.as_deref().zip(self.out.as_deref()) else {
            write!(io::stdout(), "{}", rubric.text)?;
            return Ok(Status::Done);
        };
        let roster = self
            .roster
            .as_deref()
            .map(|path| Roster::read(path).map_err(|cause| anyhow!("{}: {cause}", path.display())))
            .transpose()?;
        let class = Class::read(submissions, self.one, roster.as_ref(), Some(out))
            .map_err(|cause| anyhow!("{}: {cause}", submissions.display()))?;

        // It draws itself only on a terminal.
        let bar = ProgressBar::new(class.submissions.len() as u64).with_style(
            ProgressStyle::with_template("{bar:30} {pos} of {len} students, {eta} left")?,
        );
        bar.tick();
        let grading = Grading {
            class: &class,
            rubric: &rubric,
            setup: &common.setup()?,
            out,
            jobs: self.jobs.unwrap_or_else(cores),
        };
        let marks = grading.run(|_| bar.inc(1));
        bar.finish_and_clear();
        let marks = marks.with_context(|| out.display().to_string())?;

        let mut stdout = io::stdout().lock();
        match &marks[..] {
            _ if self.json => {
                marks.iter().try_for_each(|marks| writeln!(stdout, "{}", json_line(marks)))?
            }
            [only] => writeln!(stdout, "{}", one_student(only))?,
            _ => writeln!(stdout, "{}", whole_class(&marks))?,
        }
        if rubric.assignment == Assignment::Fpga && !self.json {
            writeln!(stdout, "\n{}", aligned(tables::standings(&marks, &rubric)))?;
        }
        let place = |name: &str| console::plain(out.join(name).display());
        match tables::unused(&class, &marks).len() - 1 {
            0 => {}
            unused => writeln!(
                io::stderr(),
                "Files not used: {unused}, listed in {}.",
                place("unused.csv")
            )?,
        }
        writeln!(
            io::stderr(),
            "The marks are in {}. For the feedback, open {}.",
            place("gradebook.csv"),
            place("summary.html")
        )?;
        Ok(Status::Done)
    }
}
