# Othello's rules: check_move and flip_pieces. They work with any main program.
#
# A board is size * size bytes, row by row: '*' Black, '+' White, 0 empty.
# Every other label here starts with moves_, so that none clashes with a main program's.

#-------------------------------------------------------------------------------
# int check_move(char *board, int size, int row, int col, char player)
# Returns $v0 = how many discs the move would flip; 0 if it is illegal.
# Registers: $a0-$a3 and 16($sp) the arguments, $t0 player, $t1 flip, $t7 a square
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  check_move                  # for any main program
        .globl  flip_pieces                 # and this too
check_move:                                 # (board, size, row, col, player)
        bgeu    $a2, $a1, moves_illegal     # unsigned, so a negative row fails too
        bgeu    $a3, $a1, moves_illegal     # and the same for the column
        mul     $t7, $a2, $a1               # the start of the row
        addu    $t7, $t7, $a3               # the square
        addu    $t7, $t7, $a0               # its address
        lbu     $t7, 0($t7)                 # what is on it
        bnez    $t7, moves_illegal          # it is taken
        lw      $t0, 16($sp)                # the fifth argument is on the stack
        andi    $t0, $t0, 255               # only its low byte is the player
        li      $t1, 0                      # count, but do not flip
        j       moves_scan                  # which returns straight to our caller
moves_illegal:                              # off the board, or taken
        li      $v0, 0                      # it flips nothing
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# int flip_pieces(char *board, int size, int row, int col)
# Flips the discs outflanked by the one that the caller has just placed there.
# Returns $v0 = how many.
# Registers: $a0-$a3 the arguments, $t0 player, $t1 flip, $t7 a square
#-------------------------------------------------------------------------------
flip_pieces:                                # (board, size, row, col)
        mul     $t7, $a2, $a1               # the start of the row
        addu    $t7, $t7, $a3               # the square
        addu    $t7, $t7, $a0               # its address
        lbu     $t0, 0($t7)                 # the new disc is the player's
        li      $t1, 1                      # flip as well as count
        j       moves_scan                  # which returns straight to our caller

#-------------------------------------------------------------------------------
# moves_scan: the shared end of both routines. Follows each direction from the
# square, counts the discs outflanked, and flips them if $t1 is not 0.
# Standing still finds the square itself, which makes a run of 0.
# Registers: $a0 board, $a1 size, $a2 row, $a3 col, $t0 player, $t1 flip,
#   $t2 and $t3 the step in rows and columns, $t4 and $t5 the row and column reached,
#   $t6 the run, $t7 the address reached, $t8 its disc, $t9 the step in bytes, $v0 total
#-------------------------------------------------------------------------------
moves_scan:                                 # the arguments are in place
        li      $v0, 0                      # nothing outflanked yet
        li      $t2, -1                     # upward first
moves_row:                                  # the three directions with this row step
        li      $t3, -1                     # leftward first
moves_direction:                            # one direction
        move    $t4, $a2                    # start on the square's row
        move    $t5, $a3                    # and its column
        li      $t6, -1                     # the run will be 0 after one step
moves_step:                                 # one square further
        addu    $t4, $t4, $t2               # the next row
        addu    $t5, $t5, $t3               # the next column
        addiu   $t6, $t6, 1                 # the discs stepped over so far
        bgeu    $t4, $a1, moves_next        # off the top or the bottom
        bgeu    $t5, $a1, moves_next        # off a side
        mul     $t7, $t4, $a1               # the start of the row
        addu    $t7, $t7, $t5               # the square
        addu    $t7, $t7, $a0               # its address
        lbu     $t8, 0($t7)                 # what is on it
        beqz    $t8, moves_next             # a gap: the run is not closed
        bne     $t8, $t0, moves_step        # the opponent's: go on
        addu    $v0, $v0, $t6               # our own disc closes the run
        beqz    $t1, moves_next             # only counting
        mul     $t9, $t2, $a1               # the row step in bytes
        addu    $t9, $t9, $t3               # and the column step
moves_flip:                                 # walk back along the run
        beqz    $t6, moves_next             # all of it is flipped
        subu    $t7, $t7, $t9               # one square back
        sb      $t0, 0($t7)                 # flip it
        addiu   $t6, $t6, -1                # one less to go
        j       moves_flip                  # again
moves_next:                                 # the next direction
        addiu   $t3, $t3, 1                 # one column step to the right
        ble     $t3, 1, moves_direction     # still -1, 0 or 1
        addiu   $t2, $t2, 1                 # one row step down
        ble     $t2, 1, moves_row           # still -1, 0 or 1
        jr      $ra                         # return the total
