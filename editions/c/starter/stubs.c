/*
 * Stand-ins for check_move and flip_pieces, against which to develop a main program. They have the
 * real routines' arguments but not their rules: every empty square is legal, and nothing flips.
 */
#include <assert.h>

int check_move(char *board, int size, int row, int col, char player)
{
    assert(row >= 0 && row < size && col >= 0 && col < size);
    assert(player == '*' || player == '+');
    return board[row * size + col] == 0;
}

int flip_pieces(char *board, int size, int row, int col)
{
    assert(row >= 0 && row < size && col >= 0 && col < size);
    assert(board[row * size + col] != 0 && "put the disc on the board before you call this");
    return 0;
}
