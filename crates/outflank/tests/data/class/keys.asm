# Othello's main program in MARS's dialect, for the teacher's check_move and flip_pieces.
# It reads single keys, judges each half of a move at once, and calls the sides players 1 and 2.
.eqv SIZE $s0
.eqv ME $s1
.macro say (%text)
    .data
words: .asciiz %text
    .text
    la $a0, words
    li $v0, 4
    syscall
.end_macro
.macro put (%service, %value)
    add $a0, $zero, %value
    li $v0, %service
    syscall
.end_macro
.macro rules (%routine, %row, %col)
    la $a0, board
    move $a1, SIZE
    move $a2, %row
    move $a3, %col
    sw ME, 16($sp)              # the fifth argument
    jal %routine
.end_macro
.macro letter (%question, %index)
ask: say(%question)
    li $v0, 12
    syscall
    subi %index, $v0, 'A'
    bgeu %index, SIZE, ask      # off the board
.end_macro

    .data
board: .byte 0:400
    .text
main: subi $sp, $sp, 24
size: say("Board dimension: ")
    li $v0, 5
    syscall
    move SIZE, $v0
    blt SIZE, 4, size           # too small
    bgt SIZE, 20, size          # too large
    andi $t0, SIZE, 1
    bnez $t0, size              # odd
    srl $t0, SIZE, 1
    subi $t0, $t0, 1
    addi $t1, SIZE, 1
    mul $t0, $t0, $t1           # the centre's first square
    add $t1, $t0, SIZE
    li ME, '+'
    li $t2, '*'
    sb ME, board($t0)
    sb ME, board+1($t1)
    sb $t2, board+1($t0)
    sb $t2, board($t1)
    li $s2, 0                   # passes in a row
turn: li $s5, 0                 # legal moves
    li $s3, 0
row: put(11, '\n')
    li $s4, 0
square: rules(check_move, $s3, $s4)
    mul $t0, $s3, SIZE
    add $t0, $t0, $s4
    lb $t1, board($t0)
    bnez $t1, symbol            # a disc
    li $t1, '.'
    beqz $v0, symbol            # no move here
    li $t1, 'X'
    addi $s5, $s5, 1
symbol: put(11, $t1)
    put(11, ' ')
    addi $s4, $s4, 1
    blt $s4, SIZE, square
    addi $s3, $s3, 1
    blt $s3, SIZE, row
    addi $s2, $s2, 1
    beqz $s5, next              # a pass
    li $s2, 0
move: say("\nPlayer ")
    li $t0, 44
    sub $t0, $t0, ME            # + is 1 and * is 2
    put(1, $t0)
    letter(" to play\nRow? ", $s3)
    letter("\nColumn? ", $s4)
    rules(check_move, $s3, $s4)
    beqz $v0, move              # illegal
    mul $t0, $s3, SIZE
    add $t0, $t0, $s4
    sb ME, board($t0)
    rules(flip_pieces, $s3, $s4)
next: xori ME, ME, 1
    put(11, '\n')
    blt $s2, 2, turn

    li $s3, 0                   # player 1's discs
    li $s4, 0                   # player 2's
    li $t0, 399
count: lb $t1, board($t0)
    seq $t2, $t1, '+'
    add $s3, $s3, $t2
    seq $t2, $t1, '*'
    add $s4, $s4, $t2
    subi $t0, $t0, 1
    bgez $t0, count
    say("Player 1: ")
    put(1, $s3)
    say("\nPlayer 2: ")
    put(1, $s4)
    beq $s3, $s4, level         # a draw
    slt $s5, $s3, $s4
    addi $s5, $s5, 1
    say("\nPlayer ")
    put(1, $s5)
    say(" has won.\n")
    j end
level: say("\nNobody wins.\n")
end: li $v0, 10
    syscall
