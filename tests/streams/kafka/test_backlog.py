from streams.kafka.backlog import Backlog


def test_a_record_has_waited_since_its_partition_was_seen_to_hold_it():
    backlog = Backlog()
    backlog.take("a", 10)
    assert backlog.measure({"a": 100, "unread": 7}, now=0) == (90, 0)
    assert backlog.measure({"a": 150}, now=8) == (140, 8)
    backlog.take("a", 120)
    backlog.finish("a", 119)
    assert backlog.measure({"a": 150}, now=11) == (30, 3)


def test_nothing_waits_behind_an_idle_consumer_or_on_a_partition_that_it_has_lost():
    backlog = Backlog()
    backlog.take("a", 0)
    assert backlog.measure({}, now=0) == (0, 0)
    backlog.finish("a", 0)
    assert backlog.measure({"a": 2}, now=60) == (0, 0)
