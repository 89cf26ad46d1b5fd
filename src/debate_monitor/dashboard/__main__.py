"""The dashboard as a child process: `python -m debate_monitor.dashboard HOME HOST PORT`."""

import os
import sys
import threading
from pathlib import Path

from debate_monitor.dashboard import address, server


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


threading.Thread(target=_exit_with_parent, daemon=True).start()
server.serve(Path(sys.argv[1]), address.listen(sys.argv[2], int(sys.argv[3])))
