//! One student's marks.

use outflank_arena::Setup;
use outflank_mips::Source;
use serde::{Deserialize, Serialize};

use crate::download::{Submission, Unused};
use crate::evidence::{Example, Verdict};
use crate::parts::{Examined, Standing, Task, files, mips, native, verilog};
use crate::rubric::{Part, Rubric};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Criterion {
    pub name: String,
    pub points: f64,
    pub out_of: f64,
    pub detail: String,
    /// Whether a person must look at it. It has no points until then.
    pub look: bool,
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marks {
    pub student: String,
    pub id: String,
    pub late: bool,
    /// The sums over `criteria`.
    pub points: f64,
    pub out_of: f64,
    /// Whether points depend on a person's look.
    pub look: bool,
    pub criteria: Vec<Criterion>,
    pub extra_credit: Vec<Criterion>,
    pub notes: Vec<String>,
    pub used: Vec<String>,
    pub unused: Vec<Unused>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
}

/// To hundredths. Adding zero turns -0 into 0.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Criterion {
    fn new(name: String, out_of: f64, Verdict { share, look, detail, examples }: Verdict) -> Self {
        let out_of = rounded(out_of);
        // Rounding must not hide a fault.
        let points = if share < 1.0 {
            rounded(share * out_of).min(rounded(out_of - 0.01)).max(0.0)
        } else {
            out_of
        };
        Self { name, points, out_of, detail, look, examples }
    }
}

/// A submission's files under names that tell their language.
pub fn named_files(submission: &Submission, rubric: Option<&Rubric>) -> Vec<Source> {
    let languages =
        rubric.into_iter().flat_map(Rubric::parts).flat_map(|(_, section)| &section.languages);
    let known: Vec<&str> =
        languages.flat_map(|language| &language.extensions).map(String::as_str).collect();
    submission.files.iter().map(|file| files::with_telling_name(file, &known)).collect()
}

/// The parts for which a submission has some file.
pub fn parts_handed_in(files: &[Source], rubric: &Rubric) -> Vec<Part> {
    let handed_in = rubric.parts().filter(|(part, section)| {
        files.iter().any(|file| match part {
            Part::Native => native::language_of(file, &section.languages).is_some(),
            Part::Mips => files::is_assembly(file),
            Part::Verilog => files::is_verilog(file),
        })
    });
    handed_in.map(|(part, _)| part).collect()
}

fn title(part: Part, rubric: &Rubric) -> &str {
    let languages = rubric
        .parts()
        .find(|(known, _)| *known == part)
        .map_or(&[][..], |(_, section)| &section.languages);
    match (part, languages) {
        (Part::Native, [only]) => &only.name,
        (Part::Native, _) => "High-level",
        (Part::Mips, _) => "MIPS",
        (Part::Verilog, _) => "Verilog",
    }
}

/// Unless `requires_both`, a student who handed in one part of two is marked on that one alone.
pub fn mark(submission: &Submission, rubric: &Rubric, requires_both: bool, setup: &Setup) -> Marks {
    let files = named_files(submission, Some(rubric));
    let handed_in = parts_handed_in(&files, rubric);
    let counts = |part: &Part| requires_both || handed_in.is_empty() || handed_in.contains(part);
    let all = || rubric.parts().map(|(part, _)| part);
    let scale = all().map(|part| rubric.total(part)).sum::<f64>()
        / all().filter(counts).map(|part| rubric.total(part)).sum::<f64>();
    let (mut criteria, mut extra_credit, mut notes) =
        (Vec::new(), Vec::new(), submission.notes.clone());
    let (mut used, mut standing) = (Vec::new(), None);

    for (part, section) in rubric.parts() {
        let (title, weights) = (title(part, rubric), rubric.weights(part));
        if !counts(&part) {
            notes.push(format!(
                "There is no {title} program, so the marks of the other part are scaled up."
            ));
            continue;
        }
        let task = Task {
            assignment: rubric.assignment,
            section,
            weights: &weights,
            files: &files,
            setup,
        };
        let examined = match part {
            Part::Native => native::examine(&task),
            Part::Mips => mips::examine(&task),
            Part::Verilog => verilog::examine(&task),
        };
        let examined = examined.unwrap_or_else(|| missing(title, submission, handed_in.is_empty()));
        for weight in &weights {
            let name = if all().count() > 1 {
                format!("{title}: {}", weight.criterion)
            } else {
                weight.criterion.to_owned()
            };
            let verdict = examined.verdict(rubric.assignment, weight.criterion);
            let (list, scale) =
                if weight.is_extra { (&mut extra_credit, 1.0) } else { (&mut criteria, scale) };
            list.push(Criterion::new(name, weight.points * scale, verdict));
        }
        used.extend(examined.used);
        standing = standing.or(examined.standing);
    }
    let by_hand = || Verdict::doubtful(Example::new("this is marked by a person"));
    criteria.extend(rubric.manual.iter().map(|(name, &points)| {
        Criterion::new(name.clone(), points, Verdict { examples: Vec::new(), ..by_hand() })
    }));
    let sum =
        |criteria: &[Criterion], of: fn(&Criterion) -> f64| rounded(criteria.iter().map(of).sum());
    if submission.student.late && rubric.late_penalty > 0.0 {
        let penalty = Criterion::new(
            "late".to_owned(),
            0.0,
            Verdict::new(1.0, format!("{}% off for lateness", rubric.late_penalty)),
        );
        criteria.push(Criterion {
            points: rounded(
                -sum(&criteria, |criterion| criterion.points) * rubric.late_penalty / 100.0,
            ),
            ..penalty
        });
    }

    let marked =
        submission.files.iter().zip(&files).filter(|(_, named)| used.contains(&named.name));
    Marks {
        student: submission.student.name.clone(),
        id: submission.student.id.clone(),
        late: submission.student.late,
        points: sum(&criteria, |criterion| criterion.points),
        out_of: sum(&criteria, |criterion| criterion.out_of),
        look: criteria.iter().any(|criterion| criterion.look && criterion.out_of > 0.0),
        criteria,
        extra_credit,
        notes,
        used: marked.map(|(file, _)| file.name.clone()).collect(),
        unused: submission.not_among(&files, &used),
        standing,
    }
}

/// The program may yet be inside a file that could not be read.
fn missing(title: &str, submission: &Submission, has_no_program: bool) -> Examined {
    let names = submission
        .files
        .iter()
        .map(|file| &file.name)
        .chain(submission.unused.iter().map(|unused| &unused.file));
    let names: Vec<&str> = names.map(String::as_str).take(5).collect();
    let has_archive = submission.unused.iter().any(|unused| {
        [".zip", ".rar", ".7z", ".gz", ".tgz", ".tar"].iter().any(|end| unused.file.ends_with(end))
            && !unused.reason.starts_with("replaced")
    });
    let mut examined = Examined::default();
    examined.evidence.obstruct(match names.is_empty() {
        true => Verdict::faulty(0.0, "handed nothing in", Example::new("nothing was handed in")),
        false if has_no_program || has_archive => Verdict::doubtful(Example::new(format!(
            "no {title} program was found among {}",
            names.join(", ")
        ))),
        false => Verdict::faulty(
            0.0,
            "lacks this program",
            Example::new(format!("no {title} program was handed in")),
        ),
    });
    examined
}
