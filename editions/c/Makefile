CFLAGS ?= -O2
# Without -fno-builtin the compiler turns some calls of printf into other library functions.
override CFLAGS += -std=c99 -Wall -Wextra -fno-builtin -fno-stack-protector -U_FORTIFY_SOURCE

all: wythoff othello

wythoff: wythoff.c answer.c answer.h
	$(CC) $(CFLAGS) -o $@ $(filter %.c,$^)

othello: othello.c moves.c answer.c moves.h answer.h
	$(CC) $(CFLAGS) -o $@ $(filter %.c,$^)

clean:
	rm -f wythoff othello

.PHONY: all clean
