# Othello on any even board from 4x4 to 20x20. White (+) moves first.
# It needs check_move and flip_pieces, from moves.s or from anyone else:
#
#     cat othello.s moves.s > game.s
#     spim -file game.s [--black P] [--white P]      P is human, greedy or minimax
#
# A square is row * size + col. Routines keep $s0-$s7, $sp and $ra, and nothing else.

#-------------------------------------------------------------------------------
# The state of the game, and its messages.
# Registers: none
#-------------------------------------------------------------------------------
        .data                               # variables and strings
kinds:          .word 0, 0                  # Black's and White's: 0 human, 1 greedy, 2 minimax
kind_names:     .word name_human, name_greedy, name_minimax # in that order
board:          .space 400                  # '*' Black, '+' White, 0 empty; in whole words
trial:          .space 400                  # a copy on which minimax tries a move
line:           .space 260                  # the line being read, in whole words
name_human:     .asciiz "human"             # a kind of player
name_greedy:    .asciiz "greedy"            # another
name_minimax:   .asciiz "minimax"           # and the third
option_black:   .asciiz "--black"           # an option
option_white:   .asciiz "--white"           # the other
usage:          .asciiz "Usage: othello [--black P] [--white P], with P human, greedy or minimax\n" # after a wrong one
size_prompt:    .asciiz "Enter board size [4,6,8,...,20]: " # the first question
row_prompt:     .asciiz " enter your row: " # after the player's sign
column_prompt:  .asciiz " enter your column: " # the same
indent:         .asciiz "  "                # before the column letters
black_has:      .asciiz "* has: "           # before Black's total
white_has:      .asciiz "\n+ has: "         # before White's
black_wins:     .asciiz "\n* Wins!\n"       # one ending
white_wins:     .asciiz "\n+ Wins!\n"       # another
drawn:          .asciiz "\nDraw!\n"         # and the third

#-------------------------------------------------------------------------------
# main: the loop of the game. It never returns.
# Registers: $s0 size, $s1 player, $s2 empty squares, $s3 passes in a row
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  main                        # where the program starts
main:                                       # (argc, argv)
        addiu   $sp, $sp, -16               # four argument slots for callees
        jal     read_options                # who plays?
        jal     init_board                  # on what board?
        move    $s0, $v0                    # its size
        li      $s1, 43                     # '+' moves first
        mul     $s2, $s0, $s0               # all squares
        addiu   $s2, $s2, -4                # but the four in the centre are empty
        li      $s3, 0                      # nobody has passed
main_turn:                                  # one player's turn
        move    $a0, $s0                    # size
        move    $a1, $s1                    # player
        jal     print_board                 # show it, and count the moves
        beqz    $s2, main_end               # the board is full
        addiu   $s3, $s3, 1                 # suppose that this is a pass
        beqz    $v0, main_next              # it is
        li      $s3, 0                      # it is not
        andi    $t0, $s1, 1                 # 0 for '*' and 1 for '+'
        sll     $t0, $t0, 2                 # as an offset in words
        lw      $a2, kinds($t0)             # what kind of player is it?
        move    $a0, $s0                    # size
        move    $a1, $s1                    # player
        beqz    $a2, main_human             # a person
        jal     computer_move               # the computer picks a square
        j       main_place                  # play it
main_human:                                 # a person's move
        jal     human_move                  # the person picks a square
main_place:                                 # $v0 is a legal square
        la      $a0, board                  # the board
        move    $a1, $s0                    # its size
        move    $a2, $v0                    # the square
        move    $a3, $s1                    # player
        jal     place                       # make the move
        addiu   $s2, $s2, -1                # one empty square less
main_next:                                  # change sides
        xori    $s1, $s1, 1                 # '*' and '+' differ in their last bit
        blt     $s3, 2, main_turn           # two passes in a row end the game
main_end:                                   # the game is over
        move    $a0, $s0                    # size
        jal     check_board                 # who won?
        li      $v0, 10                     # exit
        syscall                             # leave with status 0

