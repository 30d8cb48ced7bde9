//! A request that cannot be met.

use std::error::Error;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// The cause, in words that the page shows as they are.
#[derive(Debug)]
pub struct Refusal(pub String);

impl Refusal {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

impl<E: Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, self.0).into_response()
    }
}
