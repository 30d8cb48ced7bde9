//! A small program that repeats one failing call, for a student to step through.

use super::fault::Fault;
use crate::call::{GUARD_BYTES, Routine};

fn bytes(row: &[u8]) -> String {
    let values = row
        .iter()
        .map(|&byte| if byte == 0 { "  0".to_owned() } else { format!("'{}'", char::from(byte)) });
    format!("        .byte {}\n", values.collect::<Vec<_>>().join(", "))
}

impl Fault {
    /// A name for the file that [`Self::reproducer`] writes.
    pub fn file_name(&self) -> String {
        format!("{}-{}.s", self.case.routine.name(), self.cause.name().replace(' ', "-"))
    }

    /// A `main` that makes the call, and prints the result and the board. It uses only forms that
    /// both spim and MARS accept.
    pub fn reproducer(&self) -> String {
        let (case, memory) = (&self.case, self.case.call().memory);
        let (size, row, col, player) = (case.size, case.row, case.col, char::from(case.player));
        let (before, rest) = memory.split_at(GUARD_BYTES);
        let (board, after) = rest.split_at(size * size);
        let rows = |part: &[u8]| part.chunks(size).map(bytes).collect::<String>();
        let (before, board, after) =
            (rows(&before[GUARD_BYTES - 3 * size..]), rows(board), rows(&after[..3 * size]));
        let (routine, sentence, file) = (
            case.routine.name(),
            self.sentence().replace(|symbol: char| !symbol.is_ascii() || symbol.is_control(), "?"),
            self.file_name(),
        );
        let print_result = match case.routine {
            Routine::CheckMove => {
                "        move  $a0, $v0\n        li    $v0, 1                # print the result\n        syscall\n"
            }
            _ => "",
        };
        let area = size * size;
        format!(
            "# {sentence}
#
# Run this together with your own file:
#     outflank mips run {file} moves.s
# For spim or MARS, paste your routines at the end.

        .data
        # Discs before and after the board catch a routine that runs off it.
{before}repeat_board:
{board}repeat_after:
{after}
        .text
        .globl main
main:   addiu $sp, $sp, -24
        la    $a0, repeat_board
        li    $a1, {size:<15}  # size
        li    $a2, {row:<15}  # row
        li    $a3, {col:<15}  # col
        li    $t0, '{player}'
        sw    $t0, 16($sp)          # player, for check_move
        jal   {routine}
{print_result}        li    $t0, 0                # print the board
repeat_square:
        rem   $t1, $t0, {size}
        bnez  $t1, repeat_disc
        li    $a0, 10
        li    $v0, 11
        syscall
repeat_disc:
        beq   $t0, {area}, repeat_end
        lbu   $a0, repeat_board($t0)
        bnez  $a0, repeat_print
        li    $a0, '.'
repeat_print:
        li    $v0, 11
        syscall
        addiu $t0, $t0, 1
        j     repeat_square
repeat_end:
        li    $v0, 10
        syscall
"
        )
    }
}
