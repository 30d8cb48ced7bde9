//! The files in the folder of results.

mod feedback;
mod html;
mod summary;
pub mod tables;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde_json::{Value, json};

pub use self::summary::commonest_faults;
use crate::download::Class;
use crate::marks::{Criterion, Marks};
use crate::rubric::{Assignment, Rubric};

pub(crate) fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

fn reproducers(marks: &Marks) -> impl Iterator<Item = &(String, String)> {
    let examples =
        marks.criteria.iter().chain(&marks.extra_credit).flat_map(|criterion| &criterion.examples);
    examples
        .filter_map(|example| example.reproducer.as_ref())
        .filter(|(name, _)| !name.contains(['/', '\\']))
}

pub(crate) fn remove_reproducers(marks: &Marks, folder: &Path) {
    // One that stays is only litter: no page links to it.
    reproducers(marks).for_each(|(name, _)| drop(fs::remove_file(folder.join(name))));
}

/// What an autograder leaves for Gradescope.
fn gradescope(marks: &Marks) -> Value {
    let test = |criterion: &Criterion| {
        let logs = criterion
            .examples
            .iter()
            .map(|example| example.log.as_str())
            .filter(|log| !log.is_empty());
        let output =
            [criterion.detail.as_str()].into_iter().chain(logs).collect::<Vec<_>>().join("\n\n");
        json!({ "name": criterion.name, "score": criterion.points, "max_score": criterion.out_of, "output": output, "output_format": "text" })
    };
    let extra = marks.extra_credit.iter().map(|criterion| {
        format!("Extra credit, {}: {} of {}.", criterion.name, criterion.points, criterion.out_of)
    });
    let look = marks.look.then(|| {
        "Some criteria could not be judged, and have no points until a person looks at them."
            .to_owned()
    });
    let output: Vec<String> =
        look.into_iter().chain(marks.notes.iter().cloned()).chain(extra).collect();
    json!({ "score": marks.points, "output": output.join("\n"), "output_format": "text", "tests": marks.criteria.iter().map(test).collect::<Vec<_>>() })
}

/// A student's line of `--json`: the marks without the examples, which are on their page.
pub fn json_line(marks: &Marks) -> Value {
    let mut line = json!(marks);
    for list in ["criteria", "extra_credit"] {
        let criteria =
            line[list].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
        criteria.for_each(|criterion| drop(criterion.remove("examples")));
    }
    line
}

pub(crate) fn write_student(marks: &Marks, rubric: &Rubric, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    reproducers(marks).try_for_each(|(name, text)| save(&folder.join(name), text))?;
    save(&folder.join("results.json"), format!("{:#}\n", gradescope(marks)))?;
    save(&folder.join("feedback.html"), feedback::page(marks, rubric))
}

/// `folders` are the names of the students' folders.
pub(crate) fn write_class(
    class: &Class,
    marks: &[Marks],
    folders: &[String],
    rubric: &Rubric,
    out: &Path,
) -> io::Result<()> {
    save(&out.join("gradebook.csv"), tables::to_csv(&tables::gradebook(class, marks, rubric))?)?;
    save(&out.join("criteria.csv"), tables::to_csv(&tables::by_criterion(marks))?)?;
    save(&out.join("unused.csv"), tables::to_csv(&tables::unused(class, marks))?)?;
    if rubric.assignment == Assignment::Fpga {
        save(&out.join("standings.csv"), tables::to_csv(&tables::standings(marks, rubric))?)?;
    }
    save(&out.join("summary.html"), summary::page(class, marks, folders, rubric))
}
