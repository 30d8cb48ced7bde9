//! The board, drawn as large as the window allows.

use outflank_board::{Color as Side, Size, Square};
use outflank_engine::Assessment;
use outflank_service::{Step, words};
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Position, Rect};
use ratatui::style::{Color, Style};

use super::theme;

/// The columns and rows of one square, largest first.
const SQUARES: [(u16, u16); 6] = [(11, 5), (9, 4), (7, 3), (5, 2), (3, 1), (2, 1)];
/// Room for the row numbers.
const GUTTER: u16 = 3;
/// Filled from the bottom, by eighths.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Where the squares are on the screen.
#[derive(Clone, Copy)]
pub struct Grid {
    size: Size,
    square: (u16, u16),
    /// With the row numbers and the column letters.
    pub area: Rect,
}

pub struct Scene<'a> {
    pub step: &'a Step,
    pub shows_legal_moves: bool,
    pub cursor: Option<Square>,
    /// Best first.
    pub hints: &'a [Assessment],
    /// How far the last move's flips have turned, from 0 to 1.
    pub turned: f32,
}

fn extent(size: Size, (columns, rows): (u16, u16)) -> layout::Size {
    let side = size.side() as u16;
    layout::Size::new(GUTTER + side * columns, 1 + side * rows)
}

impl Grid {
    pub fn least_room(size: Size) -> layout::Size {
        extent(size, SQUARES[SQUARES.len() - 1])
    }

    /// The largest that fits in `room`, at the top left of the screen.
    pub fn fitting(size: Size, room: layout::Size) -> Option<Self> {
        let squares = SQUARES.into_iter().filter(|&(_, rows)| !*theme::IS_PLAIN || rows % 2 == 1);
        let mut grids =
            squares.map(|square| Self { size, square, area: extent(size, square).into() });
        grids.find(|grid| grid.area.width <= room.width && grid.area.height <= room.height)
    }

    fn area_of(&self, square: Square) -> Rect {
        let (columns, rows) = self.square;
        let x = self.area.x + GUTTER + square.column() as u16 * columns;
        Rect::new(x, self.area.y + 1 + square.row() as u16 * rows, columns, rows)
    }

    pub fn square_at(&self, place: Position) -> Option<Square> {
        self.size.squares().find(|&square| self.area_of(square).contains(place))
    }

    pub fn draw(&self, scene: &Scene, buffer: &mut Buffer) {
        let legal = scene.step.position.legal_moves();
        for square in self.size.squares() {
            let area = self.area_of(square);
            let middle = centre(area);
            let label = |is_pointed_at| match is_pointed_at {
                true => theme::accent(),
                false => Style::new().dim(),
            };
            if square.row() == 0 {
                let style = label(scene.cursor.is_some_and(|at| at.column() == square.column()));
                buffer.set_string(middle.x, self.area.y, &square.to_string()[..1], style);
            }
            if square.column() == 0 {
                let style = label(scene.cursor.is_some_and(|at| at.row() == square.row()));
                buffer.set_string(self.area.x, middle.y, format!("{:>2}", square.row() + 1), style);
            }
            let is_legal = scene.shows_legal_moves && legal.contains(square);
            match *theme::IS_PLAIN {
                true => draw_letter(scene, square, is_legal, area, buffer),
                false => draw_felt(scene, square, is_legal, area, buffer),
            }
            if let Some(hint) = scene.hints.iter().find(|hint| hint.played == square.into()) {
                draw_hint(hint, hint.value == scene.hints[0].value, area, buffer);
            }
        }
    }
}

fn centre(area: Rect) -> Position {
    Position::new(area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2)
}

fn draw_letter(scene: &Scene, square: Square, is_legal: bool, area: Rect, buffer: &mut Buffer) {
    let vacant = if is_legal { '*' } else { '.' };
    let middle = centre(area);
    buffer[middle].set_char(scene.step.position.disc(square).map_or(vacant, Side::letter));
    if scene.step.square() == Some(square) {
        buffer[(middle.x + 1, middle.y)].set_char('<');
    }
    if scene.cursor == Some(square) {
        buffer.set_style(area, Style::new().reversed());
    }
}

