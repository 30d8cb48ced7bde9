/* The two routines that know Othello's rules. A board is size * size bytes, row by row. */
#ifndef MOVES_H
#define MOVES_H

#define BLACK '*'
#define WHITE '+'
#define EMPTY 0

/* How many discs player would flip by playing there; 0 if the move is illegal. */
int check_move(char *board, int size, int row, int col, char player);

/* Flips the discs outflanked by the one just placed there, and returns how many. */
int flip_pieces(char *board, int size, int row, int col);

#endif
