/* check_move and flip_pieces. The "MIPS:" notes say what each part becomes in moves.s. */
#include "moves.h"

/*
 * Counts the discs that player outflanks from a square, and flips them if asked to.
 *
 * MIPS: moves_scan, which calls nothing and so needs no frame. $a0 to $a3 are board, size, row
 * and col; $t0 is player, $t1 flip, $t2 down, $t3 right, $t4 r, $t5 c, $t6 run and $v0 total.
 */
static int scan(char *board, int size, int row, int col, char player, int flip)
{
    int total = 0;
    for (int down = -1; down <= 1; down++) {        /* MIPS: moves_row */
        for (int right = -1; right <= 1; right++) { /* MIPS: moves_direction */
            int r = row, c = col, run = -1;
            char disc;
            /* Standing still finds the square itself, empty or the player's: a run of 0. */
            do { /* MIPS: moves_step */
                r += down;
                c += right;
                run++;
                disc = r < 0 || r >= size || c < 0 || c >= size ? EMPTY : board[r * size + c];
            } while (disc != EMPTY && disc != player);
            if (disc == EMPTY)
                continue; /* MIPS: moves_next */
            total += run;
            for (; flip && run > 0; run--) /* MIPS: moves_flip */
                board[(row + run * down) * size + col + run * right] = player;
        }
    }
    return total;
}

/* MIPS: check_move. The fifth argument is at 16($sp). */
int check_move(char *board, int size, int row, int col, char player)
{
    if (row < 0 || row >= size || col < 0 || col >= size || board[row * size + col] != EMPTY)
        return 0;
    return scan(board, size, row, col, player, 0);
}

/* MIPS: flip_pieces. */
int flip_pieces(char *board, int size, int row, int col)
{
    return scan(board, size, row, col, board[row * size + col], 1);
}
