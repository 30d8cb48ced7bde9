/*
 * The program around a bot's choose_move. It answers each line with one:
 *
 *     seed N                 ->  ready
 *     SIZE PLAYER SQUARES    ->  what choose_move returned    (SQUARES has - for EMPTY)
 */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "outflank.h"

#ifdef _WIN32
#define NOTHING "NUL"
/* MinGW links no call from another file to a weak function, so its linker is told to take the bot's. */
#define REPLACEABLE
#else
#define NOTHING "/dev/null"
#define REPLACEABLE __attribute__((weak))
#endif

/* The bot is compiled with main renamed, so that it may keep one for its own tests. */
#undef main

static int outflank_lines(char *board, int size, int row, int col, char player, int flip)
{
    char opponent = player == BLACK ? WHITE : BLACK;
    int total = 0;
    for (int way = 0; way < 9; way++) {
        int down = way / 3 - 1, right = way % 3 - 1;
        int r = row + down, c = col + right, run = 0;
        while (r >= 0 && r < size && c >= 0 && c < size && board[r * size + c] == opponent) {
            r += down;
            c += right;
            run++;
        }
        if (r < 0 || r >= size || c < 0 || c >= size || board[r * size + c] != player)
            continue;
        total += run;
        for (; flip && run > 0; run--)
            board[(row + run * down) * size + col + run * right] = player;
    }
    return total;
}

REPLACEABLE int check_move(char *board, int size, int row, int col, char player)
{
    if (row < 0 || row >= size || col < 0 || col >= size || board[row * size + col] != EMPTY)
        return 0;
    return outflank_lines(board, size, row, col, player, 0);
}

REPLACEABLE int flip_pieces(char *board, int size, int row, int col)
{
    if (row < 0 || row >= size || col < 0 || col >= size || board[row * size + col] == EMPTY)
        return 0;
    return outflank_lines(board, size, row, col, board[row * size + col], 1);
}

int main(void)
{
    /* The conversation moves to private streams, out of the way of the bot's printf and scanf. */
    FILE *requests = fdopen(dup(STDIN_FILENO), "r");
    FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!requests || !replies || !freopen(NOTHING, "r", stdin))
        return EXIT_FAILURE;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IOLBF, 0);

    char line[MAX_SIZE * MAX_SIZE + 32], board[MAX_SIZE * MAX_SIZE + 1], player;
    unsigned seed;
    int size;
    while (fgets(line, sizeof line, requests)) {
        if (sscanf(line, "seed %u", &seed) == 1) {
            srand(seed);
            fputs("ready\n", replies);
        } else if (sscanf(line, "%d %c %400s", &size, &player, board) == 3) {
            for (int square = 0; square < size * size; square++)
                if (board[square] == '-')
                    board[square] = EMPTY;
            fprintf(replies, "%d\n", choose_move(board, size, player));
        } else {
            break;
        }
        fflush(replies);
    }
    return EXIT_SUCCESS;
}
