//! One call of a student's routine, and what came of it.

use outflank_board::byte_board::{BLACK, EMPTY, WHITE};
use outflank_board::{Color, Position};

/// The bytes watched on each side of the board.
pub const GUARD_BYTES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    CheckMove,
    FlipPieces,
    ChooseMove,
}

impl Routine {
    pub(crate) const NAMES: [&str; 3] = ["check_move", "flip_pieces", "choose_move"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub routine: Routine,
    pub size: usize,
    pub row: usize,
    pub col: usize,
    pub player: u8,
    /// A guard, the board, and another guard.
    pub memory: Vec<u8>,
}

impl Call {
    pub fn choose_move(position: &Position) -> Self {
        let byte = |color| if color == Color::Black { BLACK } else { WHITE };
        let board = position.size().squares().map(|at| position.disc(at).map_or(EMPTY, byte));
        let memory =
            [EMPTY; GUARD_BYTES].into_iter().chain(board).chain([EMPTY; GUARD_BYTES]).collect();
        let (size, player) = (position.size().side(), byte(position.turn()));
        Self { routine: Routine::ChooseMove, size, row: 0, col: 0, player, memory }
    }
}

/// The kinds of fault that a routine can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    WrongResult,
    ChangedBoard,
    WritesOutside,
    ClobberedRegister,
    UnbalancedStack,
    StaleRegister,
    UnsetRegister,
    LostReturn,
    EndlessLoop,
    Crash,
}

impl Cause {
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongResult => "wrong result",
            Self::ChangedBoard => "changed board",
            Self::WritesOutside => "write outside the board",
            Self::ClobberedRegister => "clobbered saved register",
            Self::UnbalancedStack => "unbalanced stack",
            Self::StaleRegister => "register trusted across a call",
            Self::UnsetRegister => "register never set",
            Self::LostReturn => "lost return address",
            Self::EndlessLoop => "endless loop",
            Self::Crash => "crash",
        }
    }

    pub fn breaks_convention(self) -> bool {
        (Self::ClobberedRegister..=Self::LostReturn).contains(&self)
    }
}

/// What a routine left behind when it returned.
pub struct Return {
    pub value: i32,
    /// The offset from `$sp` of a word of the caller's frame that changed.
    pub frame: Option<i32>,
    pub memory: Vec<u8>,
}

pub struct Reply {
    /// If there is none, the last of the faults says why.
    pub returned: Option<Return>,
    /// Those that can be seen without knowing Othello.
    pub faults: Vec<(Cause, String)>,
}

impl Reply {
    pub fn stopped(cause: Cause, detail: impl Into<String>) -> Self {
        Self { returned: None, faults: vec![(cause, detail.into())] }
    }
}

/// Something that runs a student's routines: our simulator, or spim.
pub trait Caller {
    fn call(&mut self, call: &Call) -> Reply;

    /// The state of the processor after the last call, if it is known.
    fn dump(&self) -> Option<String> {
        None
    }
}
