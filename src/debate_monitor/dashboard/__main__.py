"""The dashboard as a child process: `python -m debate_monitor.dashboard HOME HOST PORT`."""

import sys
from pathlib import Path

from debate_monitor.dashboard import address, server
from debate_monitor.streams.children import exit_with_parent

exit_with_parent()
server.serve(Path(sys.argv[1]), address.listen(sys.argv[2], int(sys.argv[3])))
