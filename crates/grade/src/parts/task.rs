//! What the examination of any part takes, and what it gives.

use std::path::Path;
use std::{fs, io};

use outflank_arena::Setup;
use outflank_arena::supervisor::{Child, Program, TempFolder};
use outflank_mips::Source;
use serde::{Deserialize, Serialize};

use crate::evidence::{Evidence, Verdict};
use crate::play::dialogue::Runner;
use crate::rubric::{Assignment, Section, Weight};
use crate::{othello, wythoff};

const TOOL_TIME: std::time::Duration = std::time::Duration::from_secs(600);
const MESSAGE_BYTES: usize = 3000;

pub struct Task<'a> {
    pub assignment: Assignment,
    pub section: &'a Section,
    pub weights: &'a [Weight],
    /// All the text files of the submission.
    pub files: &'a [Source],
    pub setup: &'a Setup,
}

/// A design's line in the standings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    /// A win is one point and a draw a half, against each opponent in the rubric's order.
    pub scores: Vec<f64>,
    pub games: usize,
    pub forfeits: usize,
    pub clbs: Option<usize>,
    /// An estimate, in nanoseconds.
    pub critical_path: Option<f64>,
    pub cycles_a_move: Option<u64>,
}

#[derive(Default)]
pub struct Examined {
    pub evidence: Evidence,
    /// The names of the files that made up the program.
    pub used: Vec<String>,
    pub standing: Option<Standing>,
}

impl Examined {
    pub fn verdict(&self, assignment: Assignment, criterion: &str) -> Verdict {
        match (assignment, criterion) {
            (Assignment::Wythoff, "validation") => self.evidence.verdict(&["positive", "limits"]),
            (_, "positive_count") => self.evidence.verdict(&["positive"]),
            _ => self.evidence.verdict(&[criterion]),
        }
    }
}

/// Why a tool gave no result.
pub enum Trouble {
    /// It cannot be run here, which is not the student's fault.
    Missing(String),
    /// With its messages.
    Failed(String),
}

impl Trouble {
    pub fn needs_unix() -> Self {
        Self::Missing("on Windows only MIPS is graded: install WSL for the rest".to_owned())
    }
}

impl Task<'_> {
    pub fn wants(&self, criterion: &str) -> bool {
        self.weights.iter().any(|weight| weight.criterion == criterion)
    }

    /// Examines one candidate after another until one has full marks, and keeps the best. So a
    /// draft that was handed in beside the program does no harm.
    pub fn best_of(&self, candidates: impl Iterator<Item = Examined>) -> Option<Examined> {
        let mut best: Option<(f64, Examined)> = None;
        for examined in candidates.take(3) {
            let lost = |weight: &Weight| {
                weight.points * (1.0 - examined.verdict(self.assignment, weight.criterion).share)
            };
            let lost: f64 = self.weights.iter().filter(|weight| !weight.is_extra).map(lost).sum();
            if best.as_ref().is_none_or(|(least, _)| lost < *least) {
                best = Some((lost, examined));
            }
            if lost == 0.0 {
                break;
            }
        }
        best.map(|(_, examined)| examined)
    }

    pub fn play(&self, runner: &dyn Runner, source: &str, is_mips: bool, evidence: &mut Evidence) {
        match self.assignment {
            Assignment::Wythoff => wythoff::examine(runner, is_mips, evidence),
            _ => othello::examine(
                runner,
                if self.wants("greedy") || self.wants("minimax") { source } else { "" },
                evidence,
            ),
        }
    }

    /// A temporary folder with the submission's files in it.
    pub fn unpack(&self) -> io::Result<TempFolder> {
        let folder = TempFolder::new(self.setup)?;
        for file in self.files {
            let path = folder.path().join(&file.name);
            // A name that this system cannot store only costs the file, should the program need it.
            let _ = fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| fs::write(path, &file.text));
        }
        Ok(folder)
    }

    /// Runs a compiler or the like in `folder`, under the supervisor.
    pub fn run_tool(&self, words: &[String], folder: &Path) -> Result<(), Trouble> {
        if !cfg!(unix) {
            return Err(Trouble::needs_unix());
        }
        let missing = |cause: &dyn ToString| Trouble::Missing(cause.to_string());
        let tool = Program {
            words: words.iter().map(Into::into).collect(),
            folder: folder.to_owned(),
            max_processes: 64,
        };
        let mut tool = tool.located(folder).map_err(Trouble::Missing)?;
        // All that it prints goes to the log, and it gets no input.
        tool.words
            .splice(..0, ["/bin/sh", "-c", r#"exec "$@" >&2 </dev/null"#, "sh"].map(Into::into));
        let (log, mut setup) =
            (TempFolder::new(self.setup).map_err(|error| missing(&error))?, self.setup.clone());
        setup.log = Some(log.path().join("log"));
        let mut child = Child::start(&tool, &setup).map_err(|forfeit| missing(&forfeit))?;
        child.expect_within(
            if words[0] == "yosys" { TOOL_TIME } else { TOOL_TIME / 10 },
            Default::default(),
            "to build",
        );
        if child.succeeds().map_err(|forfeit| Trouble::Failed(forfeit.reason))? {
            return Ok(());
        }
        let mut messages = fs::read(log.path().join("log")).unwrap_or_default();
        messages.truncate(MESSAGE_BYTES);
        Err(Trouble::Failed(String::from_utf8_lossy(&messages).trim().to_owned()))
    }
}
