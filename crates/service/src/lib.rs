//! What a board can ask for, as typed requests and replies, with no transport.
//!
//! A [`Service`] answers a [`Request`] at once, and runs a [`Search`] for as long as it takes. It
//! keeps nothing outside its library, opens no file and starts no process. All its types work with serde, so a face such
//! as the web server has only to carry them, and to decide on which thread a search runs.
//!
//! ```
//! use outflank_service::{Request, Service};
//!
//! let request: Request = serde_json::from_str(r#"{"line": {"start": "8", "moves": ["f5"]}}"#)?;
//! let reply = serde_json::to_value(Service::default().answer(request).unwrap())?;
//! assert_eq!(reply["steps"][1]["legal"], serde_json::json!(["f4", "d6", "f6"]));
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! The terminal board calls the games underneath directly: [`Timeline`] and [`wythoff_game`].
//!
//! **Internal to Outflank:** anything here may change in any release.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod error;
mod request;
pub mod requests;
#[cfg(feature = "library")]
mod service;
mod stops;
mod timeline;
pub mod words;
pub mod wythoff_game;

pub use error::Error;
pub use request::{About, Reply, Request};
#[cfg(feature = "library")]
pub use requests::search::{Progress, Resources, Search, SearchReply};
#[cfg(feature = "library")]
pub use service::Service;
pub use timeline::{Step, Timeline};
