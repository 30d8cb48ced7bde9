//! Taking the terminal over, and giving it back however the program ends.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, panic, thread};

use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

pub enum Input {
    Event(Event),
    #[cfg_attr(not(unix), allow(dead_code))]
    Suspend,
    /// A signal to end, or the terminal has gone.
    Stop,
}

/// Whether a person is at a terminal that can address its screen.
pub fn is_capable() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
        && terminal::size().is_ok_and(|(columns, rows)| columns > 0 && rows > 0)
}

#[cfg(unix)]
fn forward_signals(inputs: mpsc::Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        let input = |signal| if signal == SIGTSTP { Input::Suspend } else { Input::Stop };
        signals.forever().try_for_each(|signal| inputs.send(input(signal)))
    });
    Ok(())
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // The old Windows console lacks it, and a paste then arrives as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Every step is tried, whatever became of the one before.
fn give_back() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableMouseCapture, DisableBracketedPaste);
        let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Gathers the bytes of one picture, so that they go out in one piece.
#[derive(Clone, Default)]
struct Picture(Rc<RefCell<Vec<u8>>>);

impl Write for Picture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<Picture>>,
    picture: Picture,
    last_sent: Vec<u8>,
    inputs: Receiver<Input>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, inputs) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // A panic of a thinking thread is a forfeit, and the game stays on the screen.
            if thread::current().name() == Some("main") {
                give_back();
            }
            report(panic);
        }));

        let picture = Picture::default();
        let screen = ratatui::Terminal::new(CrosstermBackend::new(picture.clone()))?;
        let terminal = Self { screen, picture, last_sent: Vec::new(), inputs };
        take_over()?;
        // On a thread of its own, because a read never returns once the terminal has hung up.
        thread::spawn(move || {
            while event::read().is_ok_and(|event| sender.send(Input::Event(event)).is_ok()) {}
            sender.send(Input::Stop)
        });
        Ok(terminal)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.screen.draw(draw)?;
        let bytes = self.picture.0.take();
        // With nothing to change, the bytes are the same each time, and an idle game stays silent.
        if bytes != self.last_sent {
            io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())?;
            self.last_sent = bytes;
        }
        Ok(())
    }

    pub fn input(&self, timeout: Duration) -> Option<Input> {
        // A terminal that is not the controlling one hangs up without a signal.
        let has_gone = || (!io::stdin().is_terminal()).then_some(Input::Stop);
        self.inputs.recv_timeout(timeout).ok().or_else(has_gone)
    }

    /// Hands the terminal to the shell, and returns when the job is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        take_over()?;
        self.forget_picture()
    }

    /// Has the next picture drawn whole, and not just where it differs from the last.
    pub fn forget_picture(&mut self) -> io::Result<()> {
        self.last_sent.clear();
        // Ratatui draws everything afresh after a resize, even to the same size.
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}
