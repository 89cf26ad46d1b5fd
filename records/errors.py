"""Errors that a user can act on. Each message is one line that ends with the remedy."""


class MonitorError(Exception):
    """The root of every error that the command line prints without a traceback."""


class BadInput(MonitorError):
    """A file, record or option cannot be used as it is."""


class DownloadFailed(MonitorError):
    """A model, a data set or the broker could not be fetched."""


class BrokerUnreachable(MonitorError):
    """Kafka did not answer, or did not take what was sent."""


class Refused(MonitorError):
    """Kafka does not let this user do what the command needs."""


class PortInUse(MonitorError):
    """A port that we were asked to listen on is taken."""


class Unavailable(MonitorError):
    """This machine or installation lacks something that the command needs."""


class EventOver(MonitorError):
    """An event was last spoken in so long ago that its id is probably being used by mistake."""
