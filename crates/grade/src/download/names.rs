//! What course sites say in the names that they give to files.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Canvas,
    Moodle,
}

/// The meaning of a name at the top of a download.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Label<'a> {
    pub site: Option<Site>,
    pub student: &'a str,
    pub id: &'a str,
    pub late: bool,
    /// Later uploads have larger numbers.
    pub upload: u64,
    /// The student's own name for the file. Empty for a folder of theirs.
    pub file: &'a str,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Ann Lee_102_assignsubmission_file_moves.s`, or a folder named so without the file.
fn moodle(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_')?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    Some(Label { site: Some(Site::Moodle), student, id, file, ..Label::default() })
}

/// `doejane_LATE_1001_501_moves.s`: the student, perhaps a late mark, their number, the upload's.
fn canvas(name: &str) -> Option<Label<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (owner, mut rest) = (&name[..at], name[at + 1..].splitn(3, '_'));
        let (id, upload) = (rest.next().filter(|id| is_number(id))?, rest.next()?);
        let (upload, file) = match rest.next() {
            Some(file) if is_number(upload) => (upload.parse().ok()?, file),
            None if matches!(upload, "text.html" | "link.html") => (0, upload),
            _ => return None,
        };
        let on_time = owner.strip_suffix("_LATE").or(owner.strip_suffix("_late"));
        Some(Label {
            site: Some(Site::Canvas),
            student: on_time.unwrap_or(owner),
            id,
            late: on_time.is_some(),
            upload,
            file,
        })
    })
}

pub fn label(name: &str, is_folder: bool) -> Label<'_> {
    moodle(name).or_else(|| canvas(name)).unwrap_or_else(|| {
        let stem = name.strip_suffix(".txt").filter(|rest| rest.contains('.')).unwrap_or(name);
        match stem.rsplit_once('.').filter(|_| !is_folder || name.to_lowercase().ends_with(".zip"))
        {
            Some((student, _)) => {
                Label { student: student.trim_end_matches(".tar"), file: name, ..Label::default() }
            }
            None => {
                Label { student: name, file: if is_folder { "" } else { name }, ..Label::default() }
            }
        }
    })
}

/// A name without the `-1` that Canvas adds to a file handed in again, or a browser's ` (1)`.
/// The number comes second.
pub fn without_copy_number(name: &str) -> (String, u64) {
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let numbered =
        stem.strip_suffix(')').map_or(stem.rsplit_once('-'), |stem| stem.rsplit_once('('));
    match numbered.filter(|(_, number)| is_number(number) && number.len() <= 2) {
        Some((stem, number)) => {
            (format!("{}{extension}", stem.trim_end()), number.parse().unwrap_or(0))
        }
        None => (name.to_owned(), 0),
    }
}
