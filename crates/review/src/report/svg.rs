//! The pictures of an HTML report. The graph's colours are in its style sheet.

use super::value;
use crate::{Diagram, Grade, Review, ReviewedMove};

const WIDTH: f64 = 720.0;
const HALF_HEIGHT: f64 = 90.0;

/// Black's lead after each move, with a dot on each mistake.
pub fn graph(review: &Review) -> String {
    let (scale, count) = (review.graph_scale(), review.moves.len());
    let step = WIDTH / count.max(1) as f64;
    let height = |one: &ReviewedMove| -(one.black_value() / scale).clamp(-1.0, 1.0) * HALF_HEIGHT;
    let (top, full) = (-HALF_HEIGHT, 2.0 * HALF_HEIGHT);
    let mut svg = format!(
        "<svg class=graph viewBox='-76 -104 812 220' role=img aria-label='The lead after each move'>\
         <rect class=plot y='{top}' width='{WIDTH}' height='{full}'/>"
    );
    if let Some(estimated) = review.moves.iter().rposition(|one| !one.exact).map(|last| last + 1)
        && estimated < count
    {
        let x = step * estimated as f64;
        svg += &format!(
            "<path class=solved d='M{x:.1} -102V{HALF_HEIGHT}'/><text x='{:.1}' y='-94'>exact</text>",
            x + 4.0
        );
    }
    let turning_point = review.turning_point().map(|one| one.number);
    let mut dots = String::new();
    for (index, one) in review.moves.iter().enumerate() {
        let (x, y) = (step * index as f64, height(one));
        let (number, side, played) = (one.number, one.side, one.played);
        let tip =
            format!("<title>{number}. {side} {played}: {}</title>", value(one.value, one.exact));
        let leader = if y < 0.0 { "black" } else { "white" };
        svg += &format!(
            "<rect class={leader} x='{x:.1}' y='{:.1}' width='{:.1}' height='{:.1}'>{tip}</rect>",
            y.min(0.0),
            0.9 * step,
            y.abs()
        );
        let middle = x + 0.45 * step;
        if one.grade() > Grade::Sound || turning_point == Some(number) {
            let (class, radius) =
                if turning_point == Some(number) { ("turn", 7) } else { ("mistake", 4) };
            dots += &format!(
                "<circle class={class} cx='{middle:.1}' cy='{y:.1}' r='{radius}'>{tip}</circle>"
            );
        }
        if number.is_multiple_of(10 * count.div_ceil(120)) {
            svg += &format!("<text class=middle x='{middle:.1}' y='106'>{number}</text>");
        }
    }
    for (y, label) in [
        (top + 10.0, format!("Black +{scale}")),
        (4.0, "0".to_owned()),
        (HALF_HEIGHT, format!("White +{scale}")),
    ] {
        svg += &format!("<text class=scale x='-6' y='{y}'>{label}</text>");
    }
    svg + &format!("<path class=axis d='M0 0H{WIDTH}'/>{dots}</svg>")
}

/// The position before a move, with a cross where it went and a ring on the best square.
pub fn diagram(one: &ReviewedMove) -> String {
    let ReviewedMove { side, played, best, .. } = *one;
    let label = format!("{side} to move: {played} was played, {best} is best");
    Diagram::of(&one.position).cross(played).ring(best).to_svg(&label)
}