fn draw_felt(scene: &Scene, square: Square, is_legal: bool, area: Rect, buffer: &mut Buffer) {
    let ground = match Some(square) {
        at if at == scene.cursor => theme::CURSOR,
        at if at == scene.step.square() => theme::LAST_MOVE,
        _ => theme::SURFACE[(square.row() + square.column()) % 2],
    };
    buffer.set_style(area, Style::new().bg(ground));
    let (columns, rows) = (f32::from(area.width), f32::from(area.height));
    let Some(mut side) = scene.step.position.disc(square) else {
        if is_legal && scene.hints.is_empty() {
            match area.height % 2 {
                0 => draw_ellipse(area, (0.5, 0.25), theme::LEGAL, buffer),
                _ => drop(buffer[centre(area)].set_char('+').set_fg(theme::VALUE)),
            }
        }
        return;
    };
    let mut height = 0.44 * rows;
    if scene.step.flips.contains(&square) {
        height *= (2.0 * scene.turned - 1.0).abs();
        side = if scene.turned < 0.5 { side.opponent() } else { side };
    }
    match area.height {
        1 => drop(buffer[centre(area)].set_char('●').set_fg(theme::disc(side))),
        _ => draw_ellipse(area, (columns / 2.0 - 0.45, height), theme::disc(side), buffer),
    }
}

/// In the middle of `area`, with radii in columns and rows. The outermost columns are filled by
/// halves, which leaves a gap between neighbours.
fn draw_ellipse(area: Rect, radii: (f32, f32), ink: Color, buffer: &mut Buffer) {
    for place in area.positions() {
        let x = f32::from(place.x - area.x) - f32::from(area.width - 1) / 2.0;
        let y = f32::from(place.y - area.y) - f32::from(area.height - 1) / 2.0;
        let is_edge = place.x == area.left() || place.x + 1 == area.right();
        let across = (x.abs() - if is_edge { 0.25 } else { 0.0 }) / radii.0;
        let reach = radii.1 * (1.0 - across * across).max(0.0).sqrt();
        let filled = if y == 0.0 { (2.0 * reach).round() } else { reach - y.abs() + 0.5 };
        let eighths = (8.0 * filled.clamp(0.0, 1.0)).round() as usize;
        let ground = buffer[place].bg;
        let cell = buffer[place].set_fg(ink);
        let [upper, lower, whole] =
            if x < 0.0 { ['▗', '▝', '▐'] } else { ['▖', '▘', '▌'] };
        match eighths {
            0 => cell,
            1..=2 if is_edge => cell,
            3..=6 if is_edge => cell.set_char(if y < 0.0 { upper } else { lower }),
            _ if is_edge => cell.set_char(whole),
            8 => cell.set_char(EIGHTHS[8]).set_bg(ink),
            _ if y < 0.0 => cell.set_char(EIGHTHS[eighths]),
            // No character is filled from the top, so the ground is drawn over the ink.
            _ => cell.set_char(EIGHTHS[8 - eighths]).set_fg(ground).set_bg(ink),
        };
    }
}

/// As much of the value as the square has room for.
fn draw_hint(hint: &Assessment, is_best: bool, area: Rect, buffer: &mut Buffer) {
    let whole = words::score(hint.value, true);
    let sign = if hint.value < 0.0 { "-" } else { "+" };
    let forms = [&words::score(hint.value, hint.exact), &whole, whole.trim_start_matches('+')];
    let width = usize::from(area.width);
    let text =
        forms.into_iter().find(|form| form.len() <= width.min(3).max(width - 1)).unwrap_or(sign);
    let style = if is_best { theme::ink(theme::BEST).bold() } else { theme::ink(theme::VALUE) };
    buffer.set_string(area.x, centre(area).y, format!("{text:^width$}"), style);
}
