//! Wythoff's game on the whole screen.

use std::mem;
use std::time::Duration;

use outflank_service::wythoff_game::{WythoffGame, describe};
use outflank_wythoff::{Heap, Move};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::prompt::Prompt;
use super::screen::{Request, Screen, centered_area};
use super::theme;

const COMMANDS: [&str; 4] = ["undo", "hint", "new", "quit"];
const EXTENT: Size = Size::new(64, 22);
const MARBLES_IN_A_ROW: u64 = 20;
/// Room for a heap's name and count.
const GUTTER: u16 = 14;
const MOVE_DELAY: Duration = Duration::from_millis(600);
const ADVICE: &str = "Type a move (a 3, b 1, c 2 for both), or use the arrows";

pub struct Wythoff {
    game: WythoffGame,
    seed: u64,
    /// What Enter would take.
    choice: Move,
    wants_hints: bool,
    since_move: Duration,
    notice: Option<String>,
    prompt: Prompt,
    /// Each marble on the screen, with the move that takes it and those after it.
    targets: Vec<(Rect, Move)>,
}

/// Reads `a 3`, `b3` or `c 2`.
fn typed_move(text: &str) -> Option<Move> {
    let text = text.trim().to_ascii_lowercase().replace("both", "c");
    let heap = Heap::ALL.into_iter().find(|heap| text.starts_with(heap.letter()))?;
    Some(Move { heap, take: text[1..].trim().parse().ok()? })
}

impl Wythoff {
    pub fn new(game: WythoffGame, seed: u64) -> Self {
        Self {
            game,
            seed,
            choice: Move { heap: Heap::A, take: 1 },
            wants_hints: false,
            since_move: Duration::ZERO,
            notice: None,
            prompt: Prompt::new(&COMMANDS),
            targets: Vec::new(),
        }
    }

    fn may_move(&self) -> bool {
        !self.game.awaits_computer() && !self.game.heaps().is_empty()
    }

    /// Chooses the nearest to `take` that the rules allow, going on by `turn` past empty heaps.
    fn choose(&mut self, first: usize, turn: usize, take: u64) {
        let mut heaps = (0..3).map(|steps| Heap::ALL[(first + steps * turn) % 3]);
        if let Some(heap) = heaps.find(|&heap| self.game.limit(heap) > 0) {
            self.choice = Move { heap, take: take.clamp(1, self.game.limit(heap)) };
        }
    }

    fn play(&mut self, played: Move) {
        if !self.may_move() {
            return;
        }
        match self.game.play(played) {
            Ok(()) => (self.since_move, self.choice.take) = (Duration::ZERO, 1),
            Err(error) => self.notice = Some(format!("Not {}: {error}.", describe(played))),
        }
    }

    fn command(&mut self, command: &str) -> Option<Request> {
        match command {
            "undo" if self.game.undo() => {}
            "undo" => self.notice = Some("There is no move to take back.".to_owned()),
            "hint" => self.wants_hints = !self.wants_hints,
            "new" => return Some(Request::Menu),
            _ => return Some(Request::Quit),
        }
        None
    }

    fn enter(&mut self) -> Option<Request> {
        let text = mem::take(&mut self.prompt.text);
        match (typed_move(&text), self.prompt.command(text.trim())) {
            (Some(played), _) => self.play(played),
            (_, Some(command)) => return self.command(command),
            _ if text.is_empty() => self.play(self.choice),
            _ => self.notice = Some("Type a heap and a number, such as a 3.".to_owned()),
        }
        None
    }

