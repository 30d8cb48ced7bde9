# Wythoff's game for two people, in MARS's dialect, with the brief's simplifications.
.eqv A $s0
.eqv B $s1
.macro say (%text)
    .data
words: .asciiz %text
    .text
    la $a0, words       # the text
    li $v0, 4           # print it
    syscall             # now
.end_macro
.macro call (%service)
    li $v0, %service    # which one
    syscall             # now
.end_macro

# The game. $s2 is the player, and $s3 the heap.
    say("Seed: ")       # ask
    call(5)             # read it
    move $a1, $v0       # as the seed
    li $a0, 0           # of generator 0
    call(40)            # set it
    jal fill            # the first heap
    move A, $v0         # keep it
    jal fill            # the second
    move B, $v0         # keep it
    li $s2, 2           # so that 1 begins
turn:
    xori $s2, $s2, 3    # the other player
    jal show            # both heaps
    say("\nPlayer ")    # whose turn
    move $a0, $s2       # their number
    call(1)             # print it
    say(", heap a, b or c? ") # ask
    call(12)            # one key
    move $s3, $v0       # keep it
    jal count           # how many
    beq $s3, 'b', second # not from A
    sub A, A, $v0       # from A
    beq $s3, 'a', taken # not from B
second:
    sub B, B, $v0       # from B
taken:
    or $t0, A, B        # anything left
    bnez $t0, turn      # play on
    say("The winner is player ") # the end
    move $a0, $s2       # who moved last
    call(1)             # print it
    call(10)            # exit

# Returns 10 to 50 in $v0.
fill:
    li $a0, 0           # generator 0
    li $a1, 41          # so many sizes
    call(42)            # draw
    addi $v0, $a0, 10   # the smallest
    jr $ra              # return

# Prints the heaps.
show:
    say("[A=")          # the first
    move $a0, A         # its marbles
    call(1)             # print them
    say(" | B=")        # the second
    move $a0, B         # its marbles
    call(1)             # print them
    say("]")            # close
    jr $ra              # return

# Returns a positive number in $v0.
count:
    say("\nHow many? ") # ask
    call(5)             # read it
    blez $v0, count     # too few
    jr $ra              # return
