# Calls someone's routines on the host's behalf. spim loads it in place of its exception handler,
# so the other file keeps its own line numbers, and any main in it is never run.
#
# A request is one line: five letters (routine, size, row, col, player; numbers count from 'A'),
# three bytes of padding, and twice the memory: the board between two guards of 128 bytes.
# Each line of the answer starts with "@@" and a word, to tell it from the routine's own output.

#-------------------------------------------------------------------------------
# State. It is kernel data, which no address in the other file can fall on.
# Registers: none
#-------------------------------------------------------------------------------
        .kdata                              # variables and strings
h_sp:           .word 0                     # $sp before the call
h_request:      .space 1328                 # the request, in whole words
h_ready:        .asciiz "\n@@ ready\n"      # loaded
h_changed:      .asciiz "\n@@ changed "     # then a word's offset in the memory, and its value
h_returned:     .asciiz "\n@@ returned "    # then $v0, the clobbered registers, the change in $sp, the frame
h_lost:         .asciiz "\n@@ lost\n"       # the last return was not to us
h_fault:        .asciiz "\n@@ exception "   # then its code

#-------------------------------------------------------------------------------
# Any exception ends the run.
# Registers: $a0 and $v0 for syscalls
#-------------------------------------------------------------------------------
        .ktext  0x80000180                  # where exceptions go
        la      $a0, h_fault                # the kind of answer
        li      $v0, 4                      # print_string
        syscall                             # print it
        mfc0    $a0, $13                    # the cause
        srl     $a0, $a0, 2                 # its code
        andi    $a0, $a0, 31                # is five bits
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 10                     # a line feed
        li      $v0, 11                     # print_char
        syscall                             # print it
        li      $v0, 10                     # exit
        syscall                             # leave

#-------------------------------------------------------------------------------
# The loop: read a request, make the call, report.
# Registers: $k1 how deep the calls are; the rest hold marks, or what a caller passes
#-------------------------------------------------------------------------------
        .text                               # the code
        .globl  __start                     # where spim starts
        .globl  outflank_return             # what every jr $ra in the other file becomes
__start:                                    # once
        addiu   $sp, $sp, -64               # five argument slots, then a frame of our own
        sw      $sp, h_sp                   # remember it
        la      $a0, h_ready                # say that we are
        li      $v0, 4                      # print_string
        syscall                             # print it
h_next:                                     # one request
        lw      $sp, h_sp                   # whatever the last call did
        la      $a0, h_request              # the buffer
        li      $a1, 1328                   # its size
        li      $v0, 8                      # read_string
        syscall                             # read
        lbu     $t0, h_request              # the routine
        beqz    $t0, h_exit                 # the host has hung up
        li      $s0, 5921280                # a mark that must survive
        li      $s1, 5921281                # a mark that must survive
        li      $s2, 5921282                # a mark that must survive
        li      $s3, 5921283                # a mark that must survive
        li      $s4, 5921284                # a mark that must survive
        li      $s5, 5921285                # a mark that must survive
        li      $s6, 5921286                # a mark that must survive
        li      $s7, 5921287                # a mark that must survive
        li      $fp, 5921288                # a mark that must survive
        li      $gp, 0x10008000             # and this one must stay useful
        sw      $s0, 20($sp)                # mark our frame
        sw      $s0, 24($sp)                # mark our frame
        sw      $s0, 28($sp)                # mark our frame
        sw      $s0, 32($sp)                # mark our frame
        sw      $s0, 36($sp)                # mark our frame
        sw      $s0, 40($sp)                # mark our frame
        sw      $s0, 44($sp)                # mark our frame
        sw      $s0, 48($sp)                # mark our frame
        li      $v0, 3881729                # rubbish, which nobody may rely on
        li      $v1, 3881731                # rubbish, which nobody may rely on
        li      $t1, 3881733                # rubbish, which nobody may rely on
        li      $t2, 3881735                # rubbish, which nobody may rely on
        li      $t3, 3881737                # rubbish, which nobody may rely on
        li      $t4, 3881739                # rubbish, which nobody may rely on
        li      $t5, 3881741                # rubbish, which nobody may rely on
        li      $t6, 3881743                # rubbish, which nobody may rely on
        li      $t7, 3881745                # rubbish, which nobody may rely on
        li      $t8, 3881747                # rubbish, which nobody may rely on
        li      $t9, 3881749                # rubbish, which nobody may rely on
        la      $a0, h_request+136          # the board, past the header and a guard
        lbu     $a1, h_request+1            # size
        addiu   $a1, $a1, -65               # as a number
        lbu     $a2, h_request+2            # row
        addiu   $a2, $a2, -65               # as a number
        lbu     $a3, h_request+3            # col
        addiu   $a3, $a3, -65               # as a number
        lbu     $k0, h_request+4            # player
        sw      $k0, 16($sp)                # is check_move's fifth argument
        li      $k1, 0                      # no calls of its own yet
        la      $ra, h_back                 # where it must return
        beq     $t0, 99, h_check            # 'c'
        j       h_flip                      # 'f'
