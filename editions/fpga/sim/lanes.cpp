// Holds the two chips' LUT netlists to the test vectors on stdin, 256 games at a time.
//
// Each wire is a vector with one bit for each game, so one instruction does a gate's work in all
// of them. That makes thousands of full-length moves a matter of minutes.
#include <algorithm>
#include <cstring>
#include <random>

#include "vectors.h"

namespace {

constexpr int WIDTH = 32, LANES = 8 * WIDTH;
using Wire = std::uint64_t __attribute__((vector_size(WIDTH)));

// The lane's bit is bit lane / WIDTH of byte lane % WIDTH.
bool get(const Wire &wire, int lane)
{
    return reinterpret_cast<const std::uint8_t *>(&wire)[lane % WIDTH] >> lane / WIDTH & 1;
}

void put(Wire &wire, int lane, bool level)
{
    if (get(wire, lane) != level)
        reinterpret_cast<std::uint8_t *>(&wire)[lane % WIDTH] ^= 1 << lane / WIDTH;
}

// Eight wires become one byte for each lane, or the other way round.
[[gnu::always_inline]] inline void transpose(Wire *eight)
{
    constexpr std::uint64_t MASKS[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
#pragma GCC unroll 24
    for (int swap = 0; swap < 24; swap++) {
        const int gap = 1 << swap / 8, low = swap % 8;
        if (low & gap)
            continue;
        const Wire change = (eight[low] >> gap ^ eight[low + gap]) & MASKS[swap / 8];
        eight[low + gap] ^= change;
        eight[low] ^= change << gap;
    }
}

// A lane's bytes are padded, so that the lanes' boards do not compete for a few cache sets.
std::uint8_t sram[LANES][8192 + 64];

// `address` has 16 wires. `data` is written where `write` is set, and comes back as the bus.
[[gnu::always_inline]] inline void access(Wire *address, const Wire &write, Wire *data)
{
    std::uint8_t low[LANES], high[LANES], bytes[LANES];
    std::uint16_t places[LANES];
    transpose(address);
    transpose(address + 8);
    transpose(data);
    std::memcpy(low, address, LANES);
    std::memcpy(high, address + 8, LANES);
    std::memcpy(bytes, data, LANES);
    for (int lane = 0; lane < LANES; lane++)
        places[lane] = high[lane] << 8 | low[lane];
    for (int word = 0; word < WIDTH / 8; word++)
        for (std::uint64_t rest = write[word]; rest; rest &= rest - 1) {
            const int bit = __builtin_ctzll(rest), lane = bit % 8 * WIDTH + word * 8 + bit / 8;
            sram[lane][places[lane]] = bytes[lane];
        }
    // `volatile` keeps these as plain loads and stores, which beat building vectors byte by byte.
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        static_cast<volatile std::uint8_t &>(bytes[lane]) = sram[lane][places[lane]];
    std::memcpy(data, bytes, LANES);
    transpose(data);
}

Wire req, white[7];

// Defines RESET_LEVEL[], the flip-flop number ACK, clock_edge() and read_black().
#include "netlist.h"

// The flip-flops before and after a clock edge, taking turns.
Wire banks[2][std::size(RESET_LEVEL)], *flop = banks[0];

// The host of one lane. It plays from one reset to the next, and on if a search was cut off, so
// that what the search left in the SRAM is put to the test.
struct Host {
    const Vector *vector = nullptr;
    std::uint64_t started = 0;
    bool closing = false;
};

struct Hosts {
    const std::vector<Vector> vectors = read_vectors();
    std::size_t dealt = 0, passed = 0;
    std::uint64_t now = 0;
    Host lanes[LANES];

    bool follows_on(std::size_t at) const
    {
        return at < vectors.size() && (!vectors[at].reset || vectors[at - 1].cut_off());
    }

    void request_next(int lane)
    {
        Host &host = lanes[lane];
        const Vector *next = nullptr;
        if (host.vector && follows_on(host.vector->line)) {
            next = host.vector + 1;
        } else if (dealt < vectors.size()) {
            next = &vectors[dealt];
            while (follows_on(++dealt)) {}
        }
        host = {next, now, false};
        if (!next || next->reset)
            for (std::size_t i = 0; i < std::size(RESET_LEVEL); i++)
                put(flop[i], lane, RESET_LEVEL[i]);
        put(req, lane, next);
        for (int bit = 0; next && bit < 7; bit++)
            put(white[bit], lane, next->white >> bit & 1);
    }

    // Returns when the lane next needs attention, unless its ACK rises first.
    std::uint64_t serve(int lane)
    {
        Host &host = lanes[lane];
        const bool ack = get(flop[ACK], lane);
        if (host.closing && !ack) {
            request_next(lane);
        } else if (!host.closing && (ack || now == host.started + host.vector->cycles)) {
            host.vector->expect(ack ? read_black(flop, lane) : -1, now - host.started);
            passed++;
            put(req, lane, false);
            if (!(host.closing = ack))
                request_next(lane);
        }
        return !host.vector ? UINT64_MAX : host.closing ? now + 1 : host.started + host.vector->cycles;
    }
};

}

int main()
{
    std::mt19937 random(1);
    for (auto &bytes : sram)
        std::generate(std::begin(bytes), std::end(bytes), std::ref(random));
    Hosts hosts;
    for (int lane = 0; lane < LANES; lane++)
        hosts.request_next(lane);
    while (true) {
        std::uint64_t due = UINT64_MAX;
        for (int lane = 0; lane < LANES; lane++)
            if (hosts.lanes[lane].vector)
                due = std::min(due, hosts.serve(lane));
        if (due == UINT64_MAX)
            break;
        do {
            Wire *next = banks[flop == banks[0]];
            clock_edge(flop, next);
            flop = next;
        } while (++hosts.now < due && !(flop[ACK][0] | flop[ACK][1] | flop[ACK][2] | flop[ACK][3]));
    }
    std::cout << "The netlists agree on " << hosts.passed << " requests.\n";
    return hosts.passed == hosts.vectors.size() ? EXIT_SUCCESS : EXIT_FAILURE;
}
