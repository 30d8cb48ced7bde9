//! The losing positions, as an SVG.

use outflank_wythoff::{Heaps, Solver};

/// Beyond this, a position is smaller than a pixel.
pub const MAX_HEAP: u64 = 500;
const PLOT: f64 = 600.0;
const MARGIN: f64 = 60.0;

/// Heap a runs to the right and heap b upward, from 0 to `largest`.
pub fn svg(solver: &Solver, largest: Heaps) -> String {
    let longer = largest.a.max(largest.b);
    let cell = PLOT / (longer + 1) as f64;
    let (width, height) = (cell * (largest.a + 1) as f64, cell * (largest.b + 1) as f64);
    let x = |a: u64| MARGIN + cell * (a as f64 + 0.5);
    let y = |b: u64| MARGIN + height - cell * (b as f64 + 0.5);
    let text =
        |x: f64, y: f64, words: &str| format!(r#"<text x="{x:.1}" y="{y:.1}">{words}</text>"#);

    let (page_width, page_height) = (PLOT + 2.0 * MARGIN, height + 2.0 * MARGIN);
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {page_width} {page_height:.0}" font-family="sans-serif" font-size="14" text-anchor="middle">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(
            r##"<rect x="{MARGIN}" y="{MARGIN}" width="{width:.1}" height="{height:.1}" fill="#f3f1ec" stroke="#999"/>"##
        ),
        text(
            page_width / 2.0,
            MARGIN / 2.0,
            "Wythoff's game: the player to move loses at each dot",
        ),
        text(MARGIN + width / 2.0, page_height - 15.0, "heap a"),
        text(MARGIN / 2.0, MARGIN - 8.0, "heap b"),
    ];
    let step = [1, 5, 10, 50].into_iter().find(|step| longer <= 12 * step).unwrap_or(100) as usize;
    parts.extend(
        (0..=largest.a).step_by(step).map(|a| text(x(a), MARGIN + height + 20.0, &a.to_string())),
    );
    parts.extend(
        (0..=largest.b).step_by(step).map(|b| text(MARGIN - 20.0, y(b) + 5.0, &b.to_string())),
    );
    let positions = (0..=largest.a).flat_map(|a| (0..=largest.b).map(move |b| Heaps { a, b }));
    parts.extend(positions.filter(|&heaps| solver.winning_moves(heaps).is_empty()).map(|Heaps { a, b }| {
        let radius = (0.4 * cell).max(1.0);
        format!(r##"<circle cx="{:.1}" cy="{:.1}" r="{radius:.1}" fill="#17604a"><title>{a}, {b}</title></circle>"##, x(a), y(b))
    }));
    parts.join("\n") + "\n</svg>\n"
}
