"""The report, whose tables are kept between pairs of comments."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

EDITION = Path(__file__).resolve().parent.parent
DOCS = EDITION.parent.parent / "docs"


def put_table(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [header, *rows]]
    lines.insert(1, "|---" * len(header) + "|")
    report = DOCS / "fpga-report.md"
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    block = "\n".join([start, *lines, "", end])
    text, found = re.subn(f"{start}.*?{end}", lambda _: block, report.read_text(), flags=re.S)
    if found != 1:
        raise SystemExit(f"{report} has no place for the table of {name}")
    report.write_text(text)
