"""Plays the twin against each opponent, and puts the scores in the report.

scores.py FOLDER GAMES OUTFLANK...: the results stay in FOLDER, so a run can be resumed.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from document import EDITION, put_table

RHINO_GAMES = 200
TWIN = "fpga-model"


def main() -> None:
    folder, games, outflank = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
    os.environ["PATH"] += os.pathsep + "/usr/games"
    if not shutil.which("gtp-rhino"):
        sys.exit("gtp-rhino is missing: on Debian, install grhino")

    def row(label: str, black: str, white: str, count: int) -> list[object]:
        out = folder / "".join(filter(str.isalnum, f"{label}{white}{count}"))
        options = ["--games", str(count), "--jobs", str(os.cpu_count()), "--out", str(out)]
        command = [*outflank, "match", black, white, *options, "--json"]
        result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        if any(result["forfeits"]):
            sys.exit(f"a game was forfeited: see {out}")
        cycles = result["cycles"]
        cells = [
            f"`{white.removeprefix('gtp:')}`",
            f"{result['games']} ({result['distinct']})",
            f"{result['wins']}, {result['draws']}, {result['losses']}",
            f"{result['score']:.1%}",
            f"{result['margin']:+.1f}",
            f"{cycles['mean']:,}, {cycles['most']:,}" if cycles else "",
        ]
        print(label, *cells, flush=True)
        return [*cells]

    header = [
        "White",
        "Games (distinct)",
        "Won, drawn, lost",
        "Score",
        "Discs",
        "Cycles: mean, most",
    ]
    rhinos = [f"gtp:gtp-rhino -b 0 -l {level}" for level in (2, 3)]
    simple = f"c:{EDITION / 'strategies' / 'simple.c'}"
    rows = [row("simple", simple, white, RHINO_GAMES)[:-1] for white in ["greedy", rhinos[0]]]
    put_table("simple scores", ["Opponent", *header[1:-1]], rows)
    put_table("rhino scores", header, [row(TWIN, TWIN, white, RHINO_GAMES) for white in rhinos])
    levels = ["greedy", *(f"engine:level={level}" for level in range(1, 11))]
    put_table("level scores", header, [row(TWIN, TWIN, white, games) for white in levels])


if __name__ == "__main__":
    main()
