//! Whose files are whose.

use std::collections::BTreeMap;
use std::path::Path;

use outflank_mips::Source;
use serde::{Deserialize, Serialize};

use super::files::{self, Found};
use super::names::{Label, Site, label, without_copy_number};
use super::roster::{Enrolled, Roster};

/// Loose files with these names belong to the download, not to a student.
const NOT_STUDENTS: [&str; 10] = [
    "readme",
    "roster",
    "index",
    "grades",
    "gradebook",
    "notes",
    "license",
    "rubric",
    "submission_metadata",
    "metadata",
];

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Unused {
    pub file: String,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Submission {
    pub student: Enrolled,
    /// The text files, named as the student named them.
    pub files: Vec<Source>,
    pub unused: Vec<Unused>,
    pub notes: Vec<String>,
}

pub struct Class {
    pub site: Option<Site>,
    /// Sorted by name. No two have the same name.
    pub submissions: Vec<Submission>,
    /// Files that belong to nobody.
    pub strays: Vec<Unused>,
}

/// The label of a path's first part, and the rest of the path.
fn split(path: &str) -> (Label<'_>, &str) {
    let (top, rest) = path.split_once('/').map_or((path, None), |(top, rest)| (top, Some(rest)));
    (label(top, rest.is_some()), rest.unwrap_or_default())
}

/// Removes the folders that only wrap a whole class. A folder that holds one student's folder
/// looks the same, unless a course site has named what is inside.
fn unwrap(found: &mut [Found], mut is_zip: bool) {
    while let Some((top, _)) = found.first().and_then(|first| first.path.split_once('/')) {
        let prefix = format!("{top}/");
        let Some(inside) =
            found.iter().map(|file| file.path.strip_prefix(&prefix)).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        if label(top, true).site.is_some()
            || !std::mem::take(&mut is_zip)
                && inside.iter().all(|path| split(path).0.site.is_none())
        {
            return;
        }
        found.iter_mut().for_each(|file| drop(file.path.drain(..prefix.len())));
    }
}

impl Submission {
    /// All its files but those `used`. `named` are its text files, under the names in `used`.
    pub fn not_among(&self, named: &[Source], used: &[String]) -> Vec<Unused> {
        let left = self.files.iter().zip(named).filter(|(_, named)| !used.contains(&named.name));
        let left = left.map(|(file, _)| Unused {
            file: file.name.clone(),
            reason: "not part of a program that was marked".to_owned(),
        });
        left.chain(self.unused.iter().cloned()).collect()
    }

    fn add(&mut self, name: &str, found: Found) {
        match found.text {
            Ok(text) => self.files.push(Source { name: name.to_owned(), text }),
            Err(reason) => self.unused.push(Unused {
                file: if name.is_empty() { found.path } else { name.to_owned() },
                reason,
            }),
        }
    }

    /// Of the uploads of one name, only the last counts.
    fn from_uploads(student: Enrolled, uploads: Vec<Found>) -> Self {
        let version = |path: &str| {
            let (label, rest) = split(path);
            let (name, copy) = if label.site == Some(Site::Canvas) {
                without_copy_number(label.file)
            } else {
                (label.file.to_owned(), 0)
            };
            (name, (label.upload, copy), rest.to_owned())
        };
        let mut latest = BTreeMap::new();
        for (name, number, _) in uploads.iter().map(|found| version(&found.path)) {
            let known = latest.entry(name).or_insert(number);
            *known = number.max(*known);
        }
        let mut submission = Self { student, ..Self::default() };
        for found in uploads {
            let (name, number, rest) = version(&found.path);
            if latest[&name] == number {
                submission.student.late |= split(&found.path).0.late;
                submission.add(format!("{name}/{rest}").trim_matches('/'), found);
            } else {
                submission.unused.push(Unused {
                    file: found.path,
                    reason: "replaced by a later upload".to_owned(),
                });
            }
        }
        submission
    }
}

impl Class {
    /// `root` is a folder, a zip, or one file. With `is_one_student`, all in it is one student's.
    /// The folder `skipped` is not read.
    pub fn read(
        root: &Path,
        is_one_student: bool,
        roster: Option<&Roster>,
        skipped: Option<&Path>,
    ) -> Result<Self, String> {
        let mut found = files::read(root, skipped)?;
        if found.is_empty() {
            return Err("there are no files in it".to_owned());
        }
        unwrap(&mut found, root.is_file());
        // A class has no Makefile of its own.
        let has_makefile = found.iter().any(|file| file.path.eq_ignore_ascii_case("makefile"));
        if is_one_student || has_makefile && found.iter().all(|file| !file.path.contains('/')) {
            let name = root
                .canonicalize()
                .unwrap_or_default()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let mut submission = Submission {
                student: Enrolled { name, ..Enrolled::default() },
                ..Submission::default()
            };
            found.into_iter().for_each(|file| submission.add(&file.path.clone(), file));
            return Ok(Self { site: None, submissions: vec![submission], strays: Vec::new() });
        }

        let site = found.iter().find_map(|file| split(&file.path).0.site);
        let enrolled = roster.map_or(&[][..], |roster| &roster.students);
        let mut groups: Vec<(Enrolled, Vec<Found>)> =
            enrolled.iter().map(|student| (student.clone(), Vec::new())).collect();
        let (mut strays, mut places) = (Vec::new(), BTreeMap::new());
        for file in found {
            let (label, rest) = split(&file.path);
            let is_loose = label.site.is_none() && rest.is_empty() && !label.file.is_empty();
            let is_listing = NOT_STUDENTS.contains(&label.student.to_lowercase().as_str())
                || [".csv", ".toml", ".h"].iter().any(|end| label.file.ends_with(end));
            if is_loose && is_listing {
                strays.push(Unused { file: file.path, reason: "it names no student".to_owned() });
                continue;
            }
            let key = if label.id.is_empty() { label.student } else { label.id };
            let place = *places.entry(key.to_owned()).or_insert_with(|| {
                roster.and_then(|roster| roster.find(label.student, label.id)).unwrap_or_else(
                    || {
                        groups.push((
                            Enrolled {
                                name: label.student.to_owned(),
                                id: label.id.to_owned(),
                                ..Enrolled::default()
                            },
                            Vec::new(),
                        ));
                        groups.len() - 1
                    },
                )
            });
            groups[place].1.push(file);
        }

        let mut submissions: Vec<Submission> = groups
            .into_iter()
            .map(|(student, uploads)| Submission::from_uploads(student, uploads))
            .collect();
        for submission in submissions.iter_mut().skip(enrolled.len()).filter(|_| roster.is_some()) {
            submission.notes.push("This name is not on the roster, or is on it twice.".to_owned());
        }
        tell_namesakes_apart(&mut submissions);
        Ok(Self { site: roster.and_then(|roster| roster.site).or(site), submissions, strays })
    }
}

fn tell_namesakes_apart(submissions: &mut [Submission]) {
    submissions.sort_by_key(|submission| {
        (
            submission.student.name.to_lowercase(),
            submission.student.name.clone(),
            submission.student.id.clone(),
        )
    });
    for namesakes in submissions
        .chunk_by_mut(|one, other| one.student.name == other.student.name)
        .filter(|namesakes| namesakes.len() > 1)
    {
        for (number, Submission { student, .. }) in (1..).zip(namesakes) {
            student.name += &format!(
                " ({})",
                if student.id.is_empty() { number.to_string() } else { student.id.clone() }
            );
        }
    }
}
