// The program that the host runs for a simulated design: bridge MOST_CYCLES [WAVEFORM CYCLES].
// It takes the serial line's bytes, as decimal lines, and answers each with one line:
//
//     128 (a new game)        ->  ready
//     0 to 64 (White's move)  ->  BLACK CYCLES, or silent
//
// or with "violation" and what it was.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "pins.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

constexpr int NEW_GAME = 0x80;

#if VM_TRACE
// The latest game: the first cycles of each move, and its handshake.
class Waveform {
public:
    Waveform(Pins &pins, char **arguments) : path(arguments[0])
    {
        // Of several games at a time, one gets the file.
        const int lock = open(path, O_WRONLY | O_CREAT, 0666);
        wanted = flock(lock, LOCK_EX | LOCK_NB) == 0;
        pins.design.trace(&file, 99);
        pins.watch = [this, &pins, shown = std::strtoull(arguments[1], nullptr, 10)] {
            // 8 MHz, in picoseconds.
            now += 62500;
            if (wanted && (pins.cycles < shown || pins.design.ACK || !pins.design.REQ))
                file.dump(now);
        };
    }

    void restart()
    {
        file.close();
        if (wanted)
            file.open(path);
    }

    void flush() { file.flush(); }

private:
    const char *path;
    bool wanted;
    std::uint64_t now = 0;
    VerilatedVcdC file;
};
#else
struct Waveform {
    Waveform(Pins &, char **) {}
    void restart() {}
    void flush() {}
};
#endif

}

int main(int count, char **arguments)
{
    if (count != (VM_TRACE ? 4 : 2))
        return 2;
    const std::uint64_t most_cycles = std::strtoull(arguments[1], nullptr, 10);
    // What the design prints goes to its log.
    FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);

    Pins pins;
    pins.context.traceEverOn(VM_TRACE);
    Waveform waveform(pins, arguments + 2);
    for (int byte; std::scanf("%d", &byte) == 1;) {
        try {
            if (byte == NEW_GAME) {
                waveform.restart();
                pins.reset();
                std::fputs("ready\n", replies);
            } else if (const int black = pins.request(byte, most_cycles); black != Pins::NO_ANSWER) {
                std::fprintf(replies, "%d %" PRIu64 "\n", black, pins.cycles);
            } else {
                std::fputs("silent\n", replies);
            }
        } catch (const Violation &violation) {
            std::fprintf(replies, "violation %s\n", violation.what());
        }
        waveform.flush();
        std::fflush(replies);
    }
    return 0;
}
