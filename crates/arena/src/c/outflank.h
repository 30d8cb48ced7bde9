/*
 * An Othello strategy as one C function. Define choose_move, and try it with
 *
 *     outflank check c:bot.c
 *     outflank match c:bot.c minimax --games 100 --out results
 *
 * The host supplies this header and main. Anything printed goes to the bot's log.
 * rand() is seeded anew for each game.
 */
#ifndef OUTFLANK_H
#define OUTFLANK_H

/* A board is size * size of these, row by row from the top left. */
#define BLACK '*'
#define WHITE '+'
#define EMPTY 0

/* size is even, from 4 to MAX_SIZE. */
#define MAX_SIZE 20

/*
 * Returns the move of player (BLACK or WHITE) as row * size + col, both counted from 0.
 * It is called only when there is a legal move. The board is a copy and may be changed.
 */
int choose_move(char *board, int size, char player);

/* The host supplies these two, unless the bot defines its own. */

/* How many discs player would flip by playing there; 0 if the move is illegal. */
int check_move(char *board, int size, int row, int col, char player);

/* Flips the discs outflanked by the one just placed there, and returns how many. */
int flip_pieces(char *board, int size, int row, int col);

#endif
