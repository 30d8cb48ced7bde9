//! Which criteria count, and for how much.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use outflank_arena::Seat;
use outflank_mips::Source;
use serde::Deserialize;

const FORMAT: u32 = 1;
const MAX_POINTS: f64 = 1e6;
const BUILT_IN: [(&str, &str); 4] = [
    ("wythoff", include_str!("rubrics/wythoff.toml")),
    ("othello", include_str!("rubrics/othello.toml")),
    ("moves", include_str!("rubrics/moves.toml")),
    ("fpga", include_str!("rubrics/fpga.toml")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Assignment {
    Wythoff,
    Othello,
    Moves,
    Fpga,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Native,
    Mips,
    Verilog,
}

impl Part {
    pub const fn key(self) -> &'static str {
        ["native", "mips", "verilog"][self as usize]
    }

    /// All that can be judged, in the order of the reports.
    fn criteria(self, assignment: Assignment) -> Vec<&'static str> {
        let game = match assignment {
            Assignment::Wythoff => {
                "heaps moves positive_count validation not_a_number computer ending winner"
            }
            _ => {
                "size start not_a_number marks validation flips turns passes ending totals winner greedy minimax"
            }
        };
        let lists = match (assignment, self) {
            (Assignment::Moves, Self::Mips) => {
                ["check_move flip_pieces memory", "convention comments line_comments"]
            }
            (Assignment::Fpga, Self::Verilog) => ["legal_play strength", "size speed"],
            (Assignment::Wythoff | Assignment::Othello, Self::Native) => {
                [game, "makefile library_calls comments"]
            }
            (Assignment::Wythoff, Self::Mips) => {
                [game, "convention comments line_comments subroutines"]
            }
            (Assignment::Othello, Self::Mips) => {
                [game, "convention comments line_comments subroutines own_routines"]
            }
            _ => return Vec::new(),
        };
        lists.iter().flat_map(|list| list.split(' ')).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BothParts {
    Required,
    Optional,
    #[default]
    LikeTheClass,
}

type Points = BTreeMap<String, f64>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub build: Option<String>,
    pub run: String,
}

/// The table of one part. Each part uses only some of the settings.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Section {
    points: Points,
    extra_credit: Points,
    pub languages: Vec<Language>,
    pub allowed_calls: Vec<String>,
    pub opponents: Vec<String>,
    pub games: u8,
    pub full_score: f64,
    pub most_clbs: usize,
    pub longest_path: f64,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            points: Points::new(),
            extra_credit: Points::new(),
            languages: Vec::new(),
            allowed_calls: Vec::new(),
            opponents: vec!["greedy".to_owned()],
            games: 4,
            full_score: 0.5,
            most_clbs: 200,
            longest_path: 200.0,
        }
    }
}

/// One line of a rubric.
#[derive(Clone, Copy)]
pub struct Weight {
    pub criterion: &'static str,
    pub points: f64,
    pub is_extra: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Rubric {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub assignment: Assignment,
    pub title: String,
    #[serde(default)]
    pub late_penalty: f64,
    #[serde(default)]
    pub both_parts: BothParts,
    #[serde(default)]
    pub manual: Points,
    native: Option<Section>,
    mips: Option<Section>,
    verilog: Option<Section>,
    #[serde(skip)]
    pub text: String,
}

impl Rubric {
    /// By the name of a built-in rubric, or the path of a file.
    pub fn find(name: &str) -> Result<Self, String> {
        if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            return Self::parse(text);
        }
        let file = File::open(Path::new(name)).map_err(|error| {
            format!("not wythoff, othello, moves or fpga, nor a rubric file: {error}")
        })?;
        Self::parse(&Source::decode(name, file)?.text)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        if let Some(Versioned { format }) =
            toml::from_str(text).ok().filter(|file: &Versioned| file.format != FORMAT)
        {
            return Err(format!("format is {format}, but this Outflank reads format {FORMAT}"));
        }
        let rubric: Self = toml::from_str(text).map_err(|error: toml::de::Error| {
            let before =
                &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
            format!("line {}: {}", before.split(|&byte| byte == b'\n').count(), error.message())
        })?;
        rubric.validate()?;
        Ok(Self { text: text.to_owned(), ..rubric })
    }

    fn validate(&self) -> Result<(), String> {
        let ensure = |holds: bool, message: String| if holds { Ok(()) } else { Err(message) };
        let in_range = |name: &str, value: f64, most: f64| {
            ensure(
                (0.0..=most).contains(&value),
                format!("{name} is {value}: use a number from 0 to {most}"),
            )
        };
        in_range("late-penalty", self.late_penalty, 100.0)?;
        self.manual.iter().try_for_each(|(name, &points)| in_range(name, points, MAX_POINTS))?;
        for (part, section) in self.parts() {
            let (key, known) = (part.key(), part.criteria(self.assignment));
            ensure(!known.is_empty(), format!("this assignment has no [{key}] part"))?;
            for (name, &points) in section.points.iter().chain(&section.extra_credit) {
                ensure(
                    known.contains(&name.as_str()),
                    format!("[{key}] has no criterion {name:?}: use {}", known.join(", ")),
                )?;
                in_range(name, points, MAX_POINTS)?;
            }
            ensure(
                self.total(part) >= 0.01,
                format!("[{key}.points] gives no points: remove the part, or give it some"),
            )?;
            ensure(
                part != Part::Native || !section.languages.is_empty(),
                "[native] has no [[native.languages]]".to_owned(),
            )?;
            for command in section
                .languages
                .iter()
                .flat_map(|language| language.build.iter().chain([&language.run]))
            {
                ensure(
                    shlex::split(command).is_some_and(|words| !words.is_empty()),
                    format!("the command {command:?} is empty, or has an open quote"),
                )?;
            }
            for opponent in &section.opponents {
                let seat = opponent.parse::<Seat>().map_err(|error| error.to_string())?;
                ensure(
                    !seat.is_human() && !seat.is_hardware(),
                    format!("{opponent} cannot play White against a design"),
                )?;
            }
            ensure(
                section.games > 0 && !section.opponents.is_empty(),
                "a design needs at least one opponent and one game".to_owned(),
            )?;
            in_range("full-score", section.full_score, 1.0)?;
            in_range("longest-path", section.longest_path, MAX_POINTS)?;
        }
        ensure(
            self.parts().next().is_some(),
            "it has no [native.points], [mips.points] or [verilog.points]".to_owned(),
        )
    }

    pub fn parts(&self) -> impl Iterator<Item = (Part, &Section)> {
        let parts = [
            (Part::Native, &self.native),
            (Part::Mips, &self.mips),
            (Part::Verilog, &self.verilog),
        ];
        parts.into_iter().filter_map(|(part, section)| Some((part, section.as_ref()?)))
    }

    pub fn weights(&self, part: Part) -> Vec<Weight> {
        let Some((_, section)) = self.parts().find(|(known, _)| *known == part) else {
            return Vec::new();
        };
        let weight = |criterion: &'static str| {
            let extra = || {
                section.extra_credit.get(criterion).map(|&points| Weight {
                    criterion,
                    points,
                    is_extra: true,
                })
            };
            section
                .points
                .get(criterion)
                .map(|&points| Weight { criterion, points, is_extra: false })
                .or_else(extra)
        };
        part.criteria(self.assignment).into_iter().filter_map(weight).collect()
    }

    /// Without extra credit.
    pub fn total(&self, part: Part) -> f64 {
        self.weights(part)
            .iter()
            .filter(|weight| !weight.is_extra)
            .map(|weight| weight.points)
            .sum()
    }
}
