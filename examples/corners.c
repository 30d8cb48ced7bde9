/*
 * A starter bot: it takes corners, shuns the squares next to them, and otherwise flips as few
 * discs as it can, which tends to leave the opponent few moves.
 *
 *     outflank check c:examples/corners.c
 *     outflank match c:examples/corners.c greedy --games 100 --out results
 */
#include <limits.h>

#include "outflank.h"

/* How far a row or column is from the nearer edge. */
static int depth(int line, int size)
{
    return line < size / 2 ? line : size - 1 - line;
}

static int worth(int row, int col, int size)
{
    int down = depth(row, size), across = depth(col, size);
    if (down == 0 && across == 0)
        return 100;
    if (down <= 1 && across <= 1)
        return -50;
    return down == 0 || across == 0 ? 10 : 0;
}

int choose_move(char *board, int size, char player)
{
    int best = -1, best_merit = INT_MIN;
    for (int row = 0; row < size; row++) {
        for (int col = 0; col < size; col++) {
            int flips = check_move(board, size, row, col, player);
            int merit = worth(row, col, size) - flips;
            if (flips > 0 && merit > best_merit) {
                best = row * size + col;
                best_merit = merit;
            }
        }
    }
    return best;
}
