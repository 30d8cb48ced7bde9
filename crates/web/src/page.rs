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
        "analysis.js" "api.js" "board.css" "board.js" "clocks.js" "document.js" "dom.js"
        "dossier.js" "drills.js" "editor.js" "errors.js" "event-tables.js" "exercise.js"
        "explorer.js" "export.js" "filters.js" "findings.js" "folding.js" "games.js" "graph.js" "icon.svg"
        "import.js" "index.html" "layout.css" "library.css" "library.js" "link.js" "main.js"
        "moves.js" "new-game.js" "panel.css" "play.js" "practice.js" "problems.js" "puzzles.js"
        "replay.js" "retry.js" "review.css" "review.js" "stage.css" "stage.js" "store.js"
        "studies.js" "theme.css" "tournaments.css" "tournaments.js" "transport.js" "values.js"
        "weaknesses.js" "wythoff-map.js" "wythoff.css" "wythoff.js"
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
