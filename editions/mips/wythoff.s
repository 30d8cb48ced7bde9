# Wythoff's game with the halving rule: a person against a computer that moves at random.
#
#     spim -file wythoff.s
#
# A heap is 0 for a, 1 for b and 2 for both. Routines keep $s0-$s7, $sp and $ra.

#-------------------------------------------------------------------------------
# The state of the game, and its messages.
# Registers: none
#-------------------------------------------------------------------------------
        .data                               # variables and strings
m_w:            .word 0                     # one half of the generator's state
m_z:            .word 0                     # the other half
heap_a:         .word 0                     # marbles in heap a
heap_b:         .word 0                     # marbles in heap b
line:           .space 260                  # the line being read, in whole words
welcome:        .ascii "Welcome to Wythoff's Game!\n" # the first line, which runs on
banner:         .ascii ""                   # put your version and author lines here, each with \n
        .asciiz "Enter two positive numbers to initialize the random number generator.\n" # and the last
seed_before:    .asciiz "Number "           # before a seed's number
seed_after:     .asciiz ": "                # after it
heading:        .asciiz "HeapA   HeapB\n-------------\n " # above the heaps
gap:            .asciiz "     "             # between them
which_heap:     .asciiz "What heap would you like to draw from? Enter 'a', 'b', or 'c' for both: " # the first question
many_before:    .asciiz "How many marbles do you want to remove from heap " # the second, before the heap
many_after:     .asciiz "? "                # and after it
bad_letter:     .asciiz "Please enter a, b or c.\n" # no such heap
bad_heap:       .asciiz "You cannot draw from an empty heap.\n" # nothing there
bad_number:     .asciiz "Please enter a whole number from 1 to " # before the limit
full_stop:      .asciiz ".\n"               # after it
chose:          .asciiz "Computer selected to remove " # before the computer's count
from_heap:      .asciiz " from heap "       # before its heap
user_won:       .asciiz "*** You win! ***\n" # one ending
computer_won:   .asciiz "*** Welcome to our new computer overlords! ***\n" # the other

#-------------------------------------------------------------------------------
# main: seeds the generator, fills the heaps, and alternates turns. It never returns.
# Registers: $a0-$a3 and $v0 for calls
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  main                        # where the program starts
main:                                       # takes no argument
        addiu   $sp, $sp, -16               # four argument slots for callees
        la      $a0, welcome                # the greeting
        li      $v0, 4                      # print_string
        syscall                             # print it
        li      $a0, 49                     # '1'
        jal     ask_seed                    # the first seed
        sw      $v0, m_w                    # keep it
        li      $a0, 50                     # '2'
        jal     ask_seed                    # the second seed
        sw      $v0, m_z                    # keep it
        li      $a0, 10                     # the smallest heap
        li      $a1, 50                     # the largest
        jal     random_in_range             # draw a size
        sw      $v0, heap_a                 # for heap a
        li      $a0, 10                     # the smallest heap
        li      $a1, 50                     # the largest
        jal     random_in_range             # draw a size
        sw      $v0, heap_b                 # for heap b
main_round:                                 # one move by each player
        jal     print_game                  # show the heaps
        jal     user_turn                   # the person moves first
        la      $a0, user_won               # the ending if that was the last marble
        beqz    $v0, main_end               # it was
        jal     computer_turn               # then the computer
        bnez    $v0, main_round             # marbles remain
        la      $a0, computer_won           # it took the last one
main_end:                                   # $a0 says who won
        li      $v0, 4                      # print_string
        syscall                             # print it
        li      $v0, 10                     # exit
        syscall                             # leave with status 0

