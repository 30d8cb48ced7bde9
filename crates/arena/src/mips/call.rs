//! One call through `harness.s`.

use outflank_board::byte_board::{BLACK, EMPTY, WHITE};
use outflank_board::{Color, Position};

use crate::Forfeit;
use crate::supervisor::Child;

/// The bytes watched on each side of the board.
pub const GUARD_BYTES: usize = 128;
/// In the order of their bits in a reply.
pub const SAVED_REGISTERS: [&str; 10] =
    ["$s0", "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$fp", "$gp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    CheckMove,
    FlipPieces,
    ChooseMove,
}

impl Routine {
    pub(super) const NAMES: [&str; 3] = ["check_move", "flip_pieces", "choose_move"];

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
    pub arena: Vec<u8>,
}

pub enum Reply {
    Returned {
        value: i32,
        /// A bit for each of [`SAVED_REGISTERS`] that changed.
        clobbered: u32,
        /// The change in `$sp`.
        stack: i32,
        /// The offset from `$sp` of a word of the caller's frame that changed.
        frame: Option<i32>,
        arena: Vec<u8>,
    },
    LostReturn,
    Exception(&'static str),
}

impl Call {
    pub fn choose_move(position: &Position) -> Self {
        let byte = |color| if color == Color::Black { BLACK } else { WHITE };
        let board = position.size().squares().map(|at| position.disc(at).map_or(EMPTY, byte));
        let arena =
            [EMPTY; GUARD_BYTES].into_iter().chain(board).chain([EMPTY; GUARD_BYTES]).collect();
        let (size, player) = (position.size().side(), byte(position.turn()));
        Self { routine: Routine::ChooseMove, size, row: 0, col: 0, player, arena }
    }

    pub fn make(&self, child: &mut Child) -> Result<Reply, Forfeit> {
        let mut request = vec![b"cfm"[self.routine as usize]];
        request.extend([self.size, self.row, self.col].map(|number| b'A' + number as u8));
        request.extend([self.player, b' ', b' ', b' ']);
        request.extend(self.arena.repeat(2));
        child.send(&(String::from_utf8_lossy(&request) + "\n"))?;

        let mut arena = self.arena.clone();
        loop {
            let line = child.read_line()?;
            let mut words = line.strip_prefix("@@ ").unwrap_or_default().split(' ');
            let kind = words.next().unwrap_or_default();
            match (kind, &words.filter_map(|word| word.parse().ok()).collect::<Vec<i32>>()[..]) {
                ("changed", &[offset, word]) => {
                    // spim stores words in the byte order of the machine that it runs on.
                    arena
                        .iter_mut()
                        .skip(offset as usize)
                        .zip(word.to_ne_bytes())
                        .for_each(|(byte, new)| *byte = new);
                }
                ("returned", &[value, clobbered, stack, frame]) => {
                    let (clobbered, frame) = (clobbered as u32, (frame != 0).then_some(frame));
                    return Ok(Reply::Returned { value, clobbered, stack, frame, arena });
                }
                ("lost", _) => return Ok(Reply::LostReturn),
                ("exception", &[code]) => return Ok(Reply::Exception(exception(code))),
                _ => {}
            }
        }
    }
}

const fn exception(code: i32) -> &'static str {
    match code {
        4 => "it loaded from an unaligned or bad address",
        5 => "it stored to an unaligned or bad address",
        6 => "it jumped to a bad address",
        7 => "it used a bad data address",
        9 => "it hit a break, as after a division by zero",
        12 => "an add or sub overflowed",
        _ => "it caused an exception",
    }
}
