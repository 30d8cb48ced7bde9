/*
 * Reading one answer a line. The "MIPS:" notes say what each part becomes in wythoff.s and
 * othello.s, which each have a copy of these routines.
 */
#include "answer.h"

#include <limits.h>
#include <stdio.h>

#define MAX_LINE 255

static char line[MAX_LINE]; /* MIPS: label line */

/*
 * Reads a line, and returns the length of what is between its blanks, which starts at *start.
 * A line that is too long counts as empty.
 *
 * MIPS: read_line, which returns the start in $v0 and the length in $v1. It reads with
 * syscall 8 in read_chunk, because syscalls 5 and 12 cannot tell bad input from good.
 */
static int read_line(const char **start)
{
    int length = 0, too_long = 0, first = 0;
    char symbol;
    int status = scanf("%c", &symbol);
    if (status != 1)
        return END_OF_INPUT;
    for (; status == 1 && symbol != '\n'; status = scanf("%c", &symbol)) {
        if (length < MAX_LINE)
            line[length++] = symbol;
        else
            too_long = 1;
    }
    while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\r'))
        length--;
    while (first < length && (line[first] == ' ' || line[first] == '\r'))
        first++;
    *start = line + first;
    return too_long ? 0 : length - first;
}

/* MIPS: read_number. $t0 is next, $v1 length, $v0 number and $t1 digit. */
int read_number(void)
{
    const char *next;
    int number = 0, length = read_line(&next);
    if (length == END_OF_INPUT)
        return END_OF_INPUT;
    for (; length > 0; length--, next++) { /* MIPS: number_digit */
        int digit = *next - '0';
        if (digit < 0 || digit > 9 || number > (INT_MAX - digit) / 10)
            return 0; /* MIPS: number_bad */
        number = number * 10 + digit;
    }
    return number;
}

/* MIPS: read_letter. $t0 is letter. */
int read_letter(void)
{
    const char *start;
    int length = read_line(&start);
    if (length != 1)
        return length == END_OF_INPUT ? END_OF_INPUT : 0;
    int letter = (*start | ('a' - 'A')) - 'a' + 1;
    return letter >= 1 && letter <= 26 ? letter : 0;
}
