/*
 * The strategy that is in the hardware, a square at a time as the chips do it. Time decides when
 * the search stops, so each step counts the cycles of the states named beside it.
 *
 *     outflank match c:search.c minimax --games 10 --out results
 *
 * It plays either colour. On other boards than 8x8 it plays the first legal move.
 */
#include <stdbool.h>
#include <string.h>

#include "outflank.h"

#ifndef THINK_BITS
#define THINK_BITS 25
#endif

enum { A1 = 0, H8 = 63, PASS = 27, PLIES = 32, NO_HORIZON = -1 };
enum { SHELTERED, FRONTIER, RISKY_X, RISKY_C, RIM_JOINED, RIM_OPPOSED, RIM_OPEN, CORNER };
enum { PLAIN_MOVE, RIM_MOVE, CORNER_MOVE };

/* In half discs: for a disc, early and late; for an empty square, by who may play there. */
static const int DISC_WEIGHT[2][8] = {{0, -2, -15, -14, 2, -3, -3, 13}, {0, -2, -7, -8, 1, 1, -3, 13}};
static const int MOVE_WEIGHT[3][4] = {{0, 1, -1, 1}, {0, 6, -5, 2}, {0, 15, -15, 15}};

/* Moves are tried in this order, each square followed by its mirror images. */
static const int LIST[] = {0, 2, 16, 18, 3, 24, 19, 26, 11, 25, 10, 17, 1, 8, 9};
static const int MIRROR[] = {000, 007, 070, 077};

/* The neighbours that the first scan has passed (W, N, NW, NE), and then the second. */
static const int DOWN[] = {0, -1, -1, -1, 0, 1, 1, 1}, RIGHT[] = {-1, 0, -1, 1, 1, 0, 1, -1};

/* Our discs are 1 and the opponent's -1. We move at odd plies. */
static signed char disc[64];
static int hints[PLIES][64], bar, horizon;
static bool late;
static long cycle;

/* The next square in a direction, or -1. */
static int step(int square, int way)
{
    int row = square / 8 + DOWN[way], col = square % 8 + RIGHT[way];
    return row < 0 || row > 7 || col < 0 || col > 7 ? -1 : row * 8 + col;
}

static bool on_rim(int line)
{
    return line == 0 || line == 7;
}

static bool is_corner(int square)
{
    return on_rim(square / 8) && on_rim(square % 8);
}

/* Counts the enemy discs that lie in a row from a square. True if one of side's ends them. */
static bool outflanks(int square, int way, int side, int *run)
{
    for (*run = 0; (square = step(square, way)) >= 0 && disc[square] == -side;)
        ++*run;
    return *run > 0 && square >= 0 && disc[square] == side;
}

/* What one scan makes of a square, looking in the four directions from `first`. */
static int weigh(int square, int first)
{
    bool rim = on_rim(square / 8) || on_rim(square % 8), risky = false, frontier = false;
    int along_rim = first + !on_rim(square / 8), players = 0, move_kind = PLAIN_MOVE, run;
    for (int way = first; way < first + 4; way++) {
        int next = step(square, way);
        if (next < 0)
            continue;
        frontier |= !disc[next];
        risky |= !disc[next] && is_corner(next);
        if (!disc[square] && disc[next] && outflanks(square, way, -disc[next], &run)) {
            players |= disc[next] < 0 ? 1 : 2;
            move_kind = rim && way == along_rim ? RIM_MOVE : move_kind;
        }
    }
    if (!disc[square])
        return MOVE_WEIGHT[is_corner(square) ? CORNER_MOVE : move_kind][players];

    int kind = frontier ? FRONTIER : SHELTERED;
    if (is_corner(square)) {
        kind = CORNER;
    } else if (risky) {
        kind = rim ? RISKY_C : RISKY_X;
    } else if (rim) {
        int before = disc[step(square, along_rim)];
        kind = !before ? RIM_OPEN : before == disc[square] ? RIM_JOINED : RIM_OPPOSED;
    }
    return disc[square] * DISC_WEIGHT[late][kind];
}

