"""The `debate-monitor` command."""

import logging
import signal
import sqlite3
import sys

import typer

from debate_monitor.cli import archive, cluster, events, quality, transcripts, watching
from debate_monitor.records.errors import MonitorError

app = typer.Typer(
    help="A real-time fact-checking monitor for live debates.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (watching, transcripts, events, cluster, quality):
    app.add_typer(commands.app)
app.add_typer(archive.app, name="archive")


def main() -> None:
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    logging.getLogger("debate_monitor").setLevel(logging.INFO)
    logging.getLogger("debate_monitor.streams.agents").setLevel(logging.ERROR)  # Faust's own talk.
    for client in ("kafka", "aiokafka"):  # They log each retry as an error.
        logging.getLogger(client).setLevel(logging.CRITICAL)
    # Being terminated takes the same way out as Ctrl-C, which stops every child process.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        app(prog_name="debate-monitor")
    except MonitorError as error:
        sys.exit(f"Error: {error}")
    except (OSError, sqlite3.OperationalError) as error:
        sys.exit(f"Error: {error}. Check the disk's free space and the folder's permissions.")
