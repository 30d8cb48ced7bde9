//! Reviews of Othello games: where they were won and lost.
//!
//! This crate is internal to Outflank: its interface may change in any release.
//!
//! ```
//! use outflank_board::{Color, Size};
//! use outflank_engine::Monitor;
//! use outflank_records::Record;
//! use outflank_review::{Options, Reviewer};
//!
//! let record = Record::parse("a2a3c4a1", Size::MIN)?;
//! let mut reviewer = Reviewer::new(Options::default())?;
//! let review = reviewer.review(&record, &Monitor::new(), |_done, _all| {}).unwrap();
//! // With perfect play, Black loses 4x4 Othello by ten.
//! assert_eq!((review.moves[0].value, review.moves[0].exact), (-10.0, true));
//! assert_eq!(review.totals(Color::White).moves, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagram;
pub mod names;
mod openings;
mod options;
mod report;
mod review;
mod reviewer;
mod search;
mod tasks;
mod totals;

pub use diagram::Diagram;
pub use openings::{opening_name, opening_named, opening_names};
pub use options::Options;
pub use report::html::HtmlReport;
pub use review::{Grade, Review, ReviewedMove};
pub use reviewer::Reviewer;
pub use totals::{PlayerTotals, Players, Totals};