/* The judge chip. Its score has nine bits. */
static bool reaches_bar(bool game_over)
{
    int score = -4 * bar;
    for (int square = 0; square < 64; square++)
        score += game_over ? 2 * disc[square] : weigh(square, 0) + weigh(square, 4);
    cycle += game_over ? 1 + 64 : 1 + 128; /* START, SCAN */
    return !(score & 0x100);
}

/* Plays on an empty square, if that is legal. Returns how many discs it flipped. */
static int play(int square, int side)
{
    int flips = 0, run;
    for (int way = 0; way < 8; way++) {
        bool flipping = outflanks(square, way, side, &run);
        cycle += 2 + run + (flipping ? 2 + 3 * run : 0); /* AIM, PROBE; RETRACE, WALK, FLIP, MARK */
        for (int at = square; flipping && run > 0; run--, flips++)
            disc[at = step(at, way)] = side;
    }
    disc[square] = flips ? side : 0;
    cycle++; /* PLACE */
    return flips;
}

static bool time_is_up(void)
{
    return ++cycle > 1L << THINK_BITS;
}

static void learn(int ply, int move, bool refuted, int reply)
{
    cycle += 2; /* LEAVE, RESTORE; and LEARN */
    if (!time_is_up() && refuted)
        hints[ply][move] = reply;
}

/* Can the side to move get its way about the bar? `move` is the hint, and then the last tried. */
static bool wins(int ply, int *move, bool passed)
{
    int side = ply % 2 ? 1 : -1, hint = *move, reply;
    bool moved = false;
    cycle += 2; /* SAVE, DESCEND */
    if (ply - 1 == horizon)
        return reaches_bar(false);

    for (int place = -1; place < 60; place++) {
        bool hinted = place < 0;
        *move = hinted ? hint : LIST[place / 4] ^ MIRROR[place % 4];
        cycle++; /* LOOK */
        if (disc[*move] && !hinted)
            continue;
        cycle += !hinted; /* CHECK */
        signed char before[64];
        memcpy(before, disc, 64);
        int flips = disc[*move] || (*move == hint && !hinted) ? 0 : play(*move, side);
        if (flips) {
            reply = hints[ply][*move];
            bool refuted = wins(ply + 1, &reply, false);
            learn(ply, *move, refuted, reply);
            memcpy(disc, before, 64);
            cycle += 16 + 3 * flips; /* RETRACE, WALK, FLIP, MARK; and PLACE */
            if (time_is_up() || !refuted)
                return !refuted;
            moved = true;
        }
        cycle++; /* NEXT */
    }
    cycle += 2; /* LOOK, STUCK */
    *move = reply = PASS;
    if (moved)
        return false;
    if (passed)
        return reaches_bar(true) == (side > 0);
    bool refuted = wins(ply + 1, &reply, true);
    cycle += 3; /* LEAVE, RESTORE, LEARN */
    return !refuted;
}

/* The planner. It leaves the best move in hints[0][A1]. */
static void think(int empties)
{
    for (int square = 0; square < PLIES * 64; square++)
        hints[square / 64][square % 64] = square % 64;
    cycle = 2 * PLIES * 64; /* WIPE_BOARD, WIPE_HINT */
    late = empties <= 30;
    bar = 0;
    horizon = 2;
    bool said_yes = false;
    for (int move = H8;; move = hints[0][A1]) {
        bool yes = wins(1, &move, false), settled = said_yes && !yes;
        learn(0, A1, yes, move);
        if (time_is_up() || (settled && (horizon == NO_HORIZON || horizon == 12))) /* REVIEW */
            return;
        said_yes = yes;
        bar += yes ? 1 : -1;
        horizon += settled ? 2 : 0;
        if (empties <= 14 && horizon == 8) {
            horizon = NO_HORIZON;
            bar = 0;
        }
    }
}

int choose_move(char *board, int size, char player)
{
    int move = 0, empties = 0;
    if (size == 8) {
        for (int square = 0; square < 64; square++) {
            disc[square] = board[square] == EMPTY ? 0 : board[square] == player ? 1 : -1;
            empties += !disc[square];
        }
        think(empties);
        move = hints[0][A1];
    }
    for (int place = 0; !check_move(board, size, move / size, move % size, player); place++)
        move = size == 8 ? LIST[place / 4] ^ MIRROR[place % 4] : place;
    return move;
}
