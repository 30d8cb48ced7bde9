//! The class's results as tables, each with its headings in the first row.

use std::io;

use crate::download::{Class, Site, Submission};
use crate::marks::{Criterion, Marks};
use crate::rubric::Rubric;

pub type Table = Vec<Vec<String>>;

fn row<const N: usize>(cells: [&dyn ToString; N]) -> Vec<String> {
    cells.map(ToString::to_string).into()
}

fn headings(list: &str) -> Vec<String> {
    list.split(',').map(str::to_owned).collect()
}

const fn yes(holds: bool) -> &'static str {
    if holds { "yes" } else { "" }
}

/// A spreadsheet would run a cell that starts with a sign as a formula, unless it is a number.
pub(super) fn to_csv(table: &Table) -> io::Result<Vec<u8>> {
    let inert = |cell: &String| {
        let is_formula =
            cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        format!("{}{}", if is_formula { "'" } else { "" }, cell.replace(char::is_control, " "))
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    table.iter().try_for_each(|row| writer.write_record(row.iter().map(inert)))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// The criteria that lost points or need a look, in a few words.
pub fn shortfalls(marks: &Marks) -> String {
    let mut names: Vec<String> = marks
        .criteria
        .iter()
        .filter(|criterion| criterion.points < criterion.out_of)
        .map(|criterion| criterion.name.clone())
        .collect();
    if names.len() > 4 {
        let more = names.drain(3..).count();
        names.push(format!("{more} more"));
    }
    format!("{}{}", if marks.look { "look at this one: " } else { "" }, names.join(", "))
}

/// In the columns that the course site imports. A mark that awaits a look is left empty, so that
/// no guess is posted.
pub(super) fn gradebook(class: &Class, marks: &[Marks], rubric: &Rubric) -> Table {
    let mut header = headings(match class.site {
        Some(Site::Canvas) => "Student,ID,SIS User ID,SIS Login ID,Section",
        Some(Site::Moodle) => {
            "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments"
        }
        None => "student,id,points,out_of,late,remarks",
    });
    header.extend((class.site == Some(Site::Canvas)).then(|| rubric.title.clone()));
    let line = |(Submission { student, .. }, marks): (&Submission, &Marks)| {
        let points = if marks.look { String::new() } else { marks.points.to_string() };
        let participant = if student.id.parse::<u64>().is_ok() {
            format!("Participant {}", student.id)
        } else {
            student.id.clone()
        };
        match class.site {
            Some(Site::Canvas) => row([
                &student.name,
                &student.id,
                &student.sis_id,
                &student.login,
                &student.section,
                &points,
            ]),
            Some(Site::Moodle) => row([
                &participant,
                &student.name,
                &student.email,
                &points,
                &marks.out_of,
                &shortfalls(marks),
            ]),
            None => row([
                &student.name,
                &student.id,
                &points,
                &marks.out_of,
                &yes(marks.late),
                &shortfalls(marks),
            ]),
        }
    };
    [header].into_iter().chain(class.submissions.iter().zip(marks).map(line)).collect()
}

fn all_criteria(marks: &Marks) -> impl Iterator<Item = (String, &Criterion)> {
    let extra = marks
        .extra_credit
        .iter()
        .map(|criterion| (format!("extra credit, {}", criterion.name), criterion));
    marks.criteria.iter().map(|criterion| (criterion.name.clone(), criterion)).chain(extra)
}

pub(super) fn by_criterion(marks: &[Marks]) -> Table {
    let mut names: Vec<String> = Vec::new();
    for (name, _) in marks.iter().flat_map(all_criteria) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let line = |marks: &Marks| {
        let cell = |name: &String| match all_criteria(marks).find(|(known, _)| known == name) {
            Some((_, criterion)) if criterion.look => "look".to_owned(),
            found => found.map(|(_, criterion)| criterion.points.to_string()).unwrap_or_default(),
        };
        [
            row([
                &marks.student,
                &marks.id,
                &marks.points,
                &marks.out_of,
                &yes(marks.late),
                &yes(marks.look),
            ]),
            names.iter().map(cell).collect(),
        ]
        .concat()
    };
    [[headings("student,id,points,out_of,late,look"), names.clone()].concat()]
        .into_iter()
        .chain(marks.iter().map(line))
        .collect()
}

pub fn unused(class: &Class, marks: &[Marks]) -> Table {
    let owned = marks
        .iter()
        .flat_map(|marks| marks.unused.iter().map(|unused| (marks.student.as_str(), unused)));
    let files = class.strays.iter().map(|unused| ("", unused)).chain(owned);
    [headings("student,file,reason")]
        .into_iter()
        .chain(files.map(|(student, unused)| row([&student, &unused.file, &unused.reason])))
        .collect()
}

/// The designs by their score, then by their size, then by their speed.
pub fn standings(marks: &[Marks], rubric: &Rubric) -> Table {
    let opponents: Vec<&String> =
        rubric.parts().flat_map(|(_, section)| &section.opponents).collect();
    let mut designs: Vec<_> = marks
        .iter()
        .filter_map(|marks| {
            marks.standing.as_ref().map(|standing| {
                (standing.scores.iter().sum::<f64>() + 0.0, &marks.student, standing)
            })
        })
        .collect();
    designs.sort_by_key(|(score, _, standing)| {
        (
            -(2.0 * score) as i64,
            standing.clbs.unwrap_or(usize::MAX),
            standing.critical_path.map_or(u64::MAX, |time| time as u64),
        )
    });
    let known = |value: Option<String>| value.unwrap_or_default();
    let lines = (1..).zip(designs).map(|(rank, (score, student, standing))| {
        let against =
            (0..opponents.len()).map(|index| known(standing.scores.get(index).map(f64::to_string)));
        let costs = [
            standing.clbs.map(|clbs| clbs.to_string()),
            standing.critical_path.map(|time| format!("{time:.0}")),
            standing.cycles_a_move.map(|cycles| cycles.to_string()),
        ];
        row([&rank, student, &score, &standing.games, &standing.forfeits])
            .into_iter()
            .chain(against)
            .chain(costs.map(known))
            .collect()
    });
    let header = headings("rank,student,score,games,forfeits")
        .into_iter()
        .chain(opponents.iter().map(|name| format!("vs {name}")));
    [header.chain(headings("CLBs,critical path (ns; estimate),cycles a move")).collect()]
        .into_iter()
        .chain(lines)
        .collect()
}
