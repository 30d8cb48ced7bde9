/* Othello with a ruled board. Black begins, and a move is typed on one line. */
#include <ctype.h>
#include <stdio.h>

static char grid[400];
static int n;

/* Counts the discs that a move outflanks, and turns them if asked. */
static int walk(int row, int col, char me, int turn) {
    int total = 0;
    for (int way = 0; way < 9; way++) {
        int dr = way / 3 - 1, dc = way % 3 - 1, r = row + dr, c = col + dc, run = 0;
        if (way == 4) continue;
        for (; r >= 0 && r < n && c >= 0 && c < n && grid[r * n + c] == (me ^ 1); r += dr, c += dc) run++;
        if (r < 0 || r >= n || c < 0 || c >= n || grid[r * n + c] != me) continue;
        total += run;
        while (turn && run--) grid[(r -= dr) * n + (c -= dc)] = me;
    }
    return total;
}

static int legal(int row, int col, char me) { return !grid[row * n + col] && walk(row, col, me, 0); }

/* Returns how many moves there are. */
static int draw(char me) {
    int moves = 0;
    printf("\n   ");
    for (int c = 0; c < n; c++) printf(" %c  ", 'A' + c);
    for (int r = 0; r <= n; r++) {
        printf("\n  +");
        for (int c = 0; c < n; c++) printf("---+");
        if (r == n) break;
        printf("\n%c |", 'A' + r);
        for (int c = 0; c < n; c++) {
            moves += legal(r, c, me);
            printf(" %c |", grid[r * n + c] ? grid[r * n + c] : legal(r, c, me) ? 'X' : ' ');
        }
    }
    printf("\n");
    return moves;
}

int main(void) {
    int stuck = 0, black = 0, white = 0;
    do {
        printf("How big should the board be? ");
        if (scanf("%d", &n) != 1) return 1;
    } while (n < 4 || n > 20 || n % 2);
    int mid = n / 2;
    grid[(mid - 1) * n + mid - 1] = grid[mid * n + mid] = '+';
    grid[(mid - 1) * n + mid] = grid[mid * n + mid - 1] = '*';
    for (char me = '*'; stuck < 2; me ^= 1) {
        const char *name = me == '*' ? "Black" : "White";
        char line[80], r = 0, c = 0;
        if (!draw(me)) {
            printf("%s must pass.\n", name);
            stuck++;
            continue;
        }
        stuck = 0;
        do {
            printf("%s, your move (row and column, like B C): ", name);
            if (scanf(" %79[^\n]", line) != 1) return 1;
            if (sscanf(line, "%c %c", &r, &c) != 2) r = 0;
            r = toupper(r) - 'A', c = toupper(c) - 'A';
        } while (r < 0 || r >= n || c < 0 || c >= n || !legal(r, c, me));
        walk(r, c, me, 1);
        grid[r * n + c] = me;
    }
    for (int at = 0; at < n * n; at++) black += grid[at] == '*', white += grid[at] == '+';
    printf("Final score: Black %d, White %d\n", black, white);
    if (black == white) puts("It's a tie.");
    else printf("The winner is %s!\n", black > white ? "Black" : "White");
    return 0;
}
