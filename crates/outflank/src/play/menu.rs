//! The start screen: which game, with which players and clock.

use std::time::Duration;

use outflank_arena::{Seat, SeatError};
use outflank_board::{Color, Size};
use outflank_engine::Level;
use outflank_service::words::level_name;
use outflank_service::wythoff_game::{self, MAX_HEAP, Opponent};
use outflank_wythoff::{Heaps, Rules};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{self, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::othello::GameSettings;
use super::screen::{Request, Screen, centered_area};
use super::theme;
use crate::console;

const EXTENT: layout::Size = layout::Size::new(48, 20);
/// The lines of the first choice, and of the button.
const FIRST_ROW: u16 = 3;
const BUTTON_ROW: u16 = 15;
/// The column of the arrow that leads to the previous option.
const BACK_ARROW: u16 = 14;

/// One line of the menu.
struct Choice<T> {
    label: &'static str,
    options: Vec<(String, T)>,
    at: usize,
}

/// A [`Choice`] of anything.
trait Row {
    fn words(&self) -> (&str, &str);
    fn turn(&mut self, steps: isize);
}

impl<T> Choice<T> {
    fn new(label: &'static str, options: impl IntoIterator<Item = (impl ToString, T)>) -> Self {
        let options = options.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        Self { label, options, at: 0 }
    }

    /// Set to the option that `is_wanted`, or else to `other` as one more.
    fn set(mut self, is_wanted: impl Fn(&T) -> bool, other: (String, T)) -> Self {
        self.at =
            self.options.iter().position(|(_, value)| is_wanted(value)).unwrap_or_else(|| {
                self.options.push(other);
                self.options.len() - 1
            });
        self
    }

    fn value(&self) -> &T {
        &self.options[self.at].1
    }
}

impl<T> Row for Choice<T> {
    fn words(&self) -> (&str, &str) {
        (self.label, &self.options[self.at].0)
    }

    fn turn(&mut self, steps: isize) {
        self.at = (self.at as isize + steps).rem_euclid(self.options.len() as isize) as usize;
    }
}

pub struct Menu {
    is_wythoff: Choice<bool>,
    size: Choice<Size>,
    seats: [Choice<Seat>; 2],
    time: Choice<Option<Duration>>,
    rules: Choice<Rules>,
    /// With whether the computer starts.
    opponent: Choice<(Opponent, bool)>,
    heaps: [Choice<u64>; 2],
    row: usize,
    area: Rect,
    pub can_resume: bool,
    /// Why the last game could not start.
    pub fault: Option<String>,
}

fn seat_choice(side: Color, chosen: &Seat) -> Result<Choice<Seat>, SeatError> {
    let mut seats: Vec<Seat> = vec!["human".parse()?];
    for level in Level::all() {
        let seat: Seat = format!("engine:level={}", level.number()).parse()?;
        seats.push(seat.named(&level_name(level)));
    }
    for name in ["engine", "random", "greedy", "minimax"] {
        seats.push(name.parse()?);
    }
    if side == Color::Black {
        seats.push("fpga-model".parse()?);
    }
    let label = ["Black", "White"][side as usize];
    let option = |seat: Seat| (console::plain(seat.name()), seat);
    let is_chosen = |seat: &Seat| seat.to_string() == chosen.to_string();
    Ok(Choice::new(label, seats.into_iter().map(option)).set(is_chosen, option(chosen.clone())))
}

impl Menu {
    pub fn new(game_settings: &GameSettings, size: Size, seed: u64) -> Result<Self, SeatError> {
        let minutes = [1, 3, 5, 10, 15, 30].map(|minutes| {
            (format!("{minutes} min each"), Some(Duration::from_secs(60 * minutes)))
        });
        let given_time = format!("{} s each", game_settings.time.unwrap_or_default().as_secs_f64());
        let dealt = wythoff_game::generator(seed).heaps();
        let heap = |label, marbles| Choice {
            at: marbles as usize - 1,
            ..Choice::new(label, (1..=MAX_HEAP).map(|marbles| (marbles, marbles)))
        };
        let opponents = [
            ("random; you start", (Opponent::Random, false)),
            ("random; it starts", (Opponent::Random, true)),
            ("perfect; you start", (Opponent::Perfect, false)),
            ("perfect; it starts", (Opponent::Perfect, true)),
            ("a second person", (Opponent::Person, false)),
        ];
        let rules = [("take up to half", Rules::Halving), ("take any number", Rules::Classic)];
        Ok(Self {
            is_wythoff: Choice::new("Game", [("Othello", false), ("Wythoff's game", true)]),
            size: Choice::new("Board", Size::all().map(|size| (size, size)))
                .set(|&option| option == size, (size.to_string(), size)),
            seats: [
                seat_choice(Color::Black, &game_settings.seats[0])?,
                seat_choice(Color::White, &game_settings.seats[1])?,
            ],
            time: Choice::new("Clock", [("no limit".to_owned(), None)].into_iter().chain(minutes))
                .set(|&option| option == game_settings.time, (given_time, game_settings.time)),
            rules: Choice::new("Rules", rules),
            opponent: Choice::new("Opponent", opponents),
            heaps: [heap("Heap A", dealt.a), heap("Heap B", dealt.b)],
            row: 0,
            area: Rect::ZERO,
            can_resume: false,
            fault: None,
        })
    }

    pub fn is_wythoff(&self) -> bool {
        *self.is_wythoff.value()
    }

    pub fn othello(&self) -> (GameSettings, Size) {
        let seats = self.seats.each_ref().map(|seat| seat.value().clone());
        (GameSettings { seats, time: *self.time.value() }, *self.size.value())
    }

    pub fn wythoff(&self) -> wythoff_game::Settings {
        let [a, b] = self.heaps.each_ref().map(|heap| *heap.value());
        let (opponent, computer_starts) = *self.opponent.value();
        wythoff_game::Settings {
            rules: *self.rules.value(),
            start: Heaps { a, b },
            opponent,
            computer_starts,
        }
    }

    /// Every seat on offer.
    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().flat_map(|choice| &choice.options).map(|(_, seat)| seat)
    }

    fn rows(&mut self) -> [&mut dyn Row; 5] {
        let is_wythoff = self.is_wythoff();
        let ([black, white], [a, b]) = (&mut self.seats, &mut self.heaps);
        match is_wythoff {
            true => [&mut self.is_wythoff, &mut self.rules, &mut self.opponent, a, b],
            false => [&mut self.is_wythoff, &mut self.size, black, white, &mut self.time],
        }
    }
}

