//! The page for one student.

use super::html::{self, text};
use crate::evidence::Example;
use crate::marks::{Criterion, Marks};
use crate::rubric::Rubric;

fn criteria(criteria: &[Criterion]) -> String {
    let row = |criterion: &Criterion| {
        let class = if criterion.look {
            "look"
        } else if criterion.points < criterion.out_of {
            "lost"
        } else {
            "full"
        };
        let points = if criterion.look { "?".to_owned() } else { criterion.points.to_string() };
        let points =
            format!("<span class=\"points {class}\">{points} of {}</span>", criterion.out_of);
        vec![text(&criterion.name).into_owned(), points, text(&criterion.detail).into_owned()]
    };
    html::table(
        [["Criterion", "Points", "Finding"].map(String::from).into()]
            .into_iter()
            .chain(criteria.iter().map(row)),
    )
}

fn example(criterion: &str, example: &Example) -> String {
    let fault = if example.fault.is_empty() { "could not be judged" } else { &example.fault };
    let heading = if fault.starts_with(criterion) {
        fault.to_owned()
    } else {
        format!("{criterion}: {fault}")
    };
    let mut section = format!("<h2>{}</h2>\n<p>{}</p>\n", text(&heading), text(&example.detail));
    let expected = example.pictures.iter().position(|picture| picture.title == "expected");
    for (index, picture) in example.pictures.iter().enumerate() {
        section += &html::board(
            picture,
            expected
                .filter(|&expected| expected < index)
                .map(|expected| &example.pictures[expected]),
        );
    }
    if !example.log.trim().is_empty() {
        section += &format!("<pre>{}</pre>\n", text(example.log.trim_end()));
    }
    if let Some((name, _)) = &example.reproducer {
        section += &format!(
            "<p><a href=\"{0}\">{0}</a> repeats this call. Run it with <code>outflank mips run {0}</code>, followed by your own file.</p>\n",
            text(name)
        );
    }
    section
}

pub fn page(marks: &Marks, rubric: &Rubric) -> String {
    let mut body = format!("<p><strong>{} of {} points.</strong>", marks.points, marks.out_of);
    if marks.look {
        body += " <span class=\"look\">The criteria marked ? could not be judged, and have no points until a person looks at them.</span>";
    }
    body += if marks.late { " It was handed in late.</p>\n" } else { "</p>\n" };
    body.extend(marks.notes.iter().map(|note| format!("<p>{}</p>\n", text(note))));
    body += &criteria(&marks.criteria);
    if !marks.extra_credit.is_empty() {
        body += &format!("<h2>Extra credit</h2>\n{}", criteria(&marks.extra_credit));
    }

    // One obstacle, such as a compiler's error, is the example of many criteria.
    let mut shown: Vec<&Example> = Vec::new();
    for criterion in marks.criteria.iter().chain(&marks.extra_credit) {
        for found in criterion
            .examples
            .iter()
            .filter(|found| !found.log.is_empty() || !found.pictures.is_empty())
        {
            if shown
                .iter()
                .all(|earlier| earlier.detail != found.detail || earlier.fault != found.fault)
            {
                body += &example(&criterion.name, found);
                shown.push(found);
            }
        }
    }
    if !shown.is_empty() {
        body += "<p class=\"key\">On a board, * is black and + is white. The square played is yellow, and wrong squares have a red frame. \
                 In a dialogue, what was typed stands between « and ».</p>\n";
    }
    let used = marks.used.iter().map(|file| vec![file.clone(), "marked".to_owned()]);
    let unused = marks
        .unused
        .iter()
        .map(|unused| vec![unused.file.clone(), format!("not used: {}", unused.reason)]);
    let files: Vec<Vec<String>> =
        [vec!["File".to_owned(), "Use".to_owned()]].into_iter().chain(used).chain(unused).collect();
    body += &format!("<h2>Files</h2>\n{}", html::plain_table(&files));
    html::page(&format!("{}: {}", rubric.title, marks.student), &body)
}
