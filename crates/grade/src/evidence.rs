//! What was seen of a program, rule by rule, and the verdict that follows from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A board to draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    pub title: String,
    pub size: usize,
    /// Row by row: `*`, `+`, `X` for a marked square, and `.` for an empty one.
    pub squares: String,
    /// The square that was played.
    pub played: Option<usize>,
}

impl Picture {
    pub fn new(title: &str, board: &[u8], played: Option<usize>) -> Self {
        let symbol = |&byte: &u8| match byte {
            0 => '.',
            b'*' | b'+' | b'X' => char::from(byte),
            _ => '?',
        };
        Self {
            title: title.to_owned(),
            size: board.len().isqrt(),
            squares: board.iter().map(symbol).collect(),
            played,
        }
    }
}

/// One case that shows a fault, or that could not be judged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Example {
    /// The kind of fault, in the same words for every student.
    pub fault: String,
    pub detail: String,
    pub pictures: Vec<Picture>,
    /// The end of the dialogue, a compiler's messages, or the state of the processor.
    pub log: String,
    /// The name and text of a program that repeats the fault.
    pub reproducer: Option<(String, String)>,
}

impl Example {
    pub fn new(detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..Self::default() }
    }

    pub fn with_pictures(self, pictures: impl IntoIterator<Item = Picture>) -> Self {
        Self { pictures: pictures.into_iter().collect(), ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// Of the points, from 0 to 1.
    pub share: f64,
    /// Whether a person must look, because the program could not be judged.
    pub look: bool,
    pub detail: String,
    pub examples: Vec<Example>,
}

impl Verdict {
    pub fn new(share: f64, detail: impl Into<String>) -> Self {
        Self { share, detail: detail.into(), ..Self::default() }
    }

    /// `fault` names the kind, for the class's summary.
    pub fn faulty(share: f64, fault: &str, example: Example) -> Self {
        let detail = example.detail.clone();
        Self {
            share,
            look: false,
            detail,
            examples: vec![Example { fault: fault.to_owned(), ..example }],
        }
    }

    /// The detail is that of the examples, or `otherwise` if there are none.
    pub fn with_examples(share: f64, otherwise: &str, examples: Vec<Example>) -> Self {
        let details: Vec<String> = examples
            .iter()
            .map(|example| format!("{}: {}", example.fault, example.detail))
            .collect();
        Self {
            share,
            look: false,
            detail: if details.is_empty() { otherwise.to_owned() } else { details.join("; ") },
            examples,
        }
    }

    pub fn doubtful(example: Example) -> Self {
        Self {
            share: 0.0,
            look: true,
            detail: format!("look at this one: {}", example.detail),
            examples: vec![example],
        }
    }
}

/// The trials for one kind of fault.
#[derive(Default)]
struct Trials {
    passed: u32,
    failed: u32,
    first_failure: Option<Example>,
}

#[derive(Default)]
pub struct Evidence {
    /// By rule, and then by kind of fault.
    trials: BTreeMap<&'static str, BTreeMap<&'static str, Trials>>,
    /// Verdicts that were not reached by trials.
    settled: BTreeMap<&'static str, Verdict>,
    /// The verdict on every rule that was never put to the test.
    obstacle: Option<Verdict>,
}

impl Evidence {
    /// Records one trial of a rule, for one kind of fault. Returns `passed`.
    pub fn check(
        &mut self,
        rule: &'static str,
        fault: &'static str,
        passed: bool,
        example: impl FnOnce() -> Example,
    ) -> bool {
        let trials = self.trials.entry(rule).or_default().entry(fault).or_default();
        trials.passed += u32::from(passed);
        trials.failed += u32::from(!passed);
        if !passed {
            trials
                .first_failure
                .get_or_insert_with(|| Example { fault: fault.to_owned(), ..example() });
        }
        passed
    }

    pub fn settle(&mut self, rule: &'static str, verdict: Verdict) {
        self.settled.entry(rule).or_insert(verdict);
    }

    /// Says why some rules may go untested. The first reason stands.
    pub fn obstruct(&mut self, verdict: Verdict) {
        self.obstacle.get_or_insert(verdict);
    }

    pub const fn is_obstructed(&self) -> bool {
        self.obstacle.is_some()
    }

    /// Each kind of fault weighs the same. One that was never seen earns its whole weight, and
    /// one that was seen earns half the share of its trials that passed.
    pub fn verdict(&self, rules: &[&str]) -> Verdict {
        let kinds: Vec<&Trials> = rules
            .iter()
            .filter_map(|rule| self.trials.get(rule))
            .flat_map(BTreeMap::values)
            .collect();
        let examples: Vec<Example> =
            kinds.iter().filter_map(|trials| trials.first_failure.clone()).collect();
        if let Some(settled) =
            rules.iter().find_map(|rule| self.settled.get(rule)).filter(|_| examples.is_empty())
        {
            return settled.clone();
        }
        if kinds.is_empty() {
            let unreached =
                || Verdict::doubtful(Example::new("no game got far enough to test this"));
            return self.obstacle.clone().unwrap_or_else(unreached);
        }
        let earned = |trials: &&Trials| match trials.failed {
            0 => 1.0,
            failed => 0.5 * f64::from(trials.passed) / f64::from(trials.passed + failed),
        };
        let praise =
            format!("passed all {} trials", kinds.iter().map(|trials| trials.passed).sum::<u32>());
        Verdict::with_examples(
            kinds.iter().map(earned).sum::<f64>() / kinds.len() as f64,
            &praise,
            examples,
        )
    }
}
