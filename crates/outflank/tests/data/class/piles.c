// Wythoff's game in words of its own. It reads with scanf, and asks for the whole move again.
#include <stdio.h>

static unsigned w, z;
static int a, b;

static unsigned below(unsigned bound) {
    z = 36969 * (z & 65535) + (z >> 16);
    w = 18000 * (w & 65535) + (w >> 16);
    return ((z << 16) + w) % bound;
}

static int most(char pile) {
    int n = pile == 'a' ? a : pile == 'b' ? b : pile == 'c' ? (a < b ? a : b) : 0;
    return n == 1 ? 1 : n / 2;
}

static void take(char pile, int n) {
    if (pile != 'b') a -= n;
    if (pile != 'a') b -= n;
}

int main(void) {
    printf("=== Wythoff v2.1 ===\nEach pile has 10 to 50 marbles.\nFirst seed> ");
    if (scanf("%u", &w) != 1) return 1;
    printf("Second seed> ");
    if (scanf("%u", &z) != 1) return 1;
    a = 10 + below(41);
    b = 10 + below(41);
    for (int round = 1;; round++) {
        char pile;
        int n;
        printf("\n-- Round %d --\nPile A: %d marble%s\nPile B: %d marble%s\n", round, a, a == 1 ? "" : "s", b,
               b == 1 ? "" : "s");
        for (;;) {
            printf("Pile (a/b, or c for both)> ");
            if (scanf(" %c", &pile) != 1) return 1;
            printf("Amount (1-%d)> ", most(pile));
            if (scanf("%d", &n) != 1) return 1;
            if (n >= 1 && n <= most(pile)) break;
            printf("Nope, try again.\n");
        }
        take(pile, n);
        if (a + b == 0) return printf("Congratulations, you beat me.\n") < 0;
        do pile = 'a' + below(3);
        while (most(pile) == 0);
        n = 1 + below(most(pile));
        take(pile, n);
        printf("I take %d from %s.\n", n, pile == 'a' ? "pile A" : pile == 'b' ? "pile B" : "both piles");
        if (a == 0 && b == 0) return printf("You lose!\n") < 0;
    }
}