    fn draw_heap(&mut self, heap: Heap, chosen: Option<Move>, area: Rect, frame: &mut Frame) {
        let count = |heaps: outflank_wythoff::Heaps| [heaps.a, heaps.b][heap as usize];
        let (now, at_first) = (count(self.game.heaps()), count(self.game.settings().start));
        let ink = theme::ink(theme::MARBLES[heap as usize]);
        let name = format!("Heap {}  {now:>2}", heap.letter().to_ascii_uppercase());
        frame.render_widget(Span::styled(name, ink.bold()), area);
        let drawn_from = chosen.filter(|chosen| [heap, Heap::Both].contains(&chosen.heap));
        for marble in 0..at_first {
            let (row, column) = (marble / MARBLES_IN_A_ROW, marble % MARBLES_IN_A_ROW);
            // Groups of five can be counted at a glance.
            let x = area.x + GUTTER + (2 * column + 2 * (column / 5)) as u16;
            let place = Rect::new(x, area.y + row as u16, 2, 1);
            let take = now.saturating_sub(marble);
            let symbol = match take {
                0 => "·".dim(),
                _ if drawn_from.is_some_and(|chosen| take <= chosen.take) => Span::styled("○", ink),
                _ => Span::styled("●", ink),
            };
            frame.render_widget(symbol, place);
            self.targets.extend((take > 0).then_some((place, Move { heap, take })));
        }
    }

    fn pointed_at(&self, place: Position) -> Option<Move> {
        let &(_, mut played) = self.targets.iter().find(|(area, _)| area.contains(place))?;
        if self.choice.heap == Heap::Both {
            played.heap = Heap::Both;
        }
        Some(played)
    }
}

impl Screen for Wythoff {
    fn draw(&mut self, frame: &mut Frame) {
        self.targets.clear();
        let Some(area) = centered_area(frame, EXTENT) else { return };
        let [head, a, b, state, prompt] =
            area.layout(&Layout::vertical([4, 4, 4, 8, Prompt::HEIGHT]));
        let title = Line::from(vec!["Wythoff's game".bold(), ": the last marble wins".into()]);
        let rules = Paragraph::new(vec![title, Line::from(self.game.rule()).dim()]);
        frame.render_widget(rules.wrap(Wrap { trim: true }), head);

        let chosen = self.may_move().then(|| typed_move(&self.prompt.text).unwrap_or(self.choice));
        self.draw_heap(Heap::A, chosen, a, frame);
        self.draw_heap(Heap::B, chosen, b, frame);

        let offer = chosen.map(|chosen| format!("  Enter takes {}.", describe(chosen)));
        let hint = (self.wants_hints && self.may_move()).then(|| self.game.hint());
        let mut lines = vec![
            Line::from(vec![
                Span::styled(self.game.status(), theme::accent()),
                offer.unwrap_or_default().into(),
            ]),
            Line::styled(self.notice.clone().or(hint).unwrap_or_default(), theme::notice()),
            Line::default(),
        ];
        let history = self.game.history().rev().take(4).enumerate();
        lines.extend(history.map(|(age, said)| {
            Line::styled(said, if age == 0 { Style::new() } else { Style::new().dim() })
        }));
        frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), state);
        self.prompt.draw(frame, prompt, ADVICE);
    }

    fn key(&mut self, key: KeyEvent) -> Option<Request> {
        self.notice = None;
        let (heap, take) = (self.choice.heap as usize, self.choice.take);
        match key.code {
            _ if self.prompt.edit(key) => {}
            KeyCode::Enter | KeyCode::Char(' ') => return self.enter(),
            KeyCode::Esc => return self.command("new"),
            KeyCode::Char('?') => return self.command("hint"),
            KeyCode::PageUp => return self.command("undo"),
            KeyCode::Up => self.choose(heap + 2, 2, take),
            KeyCode::Down | KeyCode::Tab => self.choose(heap + 1, 1, take),
            // WythoffGame are taken from the right, so the edge of those chosen follows the arrow.
            KeyCode::Left => self.choose(heap, 1, take + 1),
            KeyCode::Right => self.choose(heap, 1, take - 1),
            _ => {}
        }
        None
    }

    fn click(&mut self, place: Position) -> Option<Request> {
        self.notice = None;
        if let Some(played) = self.pointed_at(place) {
            self.play(played);
        }
        self.command(self.prompt.button_at(place)?)
    }

    fn hover(&mut self, place: Position) {
        if let Some(Move { heap, take }) = self.pointed_at(place) {
            self.choose(heap as usize, 1, take);
        }
    }

    fn tick(&mut self, elapsed: Duration) {
        self.since_move += elapsed;
        if self.since_move >= MOVE_DELAY {
            self.game.reply(self.seed.wrapping_add(self.game.moves().len() as u64));
        }
        self.choose(self.choice.heap as usize, 1, self.choice.take);
    }
}
