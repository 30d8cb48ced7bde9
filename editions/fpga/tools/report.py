"""Writes the design files, and the report's figures and tables: report.py BUILD"""

import re
import subprocess
import sys
from pathlib import Path

from delay import longest_paths
from document import DOCS, EDITION, put_table
from fit import clbs, pins
from netlist import Lut, Netlist
from waveform import diagram

FIGURES, DESIGN, RTL = DOCS / "fpga", EDITION / "design", EDITION / "rtl"
SCHEMATICS = ["chip_pair", "cursor", "move_register", "planner", "judge_chip", "timer"]


def output(command: list[str], text: str = "") -> str:
    return subprocess.check_output(command, input=text, text=True, cwd=EDITION)


def draw(name: str, graph: str) -> None:
    picture = output(["dot", "-Tsvg"], graph)
    picture = re.sub(r"<!--.*?-->\n|<title>.*?</title>\n", "", picture, flags=re.S)
    (FIGURES / f"{name}.svg").write_text(picture)


def cover(lut: Lut) -> list[dict[int, int]]:
    """Covers the table's ones, the widest products first. Each maps its inputs to levels."""
    rows = range(len(lut.table))
    uncovered, products = {row for row in rows if lut.table[row] == "1"}, []
    for used in sorted(rows, key=int.bit_count):
        for levels in rows:
            covered = {row for row in rows if row & used == levels}
            if covered & uncovered and all(lut.table[row] == "1" for row in covered):
                uncovered -= covered
                inputs = [i for i in range(len(lut.inputs)) if used >> i & 1]
                products.append({i: levels >> i & 1 for i in inputs})
    return products


def sum_of_products(lut: Lut, names: list[str]) -> str:
    return " + ".join(
        " * ".join(names[i] if high else f"!{names[i]}" for i, high in product.items())
        for product in cover(lut)
    )


def write_pla(chip: Netlist) -> None:
    """In Espresso's format, with an output for each LUT."""
    inputs = list(dict.fromkeys(net for lut in chip.luts.values() for net in lut.inputs))
    terms = []
    for driven, lut in chip.luts.items():
        for product in cover(lut):
            levels = {lut.inputs[i]: str(high) for i, high in product.items()}
            outputs = "".join("1" if net == driven else "0" for net in chip.luts)
            terms.append(f"{''.join(levels.get(net, '-') for net in inputs)} {outputs}")
    lines = [
        f"# {chip.name}: the LUTs of the .eqn file. The output X.out is the net X.",
        f".i {len(inputs)}",
        f".o {len(chip.luts)}",
        f".ilb {' '.join(map(chip.label, inputs))}",
        f".ob {' '.join(f'{chip.label(net)}.out' for net in chip.luts)}",
        f".p {len(terms)}",
    ]
    (DESIGN / f"{chip.name}.pla").write_text("\n".join([*lines, *terms, ".e"]) + "\n")


def write_design_files(chip: Netlist, source: Path) -> None:
    label = chip.label
    lines = [f"# {chip.name}: one LUT (=) or flip-flop (:=) a line. * is and, + is or, ! is not."]
    for net, lut in chip.luts.items():
        lines.append(f"{label(net)} = {sum_of_products(lut, [label(at) for at in lut.inputs])};")
    for net, flop in chip.flops.items():
        enable = f" when {label(flop.enable)}" if flop.enable else ""
        lines.append(f"{label(net)} := {label(flop.data)}{enable}, reset to {flop.reset_level:d};")
    for net, (value, driving) in chip.pads.items():
        lines.append(f"{label(net)} = {label(value)} when {label(driving)}, else floating;")
    (DESIGN / f"{chip.name}.eqn").write_text("\n".join(lines) + "\n")
    netlist = DESIGN / f"{chip.name}.blif"
    script = f"read_json {source}; opt_clean -purge; rename -enumerate; write_blif {netlist}"
    output(["yosys", "-q", "-p", script])


def describe_states() -> None:
    """Finds the transitions by following the next-state equations back to the states in them."""
    source = re.sub("//.*", "", (RTL / "search_chip.v").read_text())
    equations = dict(re.findall(r"(next\[\w+\]|\w+) = ([^;,]*)", source))
    del equations["io_data"]  # The states read what the SRAM drives, not what they write.

    def sources(name: str) -> set[str]:
        words = re.findall(r"state\[\w+\]|\w+", equations.get(name, ""))
        return {word[6:-1] for word in words if "[" in word}.union(*map(sources, words))

    states = dict(re.findall(r"(\w+) += \d+, +// (.*)", (RTL / "states.vh").read_text()))
    ways = {state: [to for to in states if state in sources(f"next[{to}]")] for state in states}
    rows = [(state, action, ", ".join(ways[state])) for state, action in states.items()]
    put_table("states", ["State", "What it does", "Goes to"], rows)
    lines = ["# The search chip's states, one-hot: what each does, and when it is entered."]
    for state, action in states.items():
        lines += [f"\n# {action}", f"{state} <- {' '.join(equations[f'next[{state}]'].split())}"]
    (DESIGN / "search_chip.fsm").write_text("\n".join(lines) + "\n")
    edges = "".join(f"{state} -> {to};" for state in states for to in ways[state])
    style = "nodesep=0.25; ranksep=0.25; node [shape=box style=rounded fontname=sans height=0.3];"
    draw("states", f"digraph {{{style} {edges}}}")


