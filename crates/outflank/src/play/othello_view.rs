//! The screen of a game of Othello: the board, and beside it the players, hints and moves.

use std::cmp::Ordering;
use std::time::Duration;

use outflank_board::{Color, Square};
use outflank_engine::Analysis;
use outflank_service::{Timeline, words};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{Grid, Scene};
use super::othello::Othello;
use super::prompt::Prompt;
use super::screen::centered_area;
use super::theme;
use crate::console;

const FLIP_TIME: Duration = Duration::from_millis(280);
/// The side panel's least and greatest width, with the gap before it, and its least height.
const PANEL_WIDTHS: [u16; 2] = [27, 33];
const PANEL_HEIGHT: u16 = 13;
const GAP: u16 = 2;
/// The message, and the prompt.
const FOOTER: u16 = 1 + Prompt::HEIGHT;
const BEST_MOVES: usize = 3;
const ADVICE: &str = "Type a square, click it, or use Tab or the arrows";

/// What was drawn where, for the mouse.
#[derive(Default)]
pub struct Targets {
    grid: Option<Grid>,
    moves: Vec<(Rect, usize)>,
}

impl Targets {
    pub fn square_at(&self, place: Position) -> Option<Square> {
        self.grid?.square_at(place)
    }

    pub fn move_at(&self, place: Position) -> Option<usize> {
        self.moves.iter().find(|(area, _)| area.contains(place)).map(|&(_, number)| number)
    }
}

pub fn draw(game: &mut Othello, frame: &mut Frame) -> Targets {
    let (window, size) = (frame.area(), game.timeline.position().size());
    let room = Size::new(
        window.width.saturating_sub(PANEL_WIDTHS[0]),
        window.height.saturating_sub(FOOTER),
    );
    let grid = Grid::fitting(size, room);
    let board = grid.map_or(Grid::least_room(size), |grid| grid.area.as_size());
    let panel_width =
        window.width.saturating_sub(board.width).clamp(PANEL_WIDTHS[0], PANEL_WIDTHS[1]);
    let height = board.height.max(PANEL_HEIGHT) + FOOTER;
    // Spare lines part the board from the message, and let long message wrap.
    let spare = window.height.saturating_sub(height).min(2);
    let extent = Size::new(board.width + panel_width, height + spare);
    let (Some(area), Some(mut grid)) = (centered_area(frame, extent), grid) else {
        return Targets::default();
    };
    let heights = [height - FOOTER, spare / 2, 1 + spare - spare / 2, Prompt::HEIGHT];
    let [top, _, message, prompt] = area.layout(&Layout::vertical(heights));
    let [_, _, panel] = top.layout(&Layout::horizontal([board.width, GAP, panel_width - GAP]));

    (grid.area.x, grid.area.y) = (top.x, top.y);
    let hints = game.hints.as_ref().map(|hints| &hints.latest);
    let step = game.timeline.step();
    let scene = Scene {
        step,
        shows_legal_moves: game.mover().is_some_and(|side| game.is_person(side)),
        cursor: game.prompt.text.trim().parse().ok().or(game.cursor),
        hints: hints.map_or(&[], |hints| &hints.moves),
        turned: game.since_move.map_or(1.0, |time| time.div_duration_f32(FLIP_TIME).min(1.0)),
    };
    grid.draw(&scene, frame.buffer_mut());

    let mut lines = vec![Line::default()];
    lines.extend([Color::Black, Color::White].map(|side| player_line(game, side, panel.width)));
    lines.extend([Line::default(), Line::styled(status(game), theme::accent()), Line::default()]);
    lines.extend(hints.into_iter().flat_map(hint_lines));
    let [head, list] = panel
        .layout(&Layout::vertical([Constraint::Length(lines.len() as u16), Constraint::Fill(1)]));
    frame.render_widget(Paragraph::new(lines), head);
    let moves = draw_moves(&game.timeline, list, frame);

    let said = game.message();
    let is_notable = game.notice.is_some() || game.mover().is_none() || said.contains("pass");
    let said = Line::styled(said, if is_notable { theme::notice() } else { Style::new() });
    frame.render_widget(Paragraph::new(said).wrap(Wrap { trim: true }), message);
    game.prompt.draw(frame, prompt, ADVICE);
    Targets { grid: Some(grid), moves }
}

