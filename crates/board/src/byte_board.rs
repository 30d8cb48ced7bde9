//! The Othello assignment's two routines, on its own board: one byte a square, row by row.
//!
//! They walk the board square by square and share no code with [`Position`](crate::Position),
//! so the tests use them as the slow twin of every fast kernel.
//!
//! ```
//! use outflank_board::byte_board::{BLACK, EMPTY, WHITE, check_move, flip_pieces};
//!
//! let mut board = [EMPTY; 16];
//! board[5] = WHITE;
//! board[6] = BLACK;
//! assert_eq!(check_move(&board, 4, 1, 3, WHITE), 1);
//!
//! // The caller puts the new disc down first.
//! board[7] = WHITE;
//! assert_eq!(flip_pieces(&mut board, 4, 1, 3), 1);
//! assert_eq!(board[6], WHITE);
//! ```

/// A black disc.
pub const BLACK: u8 = b'*';
/// A white disc.
pub const WHITE: u8 = b'+';
/// An empty square.
pub const EMPTY: u8 = 0;

const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// How many discs `player` would flip by playing in `row` and `col`, both counted from 0.
///
/// 0 means an illegal move: the square is taken or off the board, nothing is outflanked, `player`
/// is neither [`BLACK`] nor [`WHITE`], or `board` has fewer than `size` x `size` squares.
pub fn check_move(board: &[u8], size: usize, row: usize, col: usize, player: u8) -> usize {
    if byte_at(board, size, row, col) != Some(EMPTY) {
        return 0;
    }
    outflanked(board, size, row, col, player).len()
}

/// Flips the discs outflanked by the one just placed in `row` and `col`, and returns how many.
///
/// With no disc on that square it changes nothing and returns 0.
pub fn flip_pieces(board: &mut [u8], size: usize, row: usize, col: usize) -> usize {
    let Some(player) = byte_at(board, size, row, col) else { return 0 };
    let flips = outflanked(board, size, row, col, player);
    for &index in &flips {
        board[index] = player;
    }
    flips.len()
}

fn byte_at(board: &[u8], size: usize, row: usize, col: usize) -> Option<u8> {
    let whole_board = size.checked_mul(size)? <= board.len();
    (whole_board && row < size && col < size).then(|| board[row * size + col])
}

fn outflanked(board: &[u8], size: usize, row: usize, col: usize, player: u8) -> Vec<usize> {
    let opponent = match player {
        BLACK => WHITE,
        WHITE => BLACK,
        _ => return Vec::new(),
    };
    let mut flips = Vec::new();
    for (down, right) in DIRECTIONS {
        let certain = flips.len();
        let (mut row, mut col) = (row, col);
        loop {
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            match byte_at(board, size, row, col) {
                Some(disc) if disc == opponent => flips.push(row * size + col),
                Some(disc) if disc == player => break,
                _ => {
                    flips.truncate(certain);
                    break;
                }
            }
        }
    }
    flips
}