impl Screen for Menu {
    fn draw(&mut self, frame: &mut Frame) {
        self.area = centered_area(frame, EXTENT).unwrap_or_default();
        let [black, white] = [Color::Black, Color::White].map(theme::badge);
        let title = Line::from(vec![black, "  O U T F L A N K  ".bold(), white]).centered();
        let mut lines = vec![title, Line::default(), Line::default()];
        let current = self.row;
        for (number, row) in self.rows().into_iter().enumerate() {
            let (label, option) = row.words();
            let (arrows, field) = match number == current {
                true => (theme::accent(), Style::new().reversed()),
                false => (Style::new().dim(), Style::new()),
            };
            lines.push(Line::from(vec![
                Span::raw(format!("    {label:<10}")),
                Span::styled("< ", arrows),
                Span::styled(format!("{option:^26.26}"), field),
                Span::styled(" >", arrows),
            ]));
            lines.push(Line::default());
        }
        frame.render_widget(Paragraph::new(lines), self.area);

        let area = self.area;
        let from = |row| Rect { y: area.y + row, ..area }.intersection(area);
        let fault = Line::styled(self.fault.as_deref().unwrap_or_default(), theme::notice());
        frame.render_widget(Paragraph::new(fault).wrap(Wrap { trim: true }), from(BUTTON_ROW - 2));
        let keys = if self.can_resume { "Esc back to the game    q quit" } else { "q quit" };
        let footer = vec![
            Line::styled("   Start (Enter)   ", theme::accent().reversed()),
            Line::default(),
            Line::from("The arrow keys or the mouse choose.").dim(),
            Line::from(keys).dim(),
        ];
        frame.render_widget(Paragraph::new(footer).centered(), from(BUTTON_ROW));
    }

    fn key(&mut self, key: KeyEvent) -> Option<Request> {
        let (row, rows) = (self.row, self.rows().len());
        match key.code {
            KeyCode::Enter => return Some(Request::Start),
            KeyCode::Esc if self.can_resume => return Some(Request::Resume),
            KeyCode::Char('q' | 'Q') => return Some(Request::Quit),
            KeyCode::Up | KeyCode::BackTab => self.row = (row + rows - 1) % rows,
            KeyCode::Down | KeyCode::Tab => self.row = (row + 1) % rows,
            KeyCode::Left => self.rows()[row].turn(-1),
            KeyCode::Right | KeyCode::Char(' ') => self.rows()[row].turn(1),
            _ => {}
        }
        None
    }

    fn click(&mut self, place: Position) -> Option<Request> {
        let line = self.area.contains(place).then(|| place.y - self.area.y)?;
        let row = usize::from(line.checked_sub(FIRST_ROW)? / 2);
        let steps = if place.x - self.area.x <= BACK_ARROW + 3 { -1 } else { 1 };
        if line == BUTTON_ROW {
            return Some(Request::Start);
        }
        self.rows().get_mut(row)?.turn(steps);
        self.row = row;
        None
    }
}
