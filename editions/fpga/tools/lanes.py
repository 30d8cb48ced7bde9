"""Writes the netlist of both chips as C++ for sim/lanes.cpp: lanes.py CHIP_PAIR.json"""

import sys
from pathlib import Path

from netlist import Net, Netlist

LOW, HIGH = "Wire{}", "~Wire{}"


def expression(table: str, inputs: list[str]) -> str:
    """A truth table as bitwise operators, by splitting on its last input."""
    if len(set(table)) == 1:
        return HIGH if table[0] == "1" else LOW
    half, select = len(table) // 2, inputs[-1]
    low, high = expression(table[:half], inputs[:-1]), expression(table[half:], inputs[:-1])
    if low == high:
        return low
    if all(one != other for one, other in zip(table[:half], table[half:], strict=True)):
        return f"({select} ^ {low})"
    return f"(({select} & {high}) | (~{select} & {low}))"


class Writer:
    """Prints each LUT when its output is first needed."""

    def __init__(self, chips: Netlist) -> None:
        self.chips = chips
        self.inputs: dict[Net, str] = {"0": LOW, "1": HIGH, chips.ports["i_req"].nets[0]: "req"}
        self.inputs |= {net: f"white[{bit}]" for bit, net in enumerate(chips.ports["i_white"].nets)}
        self.inputs |= {net: f"flop[{number}]" for number, net in enumerate(chips.flops)}
        self.known = dict(self.inputs)

    def wire(self, net: Net) -> str:
        if net not in self.known:
            lut = self.chips.luts[net]
            value = expression(lut.table, [self.wire(source) for source in lut.inputs])
            print(f"    const Wire n{net} = {value};")
            self.known[net] = f"n{net}"
        return self.known[net]

    def array(self, declaration: str, nets: list[Net]) -> None:
        print(f"    {declaration} = {{{', '.join([self.wire(net) for net in nets])}}};")

    def clock_edge(self) -> None:
        ports, flops = self.chips.ports, self.chips.flops
        print("void clock_edge(const Wire *__restrict flop, Wire *__restrict next)\n{")
        self.array("Wire address[16]", ports["o_address"].nets)
        self.array("Wire data[8]", [self.chips.pads[net][0] for net in ports["io_data"].nets])
        print(f"    access(address, {self.wire(ports['o_oe_n'].nets[0])}, data);")
        self.known |= {net: f"data[{bit}]" for bit, net in enumerate(ports["io_data"].nets)}
        for number, (net, flop) in enumerate(flops.items()):
            value = self.wire(flop.data)
            if flop.enable:
                value = expression("01010011", [self.wire(net), value, self.wire(flop.enable)])
            print(f"    next[{number}] = {value};")
        print("}")

    def read_black(self) -> None:
        self.known = dict(self.inputs)
        print("int read_black(const Wire *flop, int lane)\n{")
        bits = enumerate([self.wire(net) for net in self.chips.ports["o_black"].nets])
        print(f"    return {' | '.join(f'get({wire}, lane) << {bit}' for bit, wire in bits)};\n}}")


def main() -> None:
    chips = Netlist(Path(sys.argv[1]))
    levels = ", ".join(str(int(flop.reset_level)) for flop in chips.flops.values())
    print(f"constexpr bool RESET_LEVEL[] = {{{levels}}};")
    print(f"constexpr int ACK = {list(chips.flops).index(chips.ports['o_ack'].nets[0])};")
    writer = Writer(chips)
    writer.clock_edge()
    writer.read_black()


if __name__ == "__main__":
    main()
