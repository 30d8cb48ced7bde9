//! A request that cannot be met, as an HTTP response.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use outflank_service::Error;

pub struct HttpError(pub Error);

impl<E: Into<Error>> From<E> for HttpError {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, self.0.to_string()).into_response()
    }
}
