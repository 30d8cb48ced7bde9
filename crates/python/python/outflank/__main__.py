"""`python -m outflank` is the `outflank` command."""

from ._command import main

main()
