# Stand-ins for check_move and flip_pieces, against which to develop a main program:
#
#     outflank mips run othello.s stubs.s
#
# They have the real routines' arguments but not their rules: every empty square is legal, and
# nothing flips. They stop the program if an argument is wrong, and they spoil every register that
# a routine may change. A program that works with them thus works with the real ones.

#-------------------------------------------------------------------------------
# int check_move(char *board, int size, int row, int col, char player)
# Returns $v0 = 1 if the square is empty, and otherwise 0.
# Registers: $a0 board, $a1 size, $a2 row, $a3 col, $t0 player, $t1 the square, $t2 its disc
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  check_move                  # for any main program
        .globl  flip_pieces                 # and this too
check_move:                                 # (board, size, row, col, player)
        lbu     $t0, 16($sp)                # the fifth argument is on the stack
        ori     $t0, $t0, 1                 # '*' and '+' differ in their last bit
        bne     $t0, 43, stub_wrong         # it is neither
        bgeu    $a2, $a1, stub_wrong        # the row is off the board
        bgeu    $a3, $a1, stub_wrong        # or the column
        mul     $t1, $a2, $a1               # the start of the row
        addu    $t1, $t1, $a3               # the square
        addu    $t1, $t1, $a0               # its address
        lbu     $t2, 0($t1)                 # what is on it
        sltiu   $v0, $t2, 1                 # 1 if nothing
        j       stub_spoil                  # which returns to our caller

#-------------------------------------------------------------------------------
# int flip_pieces(char *board, int size, int row, int col)
# Flips nothing, and returns $v0 = 0.
# Registers: $a0 board, $a1 size, $a2 row, $a3 col, $t1 the square, $t2 its disc
#-------------------------------------------------------------------------------
flip_pieces:                                # (board, size, row, col)
        bgeu    $a2, $a1, stub_wrong        # the row is off the board
        bgeu    $a3, $a1, stub_wrong        # or the column
        mul     $t1, $a2, $a1               # the start of the row
        addu    $t1, $t1, $a3               # the square
        addu    $t1, $t1, $a0               # its address
        lbu     $t2, 0($t1)                 # what is on it
        beqz    $t2, stub_wrong             # the caller must put the disc down first
        li      $v0, 0                      # nothing flips
stub_spoil:                                 # the shared end
        li      $v1, -9999                  # no caller may rely on it
        li      $a0, -9999                  # no caller may rely on it
        li      $a1, -9999                  # no caller may rely on it
        li      $a2, -9999                  # no caller may rely on it
        li      $a3, -9999                  # no caller may rely on it
        li      $t0, -9999                  # no caller may rely on it
        li      $t1, -9999                  # no caller may rely on it
        li      $t2, -9999                  # no caller may rely on it
        li      $t3, -9999                  # no caller may rely on it
        li      $t4, -9999                  # no caller may rely on it
        li      $t5, -9999                  # no caller may rely on it
        li      $t6, -9999                  # no caller may rely on it
        li      $t7, -9999                  # no caller may rely on it
        li      $t8, -9999                  # no caller may rely on it
        li      $t9, -9999                  # no caller may rely on it
        jr      $ra                         # return
stub_wrong:                                 # an argument is wrong
        la      $a0, stub_message           # say so
        li      $v0, 4                      # print_string
        syscall                             # print it
        li      $v0, 10                     # exit
        syscall                             # leave
        .data                               # the one message
stub_message:   .asciiz "\nA stub was called with a wrong argument.\n" # before the exit
