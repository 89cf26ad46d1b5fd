"""A worker as a child process: `python -m debate_monitor.cli.supervised SETUP STAGE...`."""

import signal
import sys
from pathlib import Path

import msgspec

from debate_monitor.cli.process import explained
from debate_monitor.settings import Setup, StageName
from debate_monitor.streams.children import exit_with_parent, report_ready

exit_with_parent()
with explained():
    # Any stage can be killed at any time, so there is nothing to tidy up.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    stages = list(map(StageName, sys.argv[2:]))
    setup = msgspec.json.decode(sys.argv[1], type=Setup, dec_hook=lambda _, path: Path(path))

    from debate_monitor.worker import work

    work(stages, setup, report_ready)
