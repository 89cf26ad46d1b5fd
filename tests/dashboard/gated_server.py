"""The command line, with a gate in one function: `gated_server.py FUNCTION FOLDER ARGUMENTS…`.

Once FOLDER has the file `closed`, the next call writes `reached`, and waits until `closed` is gone.
"""

import pkgutil
import sys
import time
from pathlib import Path

from debate_monitor.cli.app import main

owner_name, _, name = sys.argv.pop(1).rpartition(".")
folder = Path(sys.argv.pop(1))
owner = pkgutil.resolve_name(owner_name)
function = getattr(owner, name)


def gated(*arguments, **options):
    if (folder / "closed").exists() and not (folder / "reached").exists():
        (folder / "reached").touch()
        while (folder / "closed").exists():
            time.sleep(0.01)
    return function(*arguments, **options)


setattr(owner, name, gated)
main()
