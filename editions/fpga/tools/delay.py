"""Estimates the XC4003E's longest paths, in nanoseconds. No open tool routes that device."""

from functools import cache

from netlist import Net, Netlist

# The device's figures, at grade -4.
CLOCK_TO_OUTPUT, LUT, SET_UP = 3.7, 2.7, 4.0
# Assumptions: each net inside a chip, leaving one chip and entering another, and the SRAM.
ROUTE, PADS, ACCESS = 3.0, 12.0, 25.0

# A delay, how many LUTs are in it, and the net at which it starts.
Arrival = tuple[float, int, Net]


def longest_paths(pair: Netlist) -> tuple[tuple[Arrival, Net], tuple[Arrival, Net]]:
    """The slowest way to any flip-flop, and to what the SRAM needs before a write strobe."""
    addressing = pair.ports["o_address"].nets + pair.ports["o_oe_n"].nets
    # The tracks between the chips. Loads on the chip that drives one are charged for it too.
    tracks = {net for net, name in pair.names.items() if "." not in name} - set(addressing)

    @cache
    def arrival(net: Net) -> Arrival:
        if net in pair.pads:
            time, luts, start = max(map(arrival, addressing), key=lambda path: path[0])
            return time + PADS + ACCESS + ROUTE, luts, start
        time, luts, start = CLOCK_TO_OUTPUT, 0, net
        if net in pair.luts:
            time, luts, start = max(map(arrival, pair.luts[net].inputs), key=lambda path: path[0])
            time, luts = time + LUT, luts + 1
        return time + ROUTE + (PADS if net in tracks else 0), luts, start

    def slowest(ends: list[tuple[Net, Net]], last_step: float) -> tuple[Arrival, Net]:
        net, end = max(ends, key=lambda pair: arrival(pair[0])[0])
        time, luts, start = arrival(net)
        return (time + last_step, luts, start), end

    flops = [
        (net, end) for end, flop in pair.flops.items() for net in (flop.data, flop.enable) if net
    ]
    return slowest(flops, SET_UP), slowest([(net, net) for net in addressing], PADS)
