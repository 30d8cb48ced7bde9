// Holds the Verilog, under Verilator, to the test vectors on stdin.
#include "pins.h"
#include "vectors.h"

int main()
{
    Pins pins;
    std::uint64_t cycles = 0;
    const auto vectors = read_vectors();
    for (const Vector &vector : vectors) {
        if (vector.reset)
            pins.reset();
        const int answer = pins.request(vector.white, vector.cycles);
        vector.expect(answer, pins.cycles);
        cycles += pins.cycles;
    }
    std::cout << "The Verilog agrees on " << vectors.size() << " requests, in " << cycles
              << " cycles.\n";
}