h_check:                                    # check_move
        j       check_move                  # call it
h_flip:                                     # flip_pieces
        sw      $v1, 16($sp)                # which has no fifth argument
        j       flip_pieces                 # call it
outflank_return:                            # one return in the other file
        addiu   $k1, $k1, -1                # one call less deep
        bgez    $k1, h_inner                # it ends a call made there
        la      $k0, h_back                 # it ends our call
        bne     $ra, $k0, h_astray          # but would go elsewhere
h_inner:                                    # a sound return
        jr      $ra                         # make it
h_astray:                                   # the return address is lost
        la      $a0, h_lost                 # say so
        li      $v0, 4                      # print_string
        syscall                             # print it
h_exit:                                     # the end
        li      $v0, 10                     # exit
        syscall                             # leave

#-------------------------------------------------------------------------------
# After the call.
# Registers: $t9 the result, $t8 a bit for each clobbered register, $t7 our frame,
#   $t6 the change in $sp, $t0 an offset, $t1 the memory's length, $t2 and $t3 words
#-------------------------------------------------------------------------------
h_back:                                     # the routine has returned
        move    $t9, $v0                    # its result
        li      $t8, 0                      # nothing is clobbered so far
        sne     $t0, $s0, 5921280           # 1 if $s0 has changed
        sll     $t0, $t0, 0                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s1, 5921281           # 1 if $s1 has changed
        sll     $t0, $t0, 1                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s2, 5921282           # 1 if $s2 has changed
        sll     $t0, $t0, 2                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s3, 5921283           # 1 if $s3 has changed
        sll     $t0, $t0, 3                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s4, 5921284           # 1 if $s4 has changed
        sll     $t0, $t0, 4                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s5, 5921285           # 1 if $s5 has changed
        sll     $t0, $t0, 5                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s6, 5921286           # 1 if $s6 has changed
        sll     $t0, $t0, 6                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $s7, 5921287           # 1 if $s7 has changed
        sll     $t0, $t0, 7                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $fp, 5921288           # 1 if $fp has changed
        sll     $t0, $t0, 8                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        sne     $t0, $gp, 0x10008000        # 1 if $gp has changed
        sll     $t0, $t0, 9                 # in its own bit
        or      $t8, $t8, $t0               # collect it
        lw      $t1, h_sp                   # our $sp
        subu    $t6, $sp, $t1               # how far it has moved
        li      $t7, 0                      # our frame is whole so far
        li      $t0, 48                     # its last word
h_frame:                                    # look at one word
        addu    $t2, $t1, $t0               # its address
        lw      $t2, 0($t2)                 # its value
        beq     $t2, 0x5a5a00, h_frame_next # the mark is there
        move    $t7, $t0                    # it is not: report the offset
h_frame_next:                               # move on
        addiu   $t0, $t0, -4                # one word down
        bge     $t0, 20, h_frame            # the argument slots are the callee's
        lbu     $t1, h_request+1            # size
        addiu   $t1, $t1, -65               # as a number
        mul     $t1, $t1, $t1               # the board's bytes
        addiu   $t1, $t1, 256               # and the guards'
        la      $t4, h_request+8            # the memory that the routine saw
        addu    $t5, $t4, $t1               # the copy that it did not
        li      $t0, 0                      # from the start
h_compare:                                  # one word
        lw      $t2, 0($t4)                 # as it is
        lw      $t3, 0($t5)                 # as it was
        beq     $t2, $t3, h_same            # no change
        la      $a0, h_changed              # the kind of answer
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $t0                    # the offset
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 32                     # a space
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $t2                    # the word
        li      $v0, 1                      # print_int
        syscall                             # print it
h_same:                                     # move on
        addiu   $t4, $t4, 4                 # in the memory
        addiu   $t5, $t5, 4                 # in the copy
        addiu   $t0, $t0, 4                 # and in the count
        bne     $t0, $t1, h_compare         # until the end
        la      $a0, h_returned             # the kind of answer
        li      $v0, 4                      # print_string
        syscall                             # print it
        move    $a0, $t9                    # the result
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 32                     # a separator
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $t8                    # the clobbered registers
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 32                     # a separator
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $t6                    # the change in $sp
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 32                     # a separator
        li      $v0, 11                     # print_char
        syscall                             # print it
        move    $a0, $t7                    # the damage to our frame
        li      $v0, 1                      # print_int
        syscall                             # print it
        li      $a0, 10                     # a separator
        li      $v0, 11                     # print_char
        syscall                             # print it
        j       h_next                      # the next request
