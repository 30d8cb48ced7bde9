/*
 * Othello on any even board from 4x4 to 20x20. White (+) moves first.
 *
 *     othello [--black P] [--white P]      P is human, greedy or minimax
 *
 * The "MIPS:" notes say which label and which register each part becomes in othello.s.
 * A square is row * size + col.
 */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "answer.h"
#include "moves.h"

#define MIN_SIZE 4
#define MAX_SIZE 20

enum kind { HUMAN, GREEDY, MINIMAX, KINDS };

static char board[MAX_SIZE * MAX_SIZE]; /* MIPS: label board */
static char trial[MAX_SIZE * MAX_SIZE]; /* MIPS: label trial */
static enum kind kinds[2];              /* MIPS: label kinds; Black's, then White's */

/* MIPS: xori with 1, since the codes of * and + differ in their last bit. */
static char opponent(char player)
{
    return player == BLACK ? WHITE : BLACK;
}

/* MIPS: flips_at, which puts player at 16($sp) for check_move. */
static int flips_at(char *squares, int size, int square, char player)
{
    return check_move(squares, size, square / size, square % size, player);
}

/* MIPS: place. */
static void place(char *squares, int size, int square, char player)
{
    squares[square] = player;
    flip_pieces(squares, size, square / size, square % size);
}

/* Asks for the size, sets the board up and returns the size. MIPS: init_board; size is $v0. */
static int init_board(void)
{
    int size;
    do { /* MIPS: init_ask */
        printf("Enter board size [4,6,8,...,20]: ");
        size = read_number();
        if (size == END_OF_INPUT)
            return END_OF_INPUT;
    } while (size < MIN_SIZE || size > MAX_SIZE || size % 2 != 0);

    memset(board, EMPTY, sizeof board); /* MIPS: init_clear */
    char *centre = board + (size / 2 - 1) * (size + 1); /* MIPS: $t0 */
    centre[0] = centre[size + 1] = WHITE;
    centre[1] = centre[size] = BLACK;
    return size;
}

/*
 * Prints the board with an X on each of player's moves, and returns how many there are.
 * MIPS: print_board; $s0 is size, $s1 player, $s2 square, $s3 moves and $s4 the row's end.
 */
static int print_board(int size, char player)
{
    int moves = 0;
    printf("  ");
    for (int col = 0; col < size; col++) /* MIPS: print_letter */
        putchar('A' + col);
    for (int square = 0; square < size * size; square++) { /* MIPS: print_square */
        if (square % size == 0)                            /* MIPS: print_row */
            printf("\n%c ", 'A' + square / size);
        int legal = board[square] == EMPTY && flips_at(board, size, square, player) > 0;
        putchar(legal ? 'X' : board[square] == EMPTY ? ' ' : board[square]);
        moves += legal;
    }
    putchar('\n');
    return moves;
}

/* Prints the totals and the winner. MIPS: check_board; $t0 is black and $t1 white. */
static void check_board(int size)
{
    int black = 0, white = 0;
    for (int square = 0; square < size * size; square++) { /* MIPS: count_square */
        black += board[square] == BLACK;
        white += board[square] == WHITE;
    }
    printf("* has: %d\n+ has: %d\n", black, white);
    puts(black > white ? "* Wins!" : white > black ? "+ Wins!" : "Draw!");
}

/*
 * Asks until it gets a legal move, and returns its square.
 * MIPS: human_move; $s0 is size, $s1 player and $s2 row, then square.
 */
static int human_move(int size, char player)
{
    for (;;) { /* MIPS: human_ask */
        printf("%c enter your row: ", player);
        int row = read_letter();
        if (row == END_OF_INPUT)
            return END_OF_INPUT;
        printf("%c enter your column: ", player);
        int col = read_letter();
        if (col == END_OF_INPUT)
            return END_OF_INPUT;
        /* Anyone's check_move may be linked in, so it is not trusted with squares off the board. */
        int square = (row - 1) * size + col - 1;
        if (row >= 1 && row <= size && col >= 1 && col <= size && board[square] == EMPTY
            && flips_at(board, size, square, player) > 0)
            return square;
    }
}

/*
 * The most that the opponent can flip after player's move on square.
 * MIPS: best_reply; $s0 is size, $s1 the opponent, $s2 reply and $s3 most.
 */
static int best_reply(int size, char player, int square)
{
    int most = 0;
    memcpy(trial, board, sizeof trial); /* MIPS: reply_copy */
    place(trial, size, square, player);
    for (int reply = 0; reply < size * size; reply++) { /* MIPS: reply_square */
        int flips = trial[reply] == EMPTY ? flips_at(trial, size, reply, opponent(player)) : 0;
        if (flips > most)
            most = flips;
    }
    return most;
}

/*
 * The first square that flips most; for minimax, less the best reply. It prints what a person
 * would have typed. MIPS: computer_move; $s0 is size, $s1 player, $s2 kind, $s3 square,
 * $s4 best, $s5 best_merit and $s6 merit.
 */
static int computer_move(int size, char player, enum kind kind)
{
    int best = 0, best_merit = INT_MIN;
    for (int square = 0; square < size * size; square++) { /* MIPS: computer_square */
        int merit = board[square] == EMPTY ? flips_at(board, size, square, player) : 0;
        if (merit == 0)
            continue; /* MIPS: computer_next */
        if (kind == MINIMAX)
            merit -= best_reply(size, player, square);
        if (merit > best_merit) { /* MIPS: computer_judge */
            best = square;
            best_merit = merit;
        }
    }
    printf("%c enter your row: %c\n", player, 'A' + best / size);
    printf("%c enter your column: %c\n", player, 'A' + best % size);
    return best;
}

/* Fills kinds, and returns 0 if an argument is wrong. MIPS: read_options. */
static int read_options(int argc, char **argv)
{
    static const char *const names[KINDS] = {"human", "greedy", "minimax"};
    for (int at = 1; at < argc; at += 2) { /* MIPS: options_next */
        int is_white = strcmp(argv[at], "--white") == 0, kind = HUMAN;
        if (at + 1 == argc || (!is_white && strcmp(argv[at], "--black") != 0))
            return 0;
        while (kind < KINDS && strcmp(argv[at + 1], names[kind]) != 0) /* MIPS: options_kind */
            kind++;
        if (kind == KINDS)
            return 0;
        kinds[is_white] = (enum kind)kind;
    }
    return 1;
}

/*
 * MIPS: main; $s0 is size, $s1 player, $s2 empties and $s3 passes.
 * There the end of input exits at once, from read_line.
 */
int main(int argc, char **argv)
{
    if (!read_options(argc, argv)) {
        fputs("Usage: othello [--black P] [--white P], with P human, greedy or minimax\n", stderr);
        return 2;
    }
    int size = init_board();
    if (size == END_OF_INPUT)
        return 1;
    int empties = size * size - 4, passes = 0;
    for (char player = WHITE; passes < 2; player = opponent(player)) { /* MIPS: main_turn */
        int moves = print_board(size, player);
        if (empties == 0)
            break;
        passes = moves == 0 ? passes + 1 : 0;
        if (moves == 0)
            continue; /* MIPS: main_next */
        enum kind kind = kinds[player == WHITE];
        int square = kind == HUMAN ? human_move(size, player) : computer_move(size, player, kind);
        if (square == END_OF_INPUT)
            return 1;
        place(board, size, square, player); /* MIPS: main_place */
        empties--;
    }
    check_board(size); /* MIPS: main_end */
    return 0;
}
