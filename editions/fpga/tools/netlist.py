"""A netlist of 4-input LUTs and flip-flops, read from Yosys's JSON."""

import json
from dataclasses import dataclass
from pathlib import Path

# A net's number, or the constant "0" or "1".
Net = int | str

# On the rising edge, perhaps with global reset to either level, and perhaps a clock enable.
FLOP_KINDS = {"$_DFF_P_", "$_DFFE_PP_", "$_DFF_PP0_", "$_DFF_PP1_", "$_DFFE_PP0P_", "$_DFFE_PP1P_"}


@dataclass(frozen=True)
class Lut:
    inputs: list[Net]
    # The output for each value of the inputs, of which the first is the lowest bit.
    table: str


@dataclass(frozen=True)
class Flop:
    data: Net
    enable: Net | None
    reset_level: bool


@dataclass(frozen=True)
class Port:
    direction: str
    nets: list[Net]


class Netlist:
    """Each table of cells is keyed by the net that the cell drives."""

    def __init__(self, path: Path) -> None:
        modules = json.loads(path.read_text())["modules"].items()
        self.name, module = next(item for item in modules if "top" in item[1]["attributes"])
        self.ports = {
            name: Port(port["direction"], port["bits"]) for name, port in module["ports"].items()
        }
        self.luts: dict[Net, Lut] = {}
        self.flops: dict[Net, Flop] = {}
        # Three-state pads: the value, and the net that enables it.
        self.pads: dict[Net, tuple[Net, Net]] = {}
        clocks, resets = set(), set()
        for cell in module["cells"].values():
            kind, pins = cell["type"], cell["connections"]
            if kind == "$lut":
                self.luts[pins["Y"][0]] = Lut(pins["A"], cell["parameters"]["LUT"][::-1])
            elif kind == "$_TBUF_":
                self.pads[pins["Y"][0]] = (pins["A"][0], pins["E"][0])
            elif kind in FLOP_KINDS:
                clocks.update(pins["C"])
                resets.update(pins.get("R", []))
                enable = pins["E"][0] if "E" in pins else None
                self.flops[pins["Q"][0]] = Flop(pins["D"][0], enable, "1" in kind)
            else:
                raise SystemExit(f"{path}: the count has no rule for this {kind}")
        if len(clocks) > 1 or len(resets) > 1 or (clocks | resets) & self.luts.keys():
            raise SystemExit(f"{path}: the count allows one clock and one reset, each from a pin")

        # The best name comes last: a port's, else the one nearest the top of the hierarchy.
        self.names: dict[Net, str] = {}
        named = [item for item in module["netnames"].items() if not item[1]["hide_name"]]
        named.sort(key=lambda item: (item[0] in self.ports, -item[0].count("."), item[0]))
        for name, wire in named:
            for bit, net in enumerate(wire["bits"], wire.get("offset", 0)):
                self.names[net] = name if len(wire["bits"]) == 1 else f"{name}[{bit}]"

    def label(self, net: Net) -> str:
        return net if isinstance(net, str) else self.names.get(net, f"n{net}")
