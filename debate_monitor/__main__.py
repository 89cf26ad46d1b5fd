import sys

# `python -m` puts the working folder first, where a user's own `models` would hide ours.
if not sys.flags.safe_path:
    del sys.path[0]

from debate_monitor.cli.app import main

main()
