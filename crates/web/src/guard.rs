//! What every request passes first. Any site that the user visits can aim requests at this
//! machine, or point a name of its own at it, so listening on loopback is not enough.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// A reviewed game on 20x20 takes a quarter of this.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;
/// For the routes that take a file. A year of tournament games in PGN takes a quarter of this.
pub const MAX_FILE_BYTES: usize = 16 << 20;
pub const FILE_ROUTES: [&str; 2] = ["/api/read", "/api/import"];

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    // A page from another release would not fit this server's routes.
    ("cache-control", "no-store"),
];

fn is_our_host(host: &str, port: u16) -> bool {
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && given_port == port.to_string()
}

/// Whether the request is addressed to us and, if a page sent it, by our page.
fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter().map(HeaderValue::to_str);
    let (Some(Ok(host)), None) = (hosts.next(), hosts.next()) else { return false };
    let page = format!("http://{host}");
    is_our_host(host, port) && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == *page)
}

/// A body of undeclared length is cut off at the same limit as it is read.
fn rejection(request: &Request, port: u16) -> Option<(StatusCode, String)> {
    let headers = request.headers();
    if !is_ours(headers, port) {
        let cause = format!("Outflank answers only its own page, at http://127.0.0.1:{port}/");
        return Some((StatusCode::FORBIDDEN, cause));
    }
    let most = if FILE_ROUTES.contains(&request.uri().path()) {
        MAX_FILE_BYTES
    } else {
        MAX_REQUEST_BYTES
    };
    let length: u64 = headers.get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()?;
    let cause = format!("the request is over the limit of {} MB", most >> 20);
    (length > most as u64).then_some((StatusCode::PAYLOAD_TOO_LARGE, cause))
}

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match rejection(&request, port) {
        Some(rejection) => rejection.into_response(),
        None => next.run(request).await,
    };
    let pair = |(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value));
    response.headers_mut().extend(HEADERS.map(pair));
    response
}
