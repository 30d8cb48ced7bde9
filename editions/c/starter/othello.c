/*
 * A starting point for the Othello assignment. Build it and check it with
 *
 *     cc -o othello othello.c stubs.c
 *     outflank grade othello . --one --out feedback
 */
#include <stdio.h>

int check_move(char *board, int size, int row, int col, char player);
int flip_pieces(char *board, int size, int row, int col);

/* Row by row: '*' Black, '+' White, 0 empty. */
static char board[20 * 20];

/* Asks until it gets an even size from 4 to 20, puts four discs in the centre, returns the size. */
static int init_board(void)
{
    printf("Enter board size [4,6,8,...,20]: ");
    return 4; /* Your code goes here. */
}

/* Prints the board with an X on each of player's moves, and returns how many there are. */
static int print_board(int size, char player)
{
    return check_move(board, size, 0, 0, player); /* Your code goes here. */
}

/* Prints each side's total, and the winner. */
static void check_board(int size)
{
    (void)size; /* Your code goes here. */
}

int main(void)
{
    int size = init_board();
    /* Until the board is full or neither side can move: print the board, read a legal move if
     * there is one, put the disc down, call flip_pieces, and change sides. */
    print_board(size, '+');
    check_board(size);
    return 0;
}