def draw_schematics(build: Path) -> None:
    for module in SCHEMATICS:
        script = (
            f"read_verilog rtl/{module}.v; hierarchy -libdir rtl -top {module}; proc; opt -purge;"
            f" show -format dot -notitle -prefix {build / module} {module}"
        )
        output(["yosys", "-qq", "-p", script])
        draw(module, (build / f"{module}.dot").read_text())


def draw_timing(build: Path) -> None:
    """The second request of a game: White's move, and the answer."""
    vectors = (build / "bench.txt").read_text()
    lines = output(["vvp", "-n", str(build / "bench.vvp"), "+trace"], vectors).splitlines()
    samples = [dict(re.findall(r"(\S+)=(\S+)", line)) for line in lines if "=" in line]

    def rises(pin: str) -> list[int]:
        return [at for at in range(1, len(samples)) if samples[at - 1][pin] < samples[at][pin]]

    req, ack = rises("REQ")[1], rises("ACK")[1]
    handshake = [samples[req - 6 : req + 8], samples[ack - 4 : ack + 16]]
    (FIGURES / "handshake.svg").write_text(diagram(["CLK", "W", "REQ", "B", "ACK"], handshake))
    write = next(at for at in rises("OE#") if at > req)
    flipping = [samples[write - 10 : write + 10]]
    (FIGURES / "memory.svg").write_text(diagram(["CLK", "A", "D", "OE#", "WE#"], flipping))


def tabulate(chips: list[Netlist], build: Path) -> None:
    counted = [*chips, Netlist(build / "count.json")]
    rows = [(f"`{at.name}`", len(at.luts), len(at.flops), clbs(at), pins(at)) for at in counted]
    put_table("area", ["Chip", "LUTs", "Flip-flops", "CLBs, of 100", "Pins, of 61"], rows)

    def listed(chip: Netlist, direction: str) -> str:
        ports = [
            (name, len(at.nets)) for name, at in chip.ports.items() if at.direction == direction
        ]
        return ", ".join(f"`{name}[{n - 1}:0]`" if n > 1 else f"`{name}`" for name, n in ports)

    ways = ["input", "output", "inout"]
    lists = [[f"`{chip.name}`", *(listed(chip, way) for way in ways)] for chip in chips]
    put_table("pins", ["Chip", "In", "Out", "Both ways"], lists)

    pair, paths = Netlist(build / "25" / "chip_pair.json"), []
    kinds = [("XC4003E, a whole cycle (estimate)", 1), ("XC4003E, before a write (estimate)", 2)]
    for (kind, share), ((time, luts, start), end) in zip(kinds, longest_paths(pair), strict=True):
        way = f"`{pair.label(start)}` to `{pair.label(end)}`, {luts} LUTs"
        paths.append((kind, way, f"{time:.0f} ns", f"{1000 / time / share:.1f} MHz"))
    log = (build / "nextpnr.log").read_text()
    megahertz = re.findall(r"Max frequency.*: ([\d.]+) MHz", log)[-1]
    cells, memories = (re.findall(rf"ICESTORM_{kind}: +(\d+)/", log)[-1] for kind in ("LC", "RAM"))
    size = f"{cells} logic cells and {memories} block RAMs"
    paths.append(("iCE40 HX1K, routed by nextpnr", size, "", f"{megahertz} MHz"))
    put_table("timing", ["Device", "Path, or size", "Delay", "Highest clock"], paths)


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    sources = [build / f"{name}_chip.json" for name in ("search", "judge")]
    chips = [Netlist(source) for source in sources]
    FIGURES.mkdir(exist_ok=True)
    DESIGN.mkdir(exist_ok=True)
    for chip, source in zip(chips, sources, strict=True):
        write_design_files(chip, source)
        write_pla(chip)
    describe_states()
    tabulate(chips, build)
    draw("blocks", (EDITION / "tools" / "blocks.dot").read_text())
    draw_schematics(build)
    draw_timing(build)


if __name__ == "__main__":
    main()
