//! A class list: a Canvas gradebook, a Moodle grading worksheet, or any CSV with names in it.

use std::fs::File;
use std::path::Path;

use outflank_mips::Source;

use super::names::Site;

#[derive(Clone, Debug, Default)]
pub struct Enrolled {
    pub name: String,
    pub id: String,
    pub email: String,
    pub sis_id: String,
    pub login: String,
    pub section: String,
    pub late: bool,
}

pub struct Roster {
    pub site: Option<Site>,
    pub students: Vec<Enrolled>,
}

const NAME: &[&str] = &["student", "fullname", "name", "studentname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];
const ID: &[&str] = &["identifier", "id", "studentid", "idnumber", "sid", "userid"];
/// A title may stand above the header.
const TITLE_ROWS: usize = 10;

fn letters(text: &str) -> String {
    text.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn rows(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader
        .into_records()
        .flatten()
        .map(|row| row.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>());
    rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).collect()
}

fn column(header: &[String], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| header.iter().position(|cell| letters(cell) == *name))
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, String> {
        Self::parse(&Source::decode("", File::open(path).map_err(|error| error.to_string())?)?.text)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let tables = [b',', b';', b'\t', b'|'].into_iter().filter_map(|delimiter| {
            let rows = rows(text, delimiter);
            let has_names = |&(_, row): &(usize, &Vec<String>)| {
                column(row, NAME).or(column(row, LAST_NAME)).is_some()
            };
            let (header, _) = rows
                .iter()
                .enumerate()
                .take(TITLE_ROWS)
                .filter(has_names)
                .min_by_key(|(_, row)| usize::MAX - row.len())?;
            Some(rows[header..].to_vec())
        });
        let table = tables
            .max_by_key(|table| table[0].len())
            .ok_or("no column is headed Student, Name, Full name or Last name")?;
        let header = &table[0];
        let student = |row: &Vec<String>| {
            let cell = |names: &[&str]| {
                column(header, names)
                    .and_then(|column| row.get(column))
                    .cloned()
                    .unwrap_or_default()
            };
            let joined = || {
                format!("{} {}", cell(&["firstname", "givenname"]), cell(LAST_NAME))
                    .trim()
                    .to_owned()
            };
            let status = cell(&["status"]).to_lowercase();
            Enrolled {
                name: Some(cell(NAME)).filter(|name| !name.is_empty()).unwrap_or_else(joined),
                id: cell(ID),
                email: cell(&["emailaddress", "email"]),
                sis_id: cell(&["sisuserid"]),
                login: cell(&["sisloginid", "username", "login"]),
                section: cell(&["section"]),
                late: status.split(' ').any(|word| word == "late"),
            }
        };
        let is_person = |student: &Enrolled| {
            !["", "pointspossible", "studenttest"].contains(&letters(&student.name).as_str())
                && !NAME.contains(&letters(&student.name).as_str())
        };
        let site = column(header, &["identifier"]).map(|_| Site::Moodle).or(column(
            header,
            &["sisuserid", "sisloginid"],
        )
        .map(|_| Site::Canvas));
        Ok(Self { site, students: table[1..].iter().map(student).filter(is_person).collect() })
    }

    /// By number if that is on the list, and otherwise by a name or login that only one student has.
    pub fn find(&self, name: &str, id: &str) -> Option<usize> {
        // Moodle writes `Participant 102`.
        let has_id =
            |student: &Enrolled| !id.is_empty() && student.id.rsplit(' ').next() == Some(id);
        let has_name = |student: &Enrolled| {
            let words: Vec<String> = student.name.split([' ', ',']).map(letters).collect();
            let mut spellings =
                (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat());
            let logins = [
                &student.login[..],
                &student.id,
                student.email.split('@').next().unwrap_or_default(),
            ];
            !letters(name).is_empty()
                && (spellings.any(|spelling| spelling == letters(name))
                    || logins.map(letters).contains(&letters(name)))
        };
        let namesakes: Vec<usize> =
            (0..self.students.len()).filter(|&index| has_name(&self.students[index])).collect();
        self.students.iter().position(has_id).or((namesakes.len() == 1).then(|| namesakes[0]))
    }
}
