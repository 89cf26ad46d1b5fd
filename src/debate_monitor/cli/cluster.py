"""The parts, one by one: the producer, a worker, the dashboard and a local broker."""

import logging
import secrets
from pathlib import Path
from typing import Annotated

import typer

from debate_monitor.cli import options
from debate_monitor.records import folders
from debate_monitor.settings import DASHBOARD_HOST, DASHBOARD_PORT, KAFKA_PORT, Setup, StageName

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def feed(
    file: Annotated[Path, typer.Argument(metavar="FILE|-", help="A transcript, or - for stdin.")],
    kafka: options.Kafka,
    name: options.EventId,
    day: options.Day = None,
    title: options.Title = None,
    speed: options.Speed = 0,
) -> None:
    """Put a transcript's sentences on the debate.sentences topic."""
    from debate_monitor.streams import cluster, feeding, topics
    from debate_monitor.streams.reading import files, live

    if str(file) == "-":
        sentences = feeding.records(
            live.read_lines(live.standard_input()), name, secrets.token_hex(3)
        )
    else:
        sentences = feeding.records(files.read_transcript(file), name, file.name)
    cluster.create_topics(kafka)
    with cluster.Producer(kafka) as producer:
        if event := feeding.described(name, day, title):
            producer.send(topics.for_event(event))
        count = sum(
            1 for _ in feeding.produce(feeding.paced(sentences, speed), name, producer.send)
        )
    log.info("Delivered %d sentences of %s", count, name)


@app.command()
def worker(
    kafka: options.Kafka,
    stage: Annotated[
        list[StageName] | None, typer.Option(help="A stage to run; repeatable. [default: all]")
    ] = None,
    heartbeat: Annotated[
        Path | None, typer.Option(help="Touch this file every 2 s while running.")
    ] = None,
    device: options.Device = "auto",
) -> None:
    """Run stages against a Kafka broker."""
    from debate_monitor.worker import work

    work(stage or list(StageName), Setup(folders.home(), device, kafka), heartbeat)


@app.command()
def dashboard(
    host: options.Host = DASHBOARD_HOST,
    port: options.Port = DASHBOARD_PORT,
    no_browser: options.NoBrowser = False,
) -> None:
    """Serve the dashboard over this machine's store."""
    from debate_monitor.dashboard import address, server

    listener = address.listen(host, port)
    address.announce(host, port, None, browser=not no_browser)
    server.serve(folders.home(), listener)


@app.command()
def kafka(port: options.Port = KAFKA_PORT) -> None:
    """Run a single-node Apache Kafka on loopback. It needs neither Docker nor Java."""
    from debate_monitor.streams.broker import local_broker

    with local_broker(folders.home() / "kafka" / str(port), port) as broker:
        log.info("Kafka is ready on 127.0.0.1:%d. Press Ctrl-C to stop.", port)
        broker.process.wait()
        broker.check()
