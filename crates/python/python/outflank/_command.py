"""The `outflank` command, which the extension module carries."""

import signal
import sys
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from . import _native


def program() -> Path:
    """The installed command. Matches start it to supervise other programs."""
    files = (
        file for package in metadata.distributions(name="outflank") for file in package.files or []
    )
    scripts = (Path(str(file.locate())) for file in files if file.name == "outflank")
    return next(scripts, Path("outflank"))


def main() -> NoReturn:
    # Python's handler would only note Ctrl-C for later. The command installs its own where it can
    # stop in good order.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = Path(sys.argv[0]).absolute()
    own = script if script.name == "outflank" else program()
    sys.exit(_native.run_command(["outflank", *sys.argv[1:]], own))
