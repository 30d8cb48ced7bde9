//! A whole class, in parallel. Each student's results are saved as they come, so that a second
//! run marks only those whose files have changed.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use outflank_arena::Setup;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::download::{Class, Submission};
use crate::marks::{Marks, mark, named_files, parts_handed_in};
use crate::report::{self, save};
use crate::rubric::{BothParts, Rubric};

const FORMAT: u32 = 1;
const SAVED: &str = "marks.json";

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    /// Of all that the marks depend on.
    fingerprint: String,
    marks: Marks,
}

pub struct Grading<'a> {
    pub class: &'a Class,
    pub rubric: &'a Rubric,
    pub setup: &'a Setup,
    /// The folder for the results.
    pub out: &'a Path,
    pub jobs: usize,
}

/// A name for each student's folder that is safe on any system, and that no two share.
fn folder_names(class: &Class) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name = |submission: &Submission| {
        let words = submission
            .student
            .name
            .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
            .filter(|word| !word.is_empty());
        let plain: String = words.collect::<Vec<_>>().join("-").chars().take(50).collect();
        let mut candidates =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        candidates
            .find(|name| !name.is_empty() && taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    class.submissions.iter().map(name).collect()
}

impl Grading<'_> {
    fn requires_both(&self) -> bool {
        let parts = |submission| {
            parts_handed_in(&named_files(submission, Some(self.rubric)), self.rubric).len()
        };
        let counts: Vec<usize> =
            self.class.submissions.iter().map(parts).filter(|&parts| parts > 0).collect();
        match self.rubric.both_parts {
            BothParts::LikeTheClass => {
                2 * counts.iter().filter(|&&parts| parts > 1).count() > counts.len()
            }
            choice => choice == BothParts::Required,
        }
    }

    fn fingerprint(&self, submission: &Submission, requires_both: bool) -> String {
        let (mut hasher, student) = (fnv::FnvHasher::default(), &submission.student);
        (env!("CARGO_PKG_VERSION"), &self.rubric.text, requires_both).hash(&mut hasher);
        (&student.name, &student.id, student.late, &submission.unused, &submission.notes)
            .hash(&mut hasher);
        submission.files.iter().for_each(|file| (&file.name, &file.text).hash(&mut hasher));
        format!("{:016x}", hasher.finish())
    }

    fn mark(
        &self,
        submission: &Submission,
        folder: &Path,
        requires_both: bool,
    ) -> io::Result<Marks> {
        let fingerprint = self.fingerprint(submission, requires_both);
        let saved = fs::read(folder.join(SAVED))
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Saved>(&bytes).ok());
        // What could not be judged is tried again, since a missing tool may be there now.
        let is_settled = |marks: &Marks| {
            marks.criteria.iter().all(|criterion| {
                !criterion.look || self.rubric.manual.contains_key(&criterion.name)
            })
        };
        let earlier = match saved {
            Some(saved)
                if saved.format == FORMAT
                    && saved.fingerprint == fingerprint
                    && is_settled(&saved.marks) =>
            {
                Some(saved.marks)
            }
            Some(outdated) => {
                report::remove_reproducers(&outdated.marks, folder);
                None
            }
            None => None,
        };
        let marks =
            earlier.unwrap_or_else(|| mark(submission, self.rubric, requires_both, self.setup));
        report::write_student(&marks, self.rubric, folder)?;
        let saved = Saved { format: FORMAT, fingerprint, marks };
        save(&folder.join(SAVED), serde_json::to_string(&saved)?)?;
        Ok(saved.marks)
    }

    /// Returns the marks in the order of the class. `done` is called for each student.
    pub fn run(&self, done: impl Fn(&Marks) + Sync) -> io::Result<Vec<Marks>> {
        let (names, requires_both) = (folder_names(self.class), self.requires_both());
        fs::create_dir_all(self.out)?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs)
            .build()
            .map_err(io::Error::other)?;
        let marks = pool.install(|| {
            let students = self.class.submissions.par_iter().zip(&names).with_max_len(1);
            let marks = students.map(|(submission, name)| {
                self.mark(submission, &self.out.join("students").join(name), requires_both)
                    .inspect(&done)
            });
            marks.collect::<io::Result<Vec<Marks>>>()
        })?;
        report::write_class(self.class, &marks, &names, self.rubric, self.out)?;
        Ok(marks)
    }
}
