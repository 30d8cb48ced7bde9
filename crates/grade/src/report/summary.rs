//! The page for the teacher.

use std::collections::{BTreeMap, BTreeSet};

use super::html::{self, text};
use super::tables::{self, Table};
use crate::download::Class;
use crate::marks::{Marks, rounded};
use crate::rubric::{Assignment, Rubric};

/// Each kind of fault with the number of students who have it, the commonest first.
pub fn commonest_faults(marks: &[Marks]) -> Table {
    let mut students: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for marks in marks {
        for criterion in marks.criteria.iter().filter(|criterion| !criterion.look) {
            let part = criterion
                .name
                .split_once(": ")
                .map(|(part, _)| format!("{part}: "))
                .unwrap_or_default();
            for example in &criterion.examples {
                students
                    .entry(format!("{part}{}", example.fault))
                    .or_default()
                    .insert(&marks.student);
            }
        }
    }
    let mut faults: Vec<_> = students.into_iter().collect();
    faults.sort_by_key(|(_, students)| usize::MAX - students.len());
    let rows = faults.into_iter().map(|(fault, students)| vec![students.len().to_string(), fault]);
    [vec!["students".to_owned(), "fault".to_owned()]].into_iter().chain(rows).collect()
}

pub fn page(class: &Class, marks: &[Marks], folders: &[String], rubric: &Rubric) -> String {
    let settled: Vec<f64> =
        marks.iter().filter(|marks| !marks.look).map(|marks| marks.points).collect();
    let mean = rounded(settled.iter().sum::<f64>() / settled.len().max(1) as f64);
    let mut body = format!(
        "<p>Marked: {}, with a mean of {mean} points. To look at: {}.</p>\n",
        settled.len(),
        marks.len() - settled.len()
    );
    let mut section = |heading: &str, table: &Table| {
        if table.len() > 1 {
            body += &format!("<h2>{heading}</h2>\n{}", html::plain_table(table));
        }
    };
    if rubric.assignment == Assignment::Fpga {
        section("Standings", &tables::standings(marks, rubric));
    }
    section("The commonest faults", &commonest_faults(marks));

    let row = |(marks, folder): (&Marks, &String)| {
        let remarks = [tables::shortfalls(marks)]
            .into_iter()
            .chain(marks.late.then(|| "late".to_owned()))
            .chain(marks.notes.iter().cloned());
        let remarks: Vec<String> = remarks.filter(|remark| !remark.is_empty()).collect();
        vec![
            format!(
                "<a href=\"students/{}/feedback.html\">{}</a>",
                text(folder),
                text(&marks.student)
            ),
            format!(
                "<span class=\"points{}\">{} of {}</span>",
                if marks.look { " look" } else { "" },
                marks.points,
                marks.out_of
            ),
            text(&remarks.join("; ")).into_owned(),
        ]
    };
    let header = ["student", "points", "lost on"].map(String::from).into();
    body += &format!(
        "<h2>Students</h2>\n{}",
        html::table([header].into_iter().chain(marks.iter().zip(folders).map(row)))
    );
    let unused = tables::unused(class, marks);
    if unused.len() > 1 {
        body += &format!("<h2>Files not used</h2>\n{}", html::plain_table(&unused));
    }
    html::page(&rubric.title, &body)
}
