"""Prints each chip's CLBs and pins, and fails if one is over budget: fit.py CHIP.json..."""

import sys
from collections import Counter
from pathlib import Path

from netlist import Netlist

MOST_CLBS = 90
MOST_PINS = 61


def clbs(chip: Netlist) -> int:
    """Counts conservatively: no third LUT, no carry logic, no flip-flops in the pads.

    Each flip-flop takes half a CLB, with the LUT that feeds it if no other has claimed that.
    Two share a CLB only if they share a clock enable. Other LUTs fill any half.
    """
    lone_luts = len(chip.luts.keys() - {flop.data for flop in chip.flops.values()})
    by_enable = Counter(flop.enable for flop in chip.flops.values())
    with_flops = sum((count + 1) // 2 for count in by_enable.values())
    return max(with_flops, (len(chip.flops) + lone_luts + 1) // 2)


def pins(chip: Netlist) -> int:
    return sum(len(port.nets) for port in chip.ports.values())


def main() -> None:
    chips = [Netlist(Path(path)) for path in sys.argv[1:]]
    for chip in chips:
        print(
            f"{chip.name}: {clbs(chip)} CLBs of {MOST_CLBS}, {pins(chip)} pins of {MOST_PINS}"
            f" ({len(chip.luts)} LUTs, {len(chip.flops)} flip-flops)"
        )
    if any(clbs(chip) > MOST_CLBS or pins(chip) > MOST_PINS for chip in chips):
        sys.exit("A chip is over budget.")


if __name__ == "__main__":
    main()