#-------------------------------------------------------------------------------
# same_text: returns $v0 = 1 if the strings $a0 and $a1 are equal, else 0.
# Registers: $t0 and $t1 a byte of each
#-------------------------------------------------------------------------------
same_text:                                  # (one, other)
        lbu     $t0, 0($a0)                 # a byte of one
        lbu     $t1, 0($a1)                 # and of the other
        addiu   $a0, $a0, 1                 # step along one
        addiu   $a1, $a1, 1                 # and the other
        bne     $t0, $t1, same_done         # they differ
        bnez    $t0, same_text              # equal so far, and not ended
same_done:                                  # they differ, or both have ended
        seq     $v0, $t0, $t1               # which?
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# read_options: fills kinds from the $a0 arguments at $a1, or exits with status 2.
# spim passes the program's name first and MARS does not, so a first argument
# that is no option is skipped.
# Registers: $s0 arguments left, $s1 the next one, $s2 offset in kinds, $s3 a kind
#-------------------------------------------------------------------------------
read_options:                               # (argc, argv)
        addiu   $sp, $sp, -40               # make a frame, with four argument slots for callees
        sw      $ra, 36($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        sw      $s2, 24($sp)                # save the caller's $s2
        sw      $s3, 28($sp)                # save the caller's $s3
        move    $s0, $a0                    # argc
        move    $s1, $a1                    # argv
        blez    $s0, options_done           # there are none
        lw      $t0, 0($s1)                 # the first
        lbu     $t0, 0($t0)                 # its first byte
        beq     $t0, 45, options_next       # '-' starts an option
        addiu   $s0, $s0, -1                # the program's name
        addiu   $s1, $s1, 4                 # is skipped
options_next:                               # one option and its value
        beqz    $s0, options_done           # none is left
        blt     $s0, 2, options_bad         # it has no value
        li      $s2, 0                      # suppose that it is Black's
        lw      $a0, 0($s1)                 # the option
        la      $a1, option_black           # against "--black"
        jal     same_text                   # compare
        bnez    $v0, options_value          # it is
        li      $s2, 4                      # then it must be White's
        lw      $a0, 0($s1)                 # the option
        la      $a1, option_white           # against "--white"
        jal     same_text                   # compare
        beqz    $v0, options_bad            # it is neither
options_value:                              # find the value among the kinds
        li      $s3, -1                     # before the first
options_kind:                               # try the next kind
        addiu   $s3, $s3, 1                 # its number
        beq     $s3, 3, options_bad         # there is no other
        sll     $t0, $s3, 2                 # as an offset in words
        lw      $a1, kind_names($t0)        # its name
        lw      $a0, 4($s1)                 # against the value
        jal     same_text                   # compare
        beqz    $v0, options_kind           # not this one
        sw      $s3, kinds($s2)             # seat that kind
        addiu   $s0, $s0, -2                # two arguments are used
        addiu   $s1, $s1, 8                 # step past them
        j       options_next                # again
options_bad:                                # a wrong argument
        la      $a0, usage                  # how to use the program
        li      $v0, 4                      # print_string
        syscall                             # print it
        li      $a0, 2                      # status 2: bad usage
        li      $v0, 17                     # exit2
        syscall                             # leave
options_done:                               # all are read
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $s2, 24($sp)                # restore the caller's $s2
        lw      $s3, 28($sp)                # restore the caller's $s3
        lw      $ra, 36($sp)                # restore the return address
        addiu   $sp, $sp, 40                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# init_board: asks for the size, sets the board up, and returns $v0 = the size.
# Registers: $v0 size, $t0 a square, $t1 an offset or a disc
#-------------------------------------------------------------------------------
init_board:                                 # takes no argument
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
init_ask:                                   # ask for the size
        la      $a0, size_prompt            # the question
        li      $v0, 4                      # print_string
        syscall                             # print it
        jal     read_number                 # 0 if the answer is no number
        blt     $v0, 4, init_ask            # too small
        bgt     $v0, 20, init_ask           # too large
        andi    $t0, $v0, 1                 # its last bit
        bnez    $t0, init_ask               # odd
        li      $t1, 400                    # the end of the board
init_clear:                                 # empty it, from the end
        addiu   $t1, $t1, -4                # one word back
        sw      $zero, board($t1)           # four empty squares
        bnez    $t1, init_clear             # until the start
        srl     $t0, $v0, 1                 # half the size
        addiu   $t0, $t0, -1                # the centre's first row and column
        addiu   $t1, $v0, 1                 # a step along the diagonal
        mul     $t0, $t0, $t1               # the centre's top left square
        la      $t1, board                  # the board
        addu    $t0, $t0, $t1               # that square's address
        li      $t1, 43                     # '+'
        li      $t2, 42                     # '*'
        sb      $t1, 0($t0)                 # White top left
        sb      $t2, 1($t0)                 # Black top right
        addu    $t0, $t0, $v0               # one row down
        sb      $t2, 0($t0)                 # Black bottom left
        sb      $t1, 1($t0)                 # White bottom right
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# flips_at: returns $v0 = what player $a3 would flip on square $a2 of the board $a0,
# whose size is $a1. check_move is asked only about empty squares.
# Registers: $t0 what is on the square
#-------------------------------------------------------------------------------
flips_at:                                   # (board, size, square, player)
        addu    $t0, $a0, $a2               # the square's address
        lbu     $t0, 0($t0)                 # what is on it
        li      $v0, 0                      # a taken square flips nothing
        bnez    $t0, flips_done             # it is taken
        addiu   $sp, $sp, -24               # make a frame, with five argument slots
        sw      $ra, 20($sp)                # save the return address
        sw      $a3, 16($sp)                # the fifth argument: player
        divu    $a2, $a1                    # split the square
        mflo    $a2                         # into its row
        mfhi    $a3                         # and its column
        jal     check_move                  # count the flips
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
flips_done:                                 # the count is in $v0
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# place: plays for player $a3 on square $a2 of the board $a0, whose size is $a1.
# Registers: $t0 the square's address
#-------------------------------------------------------------------------------
place:                                      # (board, size, square, player)
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
        addu    $t0, $a0, $a2               # the square's address
        sb      $a3, 0($t0)                 # the disc goes down first
        divu    $a2, $a1                    # split the square
        mflo    $a2                         # into its row
        mfhi    $a3                         # and its column
        jal     flip_pieces                 # turn what it outflanks
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# print_board: prints the board of size $a0, with an X on each move of player $a1.
# Returns $v0 = how many moves there are.
# Registers: $s0 size, $s1 player, $s2 square, $s3 moves, $s4 the end of the row
#-------------------------------------------------------------------------------
print_board:                                # (size, player)
        addiu   $sp, $sp, -40               # make a frame, with four argument slots for callees
        sw      $ra, 36($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        sw      $s2, 24($sp)                # save the caller's $s2
        sw      $s3, 28($sp)                # save the caller's $s3
        sw      $s4, 32($sp)                # save the caller's $s4
        move    $s0, $a0                    # size
        move    $s1, $a1                    # player
        la      $a0, indent                 # room for the row letters
        li      $v0, 4                      # print_string
        syscall                             # print it
        li      $s2, 0                      # the first column
print_letter:                               # one column letter
        addiu   $a0, $s2, 65                # counted from 'A'
        li      $v0, 11                     # print_char
        syscall                             # print it
        addiu   $s2, $s2, 1                 # the next column
        blt     $s2, $s0, print_letter      # some are left
        li      $s2, 0                      # the first square
        li      $s3, 0                      # no moves yet
print_row:                                  # start a row
        li      $a0, 10                     # end the line above
        li      $v0, 11                     # print_char
        syscall                             # print it
        divu    $s2, $s0                    # which row is this?
        mflo    $a0                         # its number
        addiu   $a0, $a0, 65                # counted from 'A'
        li      $v0, 11                     # print_char
        syscall                             # print it
        li      $a0, 32                     # a space
        li      $v0, 11                     # print_char
        syscall                             # print it
        addu    $s4, $s2, $s0               # where the row ends
print_square:                               # one square
        la      $a0, board                  # the board
        move    $a1, $s0                    # its size
        move    $a2, $s2                    # the square
        move    $a3, $s1                    # who would play there
        jal     flips_at                    # how many would it flip?
        beqz    $v0, print_plain            # it is no move
        addiu   $s3, $s3, 1                 # count the move
        li      $a0, 88                     # 'X'
        j       print_symbol                # show it
print_plain:                                # a disc, or nothing
        lbu     $a0, board($s2)             # what is on the square
        bnez    $a0, print_symbol           # a disc shows as itself
        li      $a0, 32                     # an empty square as a space
print_symbol:                               # $a0 is what to show
        li      $v0, 11                     # print_char
        syscall                             # print it
        addiu   $s2, $s2, 1                 # the next square
        blt     $s2, $s4, print_square      # the row goes on
        mul     $t0, $s0, $s0               # the number of squares
        blt     $s2, $t0, print_row         # the board goes on
        li      $a0, 10                     # end the last row
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $v0, $s3                    # return the number of moves
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $s2, 24($sp)                # restore the caller's $s2
        lw      $s3, 28($sp)                # restore the caller's $s3
        lw      $s4, 32($sp)                # restore the caller's $s4
        lw      $ra, 36($sp)                # restore the return address
        addiu   $sp, $sp, 40                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# check_board: prints the totals and the winner on the board of size $a0.
# Registers: $t0 Black's discs, $t1 White's, $t2 a square, $t3 its disc, $t4 a match
#-------------------------------------------------------------------------------
check_board:                                # (size)
        li      $t0, 0                      # Black has none so far
        li      $t1, 0                      # nor has White
        mul     $t2, $a0, $a0               # just past the last square
count_square:                               # count from the end
        addiu   $t2, $t2, -1                # one square back
        lbu     $t3, board($t2)             # what is on it
        seq     $t4, $t3, 42                # 1 for '*'
        addu    $t0, $t0, $t4               # Black's total
        seq     $t4, $t3, 43                # 1 for '+'
        addu    $t1, $t1, $t4               # White's total
        bnez    $t2, count_square           # until the first square
        la      $a0, black_has              # Black's label
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $t0                    # Black's total
        li      $v0, 1                      # print_int
        syscall                             # print it
        la      $a0, white_has              # White's label
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $t1                    # White's total
        li      $v0, 1                      # print_int
        syscall                             # print it
        la      $a0, black_wins             # suppose that Black won
        bgt     $t0, $t1, count_verdict     # it did
        la      $a0, white_wins             # suppose that White won
        blt     $t0, $t1, count_verdict     # it did
        la      $a0, drawn                  # neither did
count_verdict:                              # $a0 is the last line
        li      $v0, 4                      # print_string
        syscall                             # print it
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# prompt: prints the sign of player $a0, then the string $a1.
# Registers: $a0 and $v0 for syscalls
#-------------------------------------------------------------------------------
prompt:                                     # (player, text)
        li      $v0, 11                     # print_char
        syscall                             # print the sign
        move    $a0, $a1                    # the text
        li      $v0, 4                      # print_string
        syscall                             # print it
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# human_move: asks player $a1 until it gets a legal move; returns $v0 = its square.
# Both letters are read before either is judged.
# Registers: $s0 size, $s1 player, $s2 the row, then the square
#-------------------------------------------------------------------------------
human_move:                                 # (size, player)
        addiu   $sp, $sp, -32               # make a frame, with four argument slots for callees
        sw      $ra, 28($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        sw      $s2, 24($sp)                # save the caller's $s2
        move    $s0, $a0                    # size
        move    $s1, $a1                    # player
human_ask:                                  # ask for both letters
        move    $a0, $s1                    # player
        la      $a1, row_prompt             # the row
        jal     prompt                      # ask
        jal     read_letter                 # over 25 if it is no letter
        move    $s2, $v0                    # keep the row
        move    $a0, $s1                    # player
        la      $a1, column_prompt          # the column
        jal     prompt                      # ask
        jal     read_letter                 # over 25 if it is no letter
        bge     $s2, $s0, human_ask         # no such row
        bge     $v0, $s0, human_ask         # no such column
        mul     $s2, $s2, $s0               # the start of the row
        addu    $s2, $s2, $v0               # the square
        la      $a0, board                  # the board
        move    $a1, $s0                    # its size
        move    $a2, $s2                    # the square
        move    $a3, $s1                    # who would play there
        jal     flips_at                    # how many would it flip?
        beqz    $v0, human_ask              # an illegal move
        move    $v0, $s2                    # return the square
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $s2, 24($sp)                # restore the caller's $s2
        lw      $ra, 28($sp)                # restore the return address
        addiu   $sp, $sp, 32                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# best_reply: returns $v0 = the most that the opponent can flip after player $a1
# has played on square $a2 of the board of size $a0.
# Registers: $s0 size, $s1 the opponent, $s2 a square, $s3 the most, $t0 an offset
#-------------------------------------------------------------------------------
best_reply:                                 # (size, player, square)
        addiu   $sp, $sp, -40               # make a frame, with four argument slots for callees
        sw      $ra, 36($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        sw      $s2, 24($sp)                # save the caller's $s2
        sw      $s3, 28($sp)                # save the caller's $s3
        move    $s0, $a0                    # size
        xori    $s1, $a1, 1                 # the opponent
        mul     $s2, $s0, $s0               # the number of squares, which is whole words
        move    $t0, $s2                    # just past the last
reply_copy:                                 # copy the board, from the end
        addiu   $t0, $t0, -4                # one word back
        lw      $t1, board($t0)             # four squares
        sw      $t1, trial($t0)             # into the copy
        bnez    $t0, reply_copy             # until the start
        move    $a3, $a1                    # player; the square is already in $a2
        move    $a1, $s0                    # size
        la      $a0, trial                  # the copy
        jal     place                       # try the move
        li      $s3, 0                      # with no reply, the most is 0
reply_square:                               # try replies, from the end
        addiu   $s2, $s2, -1                # one square back
        la      $a0, trial                  # the board
        move    $a1, $s0                    # its size
        move    $a2, $s2                    # the square
        move    $a3, $s1                    # who would play there
        jal     flips_at                    # how many would it flip?
        ble     $v0, $s3, reply_next        # no more than the most so far
        move    $s3, $v0                    # the new most
reply_next:                                 # move on
        bnez    $s2, reply_square           # until the first square
        move    $v0, $s3                    # return the most
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $s2, 24($sp)                # restore the caller's $s2
        lw      $s3, 28($sp)                # restore the caller's $s3
        lw      $ra, 36($sp)                # restore the return address
        addiu   $sp, $sp, 40                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# computer_move: returns $v0 = the first square that flips most for player $a1;
# for kind $a2 = 2, less the best reply. It prints what a person would have typed.
# Registers: $s0 size, $s1 player, $s2 kind, $s3 square, $s4 best square,
#   $s5 the best merit, $s6 this square's merit
#-------------------------------------------------------------------------------
computer_move:                              # (size, player, kind)
        addiu   $sp, $sp, -48               # make a frame, with four argument slots for callees
        sw      $ra, 44($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        sw      $s2, 24($sp)                # save the caller's $s2
        sw      $s3, 28($sp)                # save the caller's $s3
        sw      $s4, 32($sp)                # save the caller's $s4
        sw      $s5, 36($sp)                # save the caller's $s5
        sw      $s6, 40($sp)                # save the caller's $s6
        move    $s0, $a0                    # size
        move    $s1, $a1                    # player
        move    $s2, $a2                    # kind
        li      $s3, 0                      # the first square
        li      $s5, -1000                  # below any merit
computer_square:                            # judge one square
        la      $a0, board                  # the board
        move    $a1, $s0                    # its size
        move    $a2, $s3                    # the square
        move    $a3, $s1                    # who would play there
        jal     flips_at                    # how many would it flip?
        beqz    $v0, computer_next          # it is no move
        move    $s6, $v0                    # greedy counts only that
        bne     $s2, 2, computer_judge      # and this is greedy
        move    $a0, $s0                    # size
        move    $a1, $s1                    # player
        move    $a2, $s3                    # square
        jal     best_reply                  # what would it cost?
        subu    $s6, $s6, $v0               # minimax takes that off
computer_judge:                             # compare
        ble     $s6, $s5, computer_next     # a tie goes to the earlier square
        move    $s4, $s3                    # the new best square
        move    $s5, $s6                    # and its merit
computer_next:                              # move on
        addiu   $s3, $s3, 1                 # the next square
        mul     $t0, $s0, $s0               # the number of squares
        blt     $s3, $t0, computer_square   # some are left
        move    $a0, $s1                    # player
        la      $a1, row_prompt             # the row
        jal     prompt                      # as if asking
        divu    $s4, $s0                    # split the square
        mflo    $a0                         # its row
        addiu   $a0, $a0, 65                # counted from 'A'
        li      $v0, 11                     # print_char
        syscall                             # print it
        li      $a0, 10                     # a line feed
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $s1                    # player
        la      $a1, column_prompt          # the column
        jal     prompt                      # as if asking
        divu    $s4, $s0                    # split the square
        mfhi    $a0                         # its column
        addiu   $a0, $a0, 65                # counted from 'A'
        li      $v0, 11                     # print_char
        syscall                             # print it
        li      $a0, 10                     # a line feed
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $v0, $s4                    # return the square
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $s2, 24($sp)                # restore the caller's $s2
        lw      $s3, 28($sp)                # restore the caller's $s3
        lw      $s4, 32($sp)                # restore the caller's $s4
        lw      $s5, 36($sp)                # restore the caller's $s5
        lw      $s6, 40($sp)                # restore the caller's $s6
        lw      $ra, 44($sp)                # restore the return address
        addiu   $sp, $sp, 48                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# read_chunk: reads up to 256 bytes of a line into line.
# Returns $v0 = how many, the line feed included; 0 at the end of input.
# The input may hold NULs, so the end is the last NUL in a buffer that had none.
# Registers: $t0 cursor, $t1 the end of the buffer, $t2 a byte or filler, $a0 the buffer
#-------------------------------------------------------------------------------
read_chunk:                                 # takes no argument
        la      $a0, line                   # the buffer
        addiu   $t1, $a0, 260               # its end
        move    $t0, $a0                    # start at its first word
        li      $t2, -1                     # four bytes that are not NUL
chunk_fill:                                 # fill the buffer
        sw      $t2, 0($t0)                 # one word of it
        addiu   $t0, $t0, 4                 # on to the next
        bne     $t0, $t1, chunk_fill        # until the end
        li      $a1, 257                    # 256 bytes and a NUL
        li      $v0, 8                      # read_string
        syscall                             # read
chunk_seek:                                 # walk back to the NUL that ends what was read
        addiu   $t0, $t0, -1                # one byte back
        lbu     $t2, 0($t0)                 # fetch it
        bnez    $t2, chunk_seek             # still filler
        subu    $v0, $t0, $a0               # the length
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# read_line: reads a line, and trims spaces and carriage returns from its ends.
# Returns $v0 = its start and $v1 = its length. Over 255 bytes counts as empty.
# At the end of input it exits with status 1.
# Registers: $s0 whether the line is too long, $t0 a byte, $t1 an address
#-------------------------------------------------------------------------------
read_line:                                  # takes no argument
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        li      $s0, 0                      # not too long so far
        jal     read_chunk                  # the start of the line
        bnez    $v0, line_judge             # there is one
        li      $a0, 1                      # status 1: the input has ended
        li      $v0, 17                     # exit2
        syscall                             # leave
line_more:                                  # the line goes on
        li      $s0, 1                      # so it is too long
        jal     read_chunk                  # throw more of it away
        beqz    $v0, line_whole             # the input ended in it
line_judge:                                 # was that all of the line?
        la      $t1, line                   # the buffer
        addu    $t1, $t1, $v0               # just past what was read
        lbu     $t0, -1($t1)                # the last byte
        beq     $t0, 10, line_feed          # a line feed ends the line
        beq     $v0, 256, line_more         # a full buffer without one does not
        j       line_whole                  # a last line that has no line feed
line_feed:                                  # drop the line feed
        addiu   $v0, $v0, -1                # one byte less
line_whole:                                 # the whole line is read
        move    $v1, $v0                    # its length
        la      $v0, line                   # its start
        beqz    $s0, line_trim_end          # it fits
        li      $v1, 0                      # too long: no answer
line_trim_end:                              # trim the end
        beqz    $v1, line_done              # nothing is left
        addu    $t1, $v0, $v1               # just past the end
        lbu     $t0, -1($t1)                # the last byte
        beq     $t0, 32, line_cut_end       # a space
        bne     $t0, 13, line_trim_start    # not a carriage return either
line_cut_end:                               # a blank at the end
        addiu   $v1, $v1, -1                # cut it
        j       line_trim_end               # look again
line_trim_start:                            # trim the start; some byte is not blank
        lbu     $t0, 0($v0)                 # the first byte
        beq     $t0, 32, line_cut_start     # a space
        bne     $t0, 13, line_done          # not a carriage return either
line_cut_start:                             # a blank at the start
        addiu   $v0, $v0, 1                 # step over it
        addiu   $v1, $v1, -1                # one byte less
        j       line_trim_start             # look again
line_done:                                  # the answer is in $v0 and $v1
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# read_number: returns $v0 = the line's number, 1 to 2147483647, or else 0.
# Registers: $t0 the next byte's address, $v1 bytes left, $t1 a digit
#-------------------------------------------------------------------------------
read_number:                                # takes no argument
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
        jal     read_line                   # get the answer
        move    $t0, $v0                    # start at its first byte
        li      $v0, 0                      # no digits yet
number_digit:                               # take one digit
        beqz    $v1, number_done            # none is left
        lbu     $t1, 0($t0)                 # the byte
        addiu   $t1, $t1, -48               # its value, if it is a digit
        bgeu    $t1, 10, number_bad         # unsigned, so bytes below '0' fail too
        bgt     $v0, 214748364, number_bad  # ten times this would not fit
        mul     $v0, $v0, 10                # shift the digits up
        addu    $v0, $v0, $t1               # add this one
        bltz    $v0, number_bad             # it went past 2147483647
        addiu   $t0, $t0, 1                 # on to the next byte
        addiu   $v1, $v1, -1                # one less to go
        j       number_digit                # again
number_bad:                                 # not a number that fits
        li      $v0, 0                      # say so
number_done:                                # the result is in $v0
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# read_letter: returns $v0 = 0 for a or A, up to 25; anything else gives over 25.
# Registers: $t0 the letter
#-------------------------------------------------------------------------------
read_letter:                                # takes no argument
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
        jal     read_line                   # get the answer
        lbu     $t0, 0($v0)                 # its first byte
        ori     $t0, $t0, 32                # in lower case
        addiu   $t0, $t0, -97               # counted from 'a'
        andi    $v0, $t0, 255               # bytes below 'a' wrap round to large numbers
        beq     $v1, 1, letter_done         # an answer of one byte
        li      $v0, 255                    # any other length is no letter
letter_done:                                # the result is in $v0
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return
