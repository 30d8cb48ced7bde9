// The host's side of the pins of a design under Verilator. It knows no Othello.
#ifndef PINS_H
#define PINS_H

#include <cstdint>
#include <functional>
#include <stdexcept>

#include "Vplayer.h"
#include "verilated.h"

// The design has broken the handshake.
struct Violation : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Registers and memories power up holding random bits.
inline VerilatedContext *powered_up(VerilatedContext &context)
{
    context.randReset(2);
    context.randSeed(1);
    return &context;
}

class Pins {
public:
    static constexpr int NO_ANSWER = -1;

    VerilatedContext context;
    Vplayer design{powered_up(context)};
    // From the last REQ to its ACK.
    std::uint64_t cycles = 0;
    // Called after each edge of the clock, if set.
    std::function<void()> watch;

    void reset()
    {
        design.REQ = 0;
        design.W = 0;
        design.RESET = 0;
        design.CLK = 0;
        design.eval();
        design.RESET = 1;
        for (int i = 0; i < RESET_CYCLES; i++)
            tick();
        design.RESET = 0;
        rest();
    }

    // One handshake. If there is no ACK within `limit` cycles, REQ is left high.
    int request(int white, std::uint64_t limit)
    {
        design.W = white;
        cycles = 0;
        rest();
        design.REQ = 1;
        for (; !design.ACK; cycles++) {
            if (cycles == limit)
                return NO_ANSWER;
            tick();
        }
        const int black = design.B;
        // W is promised only until ACK.
        design.W = white ^ 0x7f;
        for (int i = 0; i < HOLD_CYCLES; i++) {
            tick();
            if (!design.ACK)
                throw Violation("ACK fell while REQ was high");
            if (design.B != black)
                throw Violation("B changed while REQ and ACK were high");
        }
        design.REQ = 0;
        for (int i = 0; design.ACK; i++) {
            if (i == RELEASE_CYCLES)
                throw Violation("ACK was still high 100,000 cycles after REQ fell");
            tick();
        }
        rest();
        return black;
    }

private:
    static constexpr int RESET_CYCLES = 4, HOLD_CYCLES = 8, REST_CYCLES = 4;
    static constexpr int RELEASE_CYCLES = 100000;

    void tick()
    {
        for (int level : {1, 0}) {
            design.CLK = level;
            design.eval();
            if (watch)
                watch();
        }
        if (context.gotFinish())
            throw Violation("the design called $finish");
    }

    void rest()
    {
        for (int i = 0; i < REST_CYCLES; i++) {
            if (design.ACK)
                throw Violation("ACK was high without REQ");
            tick();
        }
    }
};

#endif
