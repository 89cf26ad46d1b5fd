"""Creates missing topics, and watches them. Those that exist are left alone, and need no rights."""

from collections.abc import Collection
from contextlib import closing, suppress

from kafka import KafkaAdminClient, errors

from records.errors import BadOption
from streams import topics
from streams.kafka.cluster import VARIABLES, Cluster

_DAY_MS = 86_400_000
_SAFE_REPLICAS = 3


def create_topics(
    cluster: Cluster, needed: Collection[str] = topics.ALL, patience_seconds: int = 5
) -> None:
    """This is also the check that the broker answers."""
    settings = cluster.client() | {"bootstrap_timeout_ms": 1000 * patience_seconds}
    with cluster.reaching(), closing(KafkaAdminClient(**settings)) as admin:
        existing = set(admin.list_topics())
        for name in (name for name in needed if cluster.topic(name) not in existing):
            brokers = len(admin.describe_cluster()["brokers"])
            if (cluster.replication or 1) > brokers:
                raise BadOption(
                    f"The cluster has {brokers} broker(s). Lower {VARIABLES}REPLICATION."
                )
            wanted = _layout(cluster, name, cluster.replication or min(_SAFE_REPLICAS, brokers))
            try:
                admin.create_topics({cluster.topic(name): wanted}, wait_for_metadata=True)
            except errors.TopicAlreadyExistsError:
                continue  # Another worker got there first.
            except errors.TopicAuthorizationFailedError as error:
                missing = f"{cluster.topic(name)} is missing, and this user may not create it"
                raise errors.AuthorizationError(missing) from error


def _layout(cluster: Cluster, name: str, replicas: int) -> dict[str, object]:
    partitions = dict.fromkeys(topics.RESULTS, cluster.partitions)
    partitions[topics.SENTENCES] = cluster.sentence_partitions
    configs = {
        "retention.ms": str(cluster.retention_days * _DAY_MS),
        "min.insync.replicas": str(2 if replicas >= _SAFE_REPLICAS else 1),
    }
    return {
        "num_partitions": partitions.get(name, 1),
        "replication_factor": replicas,
        "configs": configs | topics.CONFIGS.get(name, {}),
    }


class TopicWatch:
    """Notices that the topics were wiped: a topic that is made again has another id.

    One client serves throughout, because each that fails to connect leaves a thread behind.
    """

    def __init__(self, cluster: Cluster) -> None:
        with cluster.reaching():
            self._admin = KafkaAdminClient(**cluster.client())
        self._names = list(map(cluster.topic, topics.ALL))
        self._ids: dict[str, object] = {}

    def wiped(self) -> bool:
        """While the broker is away, nothing is known to be wiped."""
        with suppress(errors.KafkaError, OSError):
            for topic in self._admin.describe_topics(self._names):
                name, error, id_ = topic["name"], topic["error_code"], topic.get("topic_id")
                if error == errors.UnknownTopicOrPartitionError.errno and name in self._ids:
                    return True
                if not error and self._ids.setdefault(name, id_) != id_:
                    return True
        return False

    def close(self) -> None:
        self._admin.close()


def fragile_topics(cluster: Cluster) -> list[str]:
    """Those with a partition that has one live copy, in a cluster that has room for more."""
    with cluster.reaching(), closing(KafkaAdminClient(**cluster.client())) as admin:
        if len(admin.describe_cluster()["brokers"]) < 2:
            return []
        described = admin.describe_topics(list(map(cluster.topic, topics.ALL)))
    return [t["name"] for t in described if any(len(p["isr_nodes"]) < 2 for p in t["partitions"])]