#-------------------------------------------------------------------------------
# get_random: returns $v0 = the next 32 random bits.
# Sums use addu: they overflow on purpose, and add would trap.
# Registers: $t0 m_z, $t1 m_w, $t2 a low half
#-------------------------------------------------------------------------------
get_random:                                 # takes no argument
        lw      $t0, m_z                    # the old m_z
        andi    $t2, $t0, 65535             # its low half
        mul     $t2, $t2, 36969             # times its multiplier
        srl     $t0, $t0, 16                # its high half
        addu    $t0, $t0, $t2               # the new m_z
        sw      $t0, m_z                    # keep it
        lw      $t1, m_w                    # the old m_w
        andi    $t2, $t1, 65535             # its low half
        mul     $t2, $t2, 18000             # times its multiplier
        srl     $t1, $t1, 16                # its high half
        addu    $t1, $t1, $t2               # the new m_w
        sw      $t1, m_w                    # keep it
        sll     $v0, $t0, 16                # m_z in the high half
        addu    $v0, $v0, $t1               # plus m_w
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# random_in_range: returns $v0 = a random number from $a0 to $a1.
# Registers: $s0 the lowest number, $s1 how many numbers there are
#-------------------------------------------------------------------------------
random_in_range:                            # (low, high)
        addiu   $sp, $sp, -32               # make a frame, with four argument slots for callees
        sw      $ra, 28($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        move    $s0, $a0                    # low
        subu    $s1, $a1, $a0               # high - low
        addiu   $s1, $s1, 1                 # both ends count
        jal     get_random                  # 32 bits
        divu    $v0, $s1                    # unsigned, since the top bit may be set
        mfhi    $v0                         # the remainder
        addu    $v0, $v0, $s0               # counted from low
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $ra, 28($sp)                # restore the return address
        addiu   $sp, $sp, 32                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# limit: returns $v0 = the most that may be drawn from heap $a0; 0 if it is empty.
# Registers: $v0 the marbles that count, $t0 heap b
#-------------------------------------------------------------------------------
limit:                                      # (heap)
        lw      $v0, heap_a                 # suppose that heap a counts
        beqz    $a0, limit_halve            # it was asked for
        lw      $t0, heap_b                 # heap b
        beq     $a0, 1, limit_b             # that was asked for
        ble     $v0, $t0, limit_halve       # for both, the smaller counts
limit_b:                                    # heap b counts
        move    $v0, $t0                    # take its size
limit_halve:                                # half may be drawn
        ble     $v0, 1, limit_done          # but a last marble may go too
        srl     $v0, $v0, 1                 # half, rounded down
limit_done:                                 # the result is in $v0
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# draw: takes $a1 marbles from heap $a0, and returns $v0 = those left in all.
# Registers: $t0 heap a, $t1 heap b
#-------------------------------------------------------------------------------
draw:                                       # (heap, count)
        lw      $t0, heap_a                 # heap a
        lw      $t1, heap_b                 # heap b
        beq     $a0, 1, draw_b              # only b was chosen
        subu    $t0, $t0, $a1               # take from a
        beqz    $a0, draw_done              # only a was chosen
draw_b:                                     # b, or both
        subu    $t1, $t1, $a1               # take from b
draw_done:                                  # store the heaps
        sw      $t0, heap_a                 # heap a
        sw      $t1, heap_b                 # heap b
        addu    $v0, $t0, $t1               # their sum
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# print_game: prints both heaps.
# Registers: $a0 and $v0 for syscalls
#-------------------------------------------------------------------------------
print_game:                                 # takes no argument
        la      $a0, heading                # the heading
        li      $v0, 4                      # print_string
        syscall                             # print it
        lw      $a0, heap_a                 # heap a
        li      $v0, 1                      # print_int
        syscall                             # print it
        la      $a0, gap                    # the gap
        li      $v0, 4                      # print_string
        syscall                             # print it
        lw      $a0, heap_b                 # heap b
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 10                     # a line feed
        li      $v0, 11                     # print_char
        syscall                             # print it
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# ask_number: asks until it gets a number from 1 to $a3, and returns it in $v0.
# The question is the string $a0, the character $a1 and the string $a2.
# Registers: $s0-$s3 the four arguments
#-------------------------------------------------------------------------------
ask_number:                                 # (before, mark, after, most)
        addiu   $sp, $sp, -40               # make a frame, with four argument slots for callees
        sw      $ra, 36($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
        sw      $s2, 24($sp)                # save the caller's $s2
        sw      $s3, 28($sp)                # save the caller's $s3
        move    $s0, $a0                    # before
        move    $s1, $a1                    # mark
        move    $s2, $a2                    # after
        move    $s3, $a3                    # most
ask_again:                                  # put the question
        move    $a0, $s0                    # its start
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $s1                    # its mark
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $s2                    # its end
        li      $v0, 4                      # print_string
        syscall                             # print it
        jal     read_number                 # 0 if the answer is no number
        beqz    $v0, ask_refuse             # it is not
        ble     $v0, $s3, ask_done          # it is in range
ask_refuse:                                 # say what is wanted
        la      $a0, bad_number             # the reason
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $s3                    # the limit
        li      $v0, 1                      # print_int
        syscall                             # print it
        la      $a0, full_stop              # the end of the line
        li      $v0, 4                      # print_string
        syscall                             # print it
        j       ask_again                   # the same question
ask_done:                                   # the number is in $v0
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $s2, 24($sp)                # restore the caller's $s2
        lw      $s3, 28($sp)                # restore the caller's $s3
        lw      $ra, 36($sp)                # restore the return address
        addiu   $sp, $sp, 40                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# ask_seed: asks for the seed whose digit is $a0, and returns it in $v0.
# Registers: $a0-$a3 the arguments of ask_number
#-------------------------------------------------------------------------------
ask_seed:                                   # (digit)
        move    $a1, $a0                    # the digit marks the question
        la      $a0, seed_before            # its start
        la      $a2, seed_after             # its end
        li      $a3, 2147483647             # the largest seed
        j       ask_number                  # which returns straight to our caller

#-------------------------------------------------------------------------------
# ask_heap: asks until it gets a heap that can be drawn from; returns it in $v0.
# Registers: $s0 the heap
#-------------------------------------------------------------------------------
ask_heap:                                   # takes no argument
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
heap_again:                                 # put the question
        la      $a0, which_heap             # the question
        li      $v0, 4                      # print_string
        syscall                             # print it
        jal     read_letter                 # 0, 1 or 2 for a, b or c
        move    $s0, $v0                    # the heap
        la      $a0, bad_letter             # the reason if there is no such heap
        bgt     $s0, 2, heap_refuse         # there is not
        move    $a0, $s0                    # the heap
        jal     limit                       # 0 if it is empty
        bnez    $v0, heap_done              # it is not
        la      $a0, bad_heap               # the reason
heap_refuse:                                # $a0 is the reason
        li      $v0, 4                      # print_string
        syscall                             # print it
        j       heap_again                  # the same question
heap_done:                                  # a good heap
        move    $v0, $s0                    # return it
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# user_turn: makes the person's move, and returns $v0 = the marbles left.
# Registers: $s0 the heap
#-------------------------------------------------------------------------------
user_turn:                                  # takes no argument
        addiu   $sp, $sp, -24               # make a frame, with four argument slots for callees
        sw      $ra, 20($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        jal     ask_heap                    # which heap?
        move    $s0, $v0                    # keep it
        move    $a0, $s0                    # the heap
        jal     limit                       # the most that may go
        move    $a3, $v0                    # is the most to accept
        la      $a0, many_before            # the question's start
        addiu   $a1, $s0, 97                # the heap's letter
        la      $a2, many_after             # the question's end
        jal     ask_number                  # how many?
        move    $a0, $s0                    # the heap
        move    $a1, $v0                    # the count
        jal     draw                        # take them
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $ra, 20($sp)                # restore the return address
        addiu   $sp, $sp, 24                # drop the frame
        jr      $ra                         # return

#-------------------------------------------------------------------------------
# computer_turn: makes a random move, and returns $v0 = the marbles left.
# Registers: $s0 the heap, $s1 the count
#-------------------------------------------------------------------------------
computer_turn:                              # takes no argument
        addiu   $sp, $sp, -32               # make a frame, with four argument slots for callees
        sw      $ra, 28($sp)                # save the return address
        sw      $s0, 16($sp)                # save the caller's $s0
        sw      $s1, 20($sp)                # save the caller's $s1
computer_pick:                              # pick a heap
        li      $a0, 0                      # from a
        li      $a1, 2                      # to both
        jal     random_in_range             # at random
        move    $s0, $v0                    # keep it
        move    $a0, $s0                    # the heap
        jal     limit                       # the most that may go
        beqz    $v0, computer_pick          # it is empty: pick again
        li      $a0, 1                      # from one marble
        move    $a1, $v0                    # to the limit
        jal     random_in_range             # at random
        move    $s1, $v0                    # keep the count
        la      $a0, chose                  # the announcement
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $s1                    # the count
        li      $v0, 1                      # print_int
        syscall                             # print it
        la      $a0, from_heap              # its middle
        li      $v0, 4                      # print_string
        syscall                             # print it
        addiu   $a0, $s0, 97                # the heap's letter
        li      $v0, 11                     # print_char
        syscall                             # print it
        li      $a0, 10                     # a line feed
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $s0                    # the heap
        move    $a1, $s1                    # the count
        jal     draw                        # take them
        lw      $s0, 16($sp)                # restore the caller's $s0
        lw      $s1, 20($sp)                # restore the caller's $s1
        lw      $ra, 28($sp)                # restore the return address
        addiu   $sp, $sp, 32                # drop the frame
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
