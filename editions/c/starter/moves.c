/*
 * A starting point for your own check_move and flip_pieces. A board is size * size bytes, row by
 * row: '*' Black, '+' White, 0 empty. Rows and columns count from 0.
 */

/* Returns how many discs the move would flip; 0 if it is illegal. It must not change the board. */
int check_move(char *board, int size, int row, int col, char player)
{
    (void)board, (void)size, (void)row, (void)col, (void)player; /* Your code goes here. */
    return 0;
}

/* Flips the discs outflanked by the one that the caller has just placed there. */
int flip_pieces(char *board, int size, int row, int col)
{
    (void)board, (void)size, (void)row, (void)col; /* Your code goes here. */
    return 0;
}
