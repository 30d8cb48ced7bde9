//! Boards as SVG pictures that need no style sheet.

use outflank_board::{Color, Game, Position, Size, Square};

/// The side of a square, and the frame that holds the coordinates.
const SQUARE: usize = 40;
const FRAME: usize = 24;

/// A picture of a board, to which marks can be added.
#[derive(Clone, Debug)]
pub struct Diagram {
    size: Size,
    /// What is drawn on the squares.
    shapes: String,
}

fn centre(square: Square) -> (usize, usize) {
    (SQUARE * square.column() + SQUARE / 2, SQUARE * square.row() + SQUARE / 2)
}

const fn paint(color: Color) -> &'static str {
    match color {
        Color::Black => "#111",
        Color::White => "#fff",
    }
}

impl Diagram {
    /// The discs of a position.
    pub fn of(position: &Position) -> Self {
        let mut diagram = Self { size: position.size(), shapes: String::new() };
        for color in [Color::Black, Color::White] {
            position.discs(color).for_each(|square| diagram.disc(square, color));
        }
        diagram
    }

    /// A game as in a tournament transcript: the start, and each move as a disc of the colour that
    /// made it, with its number. Nothing is flipped, and passes are not counted.
    pub fn numbered(game: &Game) -> Self {
        let mut diagram = Self::of(game.start());
        let moves =
            game.history().filter_map(|(before, played)| Some((before.turn(), played.square()?)));
        for (number, (side, square)) in (1..).zip(moves) {
            let ((x, y), ink) = (centre(square), paint(side.opponent()));
            let height = if number < 100 { 18 } else { 15 };
            diagram.disc(square, side);
            diagram.shapes += &format!(
                "<text x=\"{x}\" y=\"{}\" font-size=\"{height}\" fill=\"{ink}\">{number}</text>",
                y + height / 3
            );
        }
        diagram
    }

    fn disc(&mut self, square: Square, color: Color) {
        let (x, y) = centre(square);
        self.shapes +=
            &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"17\" fill=\"{}\"/>", paint(color));
    }

    /// Adds a cross, as for a bad move.
    #[must_use]
    pub fn cross(mut self, square: Square) -> Self {
        let (x, y) = centre(square);
        self.shapes += &format!(
            "<path d=\"M{x} {y}m-10 -10l20 20m0 -20l-20 20\" stroke=\"#ffb454\" stroke-width=\"5\"/>"
        );
        self
    }

    /// Adds a ring, as for a good move.
    #[must_use]
    pub fn ring(mut self, square: Square) -> Self {
        let (x, y) = centre(square);
        self.shapes += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"12\" fill=\"none\" stroke=\"#aef1ff\" stroke-width=\"5\"/>"
        );
        self
    }

    /// The picture. `label` describes it to a screen reader.
    pub fn to_svg(&self, label: &str) -> String {
        let (side, label) = (self.size.side(), html_escape::encode_double_quoted_attribute(label));
        let (edge, whole) = (SQUARE * side, SQUARE * side + 2 * FRAME);
        let grid: String =
            (0..=side).map(|n| format!("M{0} 0V{edge}M0 {0}H{edge}", SQUARE * n)).collect();
        // The star points are two squares in from each corner.
        let stars = [2, side - 2].map(|n| SQUARE * n);
        let stars: String =
            stars.iter().flat_map(|x| stars.map(|y| format!("M{x} {y}h0"))).collect();
        let coordinate = |(index, letter)| {
            let along = SQUARE * index + SQUARE / 2;
            format!(
                "<text x=\"{along}\" y=\"-7\">{letter}</text><text x=\"-12\" y=\"{}\">{}</text>",
                along + 5,
                index + 1
            )
        };
        let coordinates: String = (0..side).zip('a'..).map(coordinate).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole}\" height=\"{whole}\" viewBox=\"-{FRAME} -{FRAME} {whole} {whole}\" \
             role=\"img\" aria-label=\"{label}\" font-family=\"Noto Sans, sans-serif\" font-weight=\"bold\" text-anchor=\"middle\">\n\
             <rect x=\"-{FRAME}\" y=\"-{FRAME}\" width=\"{whole}\" height=\"{whole}\" rx=\"6\" fill=\"#1b4a35\"/>\
             <rect width=\"{edge}\" height=\"{edge}\" fill=\"#2f7d55\"/>\n\
             <path d=\"{grid}\" stroke=\"#164a30\" stroke-width=\"1.5\"/>\
             <path d=\"{stars}\" stroke=\"#164a30\" stroke-width=\"7\" stroke-linecap=\"round\"/>\n\
             <g font-size=\"13\" fill=\"#d5e8de\">{coordinates}</g>\n{}\n</svg>\n",
            self.shapes
        )
    }
}
