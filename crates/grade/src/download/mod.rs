//! From a course site's download to one submission for each student.

mod class;
mod files;
mod names;
mod roster;

pub use self::class::{Class, Submission, Unused};
pub use self::names::Site;
pub use self::roster::Roster;
