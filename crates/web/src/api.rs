//! The service's requests as HTTP routes.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{self, Body};
use axum::extract::{Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use outflank_service::requests::files::Upload;
use outflank_service::{Reply, Request};
use serde_json::{Value, json};

use crate::error::HttpError;
use crate::guard::{FILE_ROUTES, MAX_FILE_BYTES};
use crate::state::AppState;
use crate::{events, socket};

/// An upload holds a permit to read, so one that stalls must not last.
const UPLOAD_TIME: Duration = Duration::from_secs(20);

pub fn routes() -> Router<Arc<AppState>> {
    let [read, import] = FILE_ROUTES;
    Router::new()
        .route("/api/about", get(about))
        .route(read, post(|state, query, body| take_file(state, query, body, Request::Read)))
        .route(import, post(|state, query, body| take_file(state, query, body, Request::Import)))
        .route("/api/event", post(events::event))
        .route("/api/socket", get(socket::open))
        .route("/api/{name}", post(answer))
}

/// Any [`Request`]: the route is its name, and the body its contents.
async fn answer(
    State(state): State<Arc<AppState>>,
    Path(name): Path<String>,
    Json(body): Json<Value>,
) -> Result<Json<Reply>, HttpError> {
    let request = serde_json::from_value(Value::from_iter([(name, body)]))?;
    // The library may have to wait for another process.
    Ok(Json(tokio::task::spawn_blocking(move || state.service.answer(request)).await??))
}

/// The service's menus, and what only a server has.
async fn about(State(state): State<Arc<AppState>>) -> Result<Json<Value>, HttpError> {
    let mut about = json!(state.service.answer(Request::About)?);
    about["events"] = state.folders.iter().map(|folder| folder.name.as_str()).collect();
    about["maxFileBytes"] = MAX_FILE_BYTES.into();
    about["searches"] = state.scheduler.running().into();
    Ok(Json(about))
}

/// A file is the body, as it is, and the rest of the request is in the query.
async fn take_file(
    State(state): State<Arc<AppState>>,
    Query(mut upload): Query<Upload>,
    body: Body,
    request: fn(Upload) -> Request,
) -> Result<Json<Reply>, HttpError> {
    let permit = state.read_permit().await?;
    let bytes = tokio::time::timeout(UPLOAD_TIME, body::to_bytes(body, MAX_FILE_BYTES)).await??;
    upload.bytes = bytes.into();
    permit.run(move || state.service.answer(request(upload))).await
}
