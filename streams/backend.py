"""What carries the records: Kafka or, with no broker, the store. The rest need not know which."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from streams.history import History
from streams.pipeline import Worker
from streams.topics import Outgoing

if TYPE_CHECKING:
    from streams.agents import Transport
    from streams.kafka.log import Log
    from streams.memory import Past
    from streams.runner import Runner


class Sink(Protocol):
    def send(self, record: Outgoing) -> None: ...


class Backend(Protocol):
    """`home` is the folder of this machine's store."""

    home: Path

    @property
    def open_log(self) -> Callable[[], Log] | None:
        """Reads the topics back, if there are any apart from the store."""

    def sink(self) -> AbstractContextManager[Sink]:
        """Where a feed's records go. Leaving the block waits until they are safe."""

    def history(self, event: str, resuming: bool = False) -> History:
        """What is already known of an event. For `resuming` a file, that must be all of it."""

    def processes(self) -> list[list[Worker]]:
        """Which workers share a process, when one command runs them all."""

    def prepare(self) -> None:
        """Make what the stages need, before they are built."""

    def past(self) -> Past: ...

    def transports(self, runners: Sequence[Runner]) -> AbstractContextManager[list[Transport]]:
        """One for each runner."""


def backend(kafka: str | None, home: Path) -> Backend:
    """Kafka's clients are slow to import, so only a run on Kafka does."""
    if kafka:
        from streams.kafka.backend import OnKafka

        return OnKafka(kafka, home)
    from streams.embedded import Embedded

    return Embedded(home)