fn player_line(game: &Othello, side: Color, width: u16) -> Line<'static> {
    let discs = game.timeline.position().discs(side).len();
    let clock = format!(" {} ", game.clock(side));
    let name = console::plain(game.game_settings.seats[side as usize].name());
    let room = usize::from(width).saturating_sub(9 + clock.len());
    let running = if game.mover() == Some(side) { Style::new().reversed() } else { Style::new() };
    Line::from(vec![
        theme::badge(side),
        format!("{discs:>3}  ").bold(),
        Span::raw(format!("{name:<room$.room$} ")),
        Span::styled(clock, running),
    ])
}

fn status(game: &Othello) -> String {
    match game.mover() {
        None => "Game over".to_owned(),
        Some(side) if game.is_person(side) => format!("{side} to move"),
        Some(side) if game.timeline.is_at_end() => format!("{side} is thinking"),
        Some(_) => "Paused: End plays on".to_owned(),
    }
}

fn hint_lines(analysis: &Analysis) -> Vec<Line<'static>> {
    let heading = match analysis.is_exact() {
        _ if analysis.moves.is_empty() => "Hints".to_owned(),
        true => "Hints, exact".to_owned(),
        false => format!("Hints, estimated at depth {}", analysis.depth),
    };
    let mut lines = vec![Line::from(heading).dim()];
    lines.extend(analysis.moves.iter().take(BEST_MOVES).map(|hint| {
        let score = words::score(hint.value, hint.exact);
        let replies: String =
            hint.line.iter().skip(1).take(5).map(|next| format!(" {next}")).collect();
        Line::from(vec![format!("{:<4}{score:>6} ", hint.played).bold(), replies.dim()])
    }));
    lines.resize(BEST_MOVES + 2, Line::default());
    lines
}

/// Black's moves on the left and White's on the right, scrolled to the one on the board.
fn draw_moves(timeline: &Timeline, area: Rect, frame: &mut Frame) -> Vec<(Rect, usize)> {
    const COLUMN: u16 = 12;
    // Each entry has its row, its side, its move's number and its text.
    let (mut entries, mut row, mut current_row) = (Vec::new(), 0_usize, 0);
    for (number, step) in timeline.steps().iter().enumerate() {
        let played = step.played.map(|(side, square)| (side, format!("{number:>3} {square:<4}")));
        if number == timeline.at() {
            current_row = row;
        }
        for (side, text) in
            played.into_iter().chain(step.passed.map(|side| (side, "    pass".into())))
        {
            entries.push((row, side, number, text));
            row += usize::from(side == Color::White);
        }
    }
    let height = usize::from(area.height);
    let rows = entries.last().map_or(0, |&(row, ..)| row + 1);
    let first = current_row.saturating_sub(height / 2).min(rows.saturating_sub(height));
    let shown = entries.into_iter().filter(|(row, ..)| (first..first + height).contains(row));
    let draw = |(row, side, number, text): (usize, Color, usize, String)| {
        let place = Rect::new(area.x + side as u16 * COLUMN, area.y + (row - first) as u16, 8, 1);
        let style = match number.cmp(&timeline.at()) {
            Ordering::Less => Style::new(),
            Ordering::Equal => theme::accent(),
            Ordering::Greater => Style::new().dim(),
        };
        let (count, square) = text.split_at(4);
        frame.render_widget(Line::from(vec![count.dim(), Span::styled(square, style)]), place);
        (place, number)
    };
    shown.map(draw).collect()
}
