//! The files of the page, which are part of the binary. No request reaches the disk.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($name:literal)*) => {
        [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*]
    };
}

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = files! {
        "index.html" "icon.svg" "theme.css" "layout.css" "board.css"
        "panel.css" "review.css" "tournaments.css" "wythoff.css"
        "main.js" "api.js" "dom.js" "store.js" "tree.js"
        "board.js" "moves.js" "stage.js" "values.js" "editor.js" "files.js" "graph.js" "retry.js"
        "play.js" "analysis.js" "review.js" "tournaments.js" "wythoff.js"
    };
    files.into_iter().fold(Router::new(), |router, (path, contents)| {
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let path = path.trim_end_matches("index.html");
        router.route(path, get(async move || ([(CONTENT_TYPE, kind)], contents)))
    })
}
