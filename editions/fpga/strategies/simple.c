/*
 * The simplest strategy: the first legal move, row by row. examples/first_legal.v is its hardware.
 *
 *     outflank match c:simple.c random --games 200 --out results
 */
#include "outflank.h"

int choose_move(char *board, int size, char player)
{
    int square = 0;
    while (!check_move(board, size, square / size, square % size, player))
        square++;
    return square;
}
