/*
 * Wythoff's game with the halving rule: a person against a computer that moves at random.
 * It uses no library function but printf and scanf. The "MIPS:" notes refer to wythoff.s.
 */
#include <stdint.h>
#include <stdio.h>

#include "answer.h"

#define MAX_SEED 2147483647

/* Lines to follow the welcome, such as "Version 1.0\nImplemented by ...\n". MIPS: banner. */
#define BANNER ""

/* Where marbles are drawn from. */
enum { HEAP_A, HEAP_B, BOTH };

static uint32_t m_w, m_z;  /* MIPS: labels m_w and m_z */
static int heap_a, heap_b; /* MIPS: labels heap_a and heap_b */

/* MIPS: get_random. Its sums are addu, since they overflow on purpose. */
static uint32_t get_random(void)
{
    m_z = 36969 * (m_z & 65535) + (m_z >> 16);
    m_w = 18000 * (m_w & 65535) + (m_w >> 16);
    return (m_z << 16) + m_w;
}

/* MIPS: random_in_range, with low in $s0 and the width of the range in $s1. */
static int random_in_range(int low, int high)
{
    return (int)(get_random() % (uint32_t)(high - low + 1)) + low;
}

/* The most that may be drawn: half, but a last marble too. 0 if there is none. MIPS: limit. */
static int limit(int heap)
{
    int smaller = heap_a < heap_b ? heap_a : heap_b;
    int marbles = heap == HEAP_A ? heap_a : heap == HEAP_B ? heap_b : smaller;
    return marbles > 1 ? marbles / 2 : marbles;
}

/* Returns how many marbles are left in all. MIPS: draw. */
static int draw(int heap, int count)
{
    if (heap != HEAP_B)
        heap_a -= count;
    if (heap != HEAP_A)
        heap_b -= count;
    return heap_a + heap_b;
}

/* MIPS: print_game. */
static void print_game(void)
{
    printf("HeapA   HeapB\n-------------\n %d     %d\n", heap_a, heap_b);
}

/* Asks, with mark in the question, until it gets 1 to most. MIPS: ask_number. */
static int ask_number(const char *before, char mark, const char *after, int most)
{
    for (;;) {
        printf("%s%c%s", before, mark, after);
        int number = read_number();
        if (number == END_OF_INPUT || (number >= 1 && number <= most))
            return number;
        printf("Please enter a whole number from 1 to %d.\n", most);
    }
}

/* MIPS: ask_heap, with heap in $s0. */
static int ask_heap(void)
{
    for (;;) {
        printf("What heap would you like to draw from? Enter 'a', 'b', or 'c' for both: ");
        int letter = read_letter(), heap = letter - 1;
        if (letter == END_OF_INPUT)
            return END_OF_INPUT;
        if (heap < HEAP_A || heap > BOTH)
            printf("Please enter a, b or c.\n");
        else if (limit(heap) == 0)
            printf("You cannot draw from an empty heap.\n");
        else
            return heap;
    }
}

/* Returns the marbles left. MIPS: user_turn, with heap in $s0. */
static int user_turn(void)
{
    int heap = ask_heap();
    if (heap == END_OF_INPUT)
        return END_OF_INPUT;
    const char *question = "How many marbles do you want to remove from heap ";
    int count = ask_number(question, (char)('a' + heap), "? ", limit(heap));
    return count == END_OF_INPUT ? END_OF_INPUT : draw(heap, count);
}

/* Returns the marbles left. MIPS: computer_turn, with heap in $s0 and count in $s1. */
static int computer_turn(void)
{
    int heap;
    do
        heap = random_in_range(HEAP_A, BOTH);
    while (limit(heap) == 0);
    int count = random_in_range(1, limit(heap));
    printf("Computer selected to remove %d from heap %c\n", count, 'a' + heap);
    return draw(heap, count);
}

/* MIPS: main. There the end of input exits at once, from read_line. */
int main(void)
{
    printf("Welcome to Wythoff's Game!\n" BANNER);
    printf("Enter two positive numbers to initialize the random number generator.\n");
    int first = ask_number("Number ", '1', ": ", MAX_SEED);
    int second = first == END_OF_INPUT ? first : ask_number("Number ", '2', ": ", MAX_SEED);
    if (second == END_OF_INPUT)
        return 1;
    m_w = (uint32_t)first;
    m_z = (uint32_t)second;
    heap_a = random_in_range(10, 50);
    heap_b = random_in_range(10, 50);

    for (;;) { /* MIPS: main_round */
        print_game();
        int left = user_turn();
        if (left == END_OF_INPUT)
            return 1;
        if (left == 0) {
            printf("*** You win! ***\n");
            return 0;
        }
        if (computer_turn() == 0) {
            printf("*** Welcome to our new computer overlords! ***\n");
            return 0;
        }
    }
}
