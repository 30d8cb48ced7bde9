# A starting point for your own check_move and flip_pieces. Test them with
#
#     outflank mips check moves.s
#
# A board is size * size bytes, row by row: '*' Black, '+' White, 0 empty.
# Rows and columns count from 0. Restore any of $s0-$s7, $fp, $sp and $ra that you change.

#-------------------------------------------------------------------------------
# int check_move(char *board, int size, int row, int col, char player)
# Returns $v0 = how many discs the move would flip; 0 if it is illegal.
# It must not change the board.
# Registers: $a0 board, $a1 size, $a2 row, $a3 col; player is at 16($sp) on entry
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  check_move                  # for any main program
        .globl  flip_pieces                 # and this too
check_move:                                 # (board, size, row, col, player)
        lw      $t0, 16($sp)                # player: fetch it before you move $sp
        li      $v0, 0                      # your code goes here
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# int flip_pieces(char *board, int size, int row, int col)
# Flips the discs outflanked by the one that the caller has just placed there.
# Registers: $a0 board, $a1 size, $a2 row, $a3 col
#-------------------------------------------------------------------------------
flip_pieces:                                # (board, size, row, col)
        li      $v0, 0                      # your code goes here
        jr      $ra                         # return
