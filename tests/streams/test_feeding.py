from records.timing import schedule
from streams.feeding import records
from transcripts.turns import Turn


def due(*starts):
    turns = [Turn(None, start, "Three more words.") for start in starts]
    return [seconds for seconds, _ in schedule(records(turns, "night"))]


def test_the_same_words_said_twice_get_two_ids():
    assert len({s.id for s in records([Turn("Ana", None, "No.")] * 2, "night")}) == 2


def test_sentences_are_due_at_their_time_or_else_at_a_speaking_pace():
    assert due(100, 100, 110) == [0, 1, 10]
    assert due(None, None, None) == [0, 1, 2]


def test_a_long_break_is_shortened():
    assert due(0, 3600, 3605) == [0, 31, 36]
