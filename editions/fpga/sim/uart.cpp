// The iCE40 design behind a pseudo-terminal, whose name it prints. Bytes go in and out bit by
// bit, with the timing of 115200 baud at 12 MHz. Ending it is like pulling the cable.
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include <cstdio>

#include "Vplayer.h"
#include "verilated.h"

namespace {

constexpr int CYCLES_PER_BIT = 104;

struct Line {
    Vplayer design;
    int terminal;
    // The byte that the design is sending: its age in cycles, or -1, and its bits so far.
    int age = -1;
    unsigned bits = 0;

    explicit Line(int terminal) : terminal(terminal) {}

    void hold(bool level, int bit_times)
    {
        design.i_rx = level;
        for (int i = 0; i < bit_times * CYCLES_PER_BIT; i++) {
            for (int clock : {1, 0}) {
                design.i_clk = clock;
                design.eval();
            }
            listen();
        }
    }

    void listen()
    {
        if ((age < 0 && design.o_tx) || ++age % CYCLES_PER_BIT != CYCLES_PER_BIT / 2)
            return;
        bits = bits >> 1 | design.o_tx << 9;
        if (age / CYCLES_PER_BIT < 9)
            return;
        age = -1;
        const unsigned char byte = bits >> 1;
        if (!design.o_tx || write(terminal, &byte, 1) != 1)
            exit(EXIT_FAILURE);
    }
};

}

int main()
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    // The other end is held open too, so that hosts can come and go.
    if (terminal < 0 || grantpt(terminal) || unlockpt(terminal)
        || open(ptsname(terminal), O_RDWR | O_NOCTTY) < 0) {
        std::perror("cannot make a pseudo-terminal");
        return EXIT_FAILURE;
    }
    std::puts(ptsname(terminal));
    std::fflush(stdout);

    Line line(terminal);
    while (true) {
        line.hold(true, 12);
        const bool busy = line.design.o_thinking || line.age >= 0;
        pollfd input{terminal, POLLIN, 0};
        unsigned char byte;
        if (poll(&input, 1, busy ? 0 : -1) == 1 && read(terminal, &byte, 1) == 1)
            for (int bit = 0; bit < 9; bit++)
                line.hold(byte << 1 >> bit & 1, 1);
    }
}
