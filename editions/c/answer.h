/* Reading one answer a line, for both games. Only scanf is used. */
#ifndef ANSWER_H
#define ANSWER_H

/* Either function returns this when there is no line left to read. */
#define END_OF_INPUT (-1)

/* The line's number, from 1 to 2147483647; or 0 if the line is anything else. */
int read_number(void);

/* The line's letter as 1 for a or A, up to 26; or 0 if the line is anything else. */
int read_letter(void);

#endif
