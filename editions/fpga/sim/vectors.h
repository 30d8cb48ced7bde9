// Test vectors, as the twin writes them (crates/fpga/src/vectors.rs).
#ifndef VECTORS_H
#define VECTORS_H

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <vector>

struct Vector {
    int reset, white, black;
    std::uint64_t cycles;
    std::size_t line;

    // A search that the next reset cuts off.
    bool cut_off() const { return black == 127; }

    // An answer of -1 is none.
    void expect(int answer, std::uint64_t taken) const
    {
        const int move = std::min(answer, 64);  // With bit 6 set, the others mean nothing.
        if (taken == cycles && move == (cut_off() ? -1 : black))
            return;
        std::cerr << "line " << line << ": the twin gives " << black << " after " << cycles
                  << " cycles, but the design " << answer << " after " << taken << "\n";
        std::exit(EXIT_FAILURE);
    }
};

inline std::vector<Vector> read_vectors()
{
    std::vector<Vector> vectors;
    for (Vector next{}; std::cin >> next.reset >> next.white >> next.black >> next.cycles;) {
        next.line = vectors.size() + 1;
        vectors.push_back(next);
    }
    if (vectors.empty() || !std::cin.eof()) {
        std::cerr << "line " << vectors.size() + 1 << " is not a test vector\n";
        std::exit(EXIT_FAILURE);
    }
    return vectors;
}

#endif
