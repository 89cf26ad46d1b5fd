"""The commands that manage the fact-check archive."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from debate_monitor.cli import options
from debate_monitor.records import folders
from debate_monitor.records.errors import Unavailable

if TYPE_CHECKING:
    from debate_monitor.models.archive.library import Archive
    from debate_monitor.models.runtime import Device

MAX_IMPORT_MEGABYTES = 500

log = logging.getLogger(__name__)
app = typer.Typer(help="The archive of published fact-checks.", no_args_is_help=True)


@app.command()
def fetch(device: options.Device = "auto") -> None:
    """Get, clean and index PolitiFact's 19,250 articles from 2007 to February 2021."""
    archive = _archive()
    _index(archive, archive.fetch(), device)


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Fact-checks in JSON Lines.")],
    device: options.Device = "auto",
) -> None:
    """Add fact-checks from a file. Importing it again changes nothing."""
    from debate_monitor.models.archive.library import read_fact_checks
    from debate_monitor.streams.reading.files import read_text

    checks = read_fact_checks(read_text(file, MAX_IMPORT_MEGABYTES), str(file))
    archive = _archive()
    _index(archive, archive.add(checks), device)


@app.command()
def search(
    text: str,
    limit: Annotated[int, typer.Option(min=1, max=30, help="How many to print.")] = 5,
    device: options.Device = "auto",
) -> None:
    """Print the fact-checks nearest to some words."""
    from debate_monitor.models.matching.matcher import Matcher
    from debate_monitor.records.factchecks import rating_words

    if not len(archive := _archive()):
        raise Unavailable("The archive is empty. Run `debate-monitor archive fetch` first.")
    for check in Matcher(archive, device).search(text, limit):
        print(f"{check.speaker or 'Unknown speaker'}: {check.claim}")
        print(f"  {check.publisher} rated it {rating_words(check.rating)} on {check.published}")
        print(f"  {check.url}")


@app.command()
def status() -> None:
    """Say how many fact-checks the archive holds, and how recent they are."""
    archive = _archive()
    if newest := archive.newest():
        print(f"{len(archive):,} fact-checks in {archive.folder}; the newest is from {newest}")
    else:
        print(f"The archive in {archive.folder} is empty. Run `debate-monitor archive fetch`.")


def _archive() -> "Archive":
    from debate_monitor.models.archive.library import Archive

    return Archive(folders.home())


def _index(archive: "Archive", changed: int, device: "Device") -> None:
    from debate_monitor.models.archive.index import Index
    from debate_monitor.models.sentence_model import embedder

    if len(archive):
        Index(archive, embedder(device))
    log.info("%d new or changed; the archive holds %d fact-checks", changed, len(archive))
