# A starter bot in MIPS: the move that flips most.
#
#     outflank check mips:examples/greedy.s
#     outflank match mips:examples/greedy.s random --games 20 --out results
#
# The host supplies check_move and flip_pieces, unless this file defines them.

#-------------------------------------------------------------------------------
# int choose_move(char *board, int size, char player)
# Returns $v0 = row * size + col. It is called only when there is a legal move.
# Registers: $s0 board, $s1 size, $s2 player, $s3 square, $s4 best square, $s5 its flips
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  choose_move                 # for the host
choose_move:                                # (board, size, player)
        addiu   $sp, $sp, -48               # make a frame, with five argument slots for check_move
        sw      $ra, 44($sp)                # save the return address
        sw      $s0, 20($sp)                # save the caller's $s0
        sw      $s1, 24($sp)                # save the caller's $s1
        sw      $s2, 28($sp)                # save the caller's $s2
        sw      $s3, 32($sp)                # save the caller's $s3
        sw      $s4, 36($sp)                # save the caller's $s4
        sw      $s5, 40($sp)                # save the caller's $s5
        move    $s0, $a0                    # board
        move    $s1, $a1                    # size
        move    $s2, $a2                    # player
        li      $s3, 0                      # start at the top left
        li      $s5, 0                      # no move found yet
try_square:                                 # judge one square
        divu    $s3, $s1                    # split it
        mflo    $a2                         # into its row
        mfhi    $a3                         # and its column
        move    $a0, $s0                    # board
        move    $a1, $s1                    # size
        sw      $s2, 16($sp)                # the fifth argument goes on the stack
        jal     check_move                  # how many would it flip?
        ble     $v0, $s5, next_square       # no better than the best so far
        move    $s4, $s3                    # the new best square
        move    $s5, $v0                    # and its flips
next_square:                                # move on
        addiu   $s3, $s3, 1                 # one square further
        mul     $t0, $s1, $s1               # the number of squares
        blt     $s3, $t0, try_square        # some are left
        move    $v0, $s4                    # return the best
        lw      $s0, 20($sp)                # restore the caller's $s0
        lw      $s1, 24($sp)                # restore the caller's $s1
        lw      $s2, 28($sp)                # restore the caller's $s2
        lw      $s3, 32($sp)                # restore the caller's $s3
        lw      $s4, 36($sp)                # restore the caller's $s4
        lw      $s5, 40($sp)                # restore the caller's $s5
        lw      $ra, 44($sp)                # restore the return address
        addiu   $sp, $sp, 48                # drop the frame
        jr      $ra                         # return
