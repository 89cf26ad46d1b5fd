from msgspec.structs import replace

from debate_monitor import demo
from models.debate import Debate
from models.worthiness.history import history
from records.messages import Amendment


def test_naming_the_speakers_of_some_sentences_changes_no_score_or_opponent():
    debate, sentences = Debate(), list(demo.sentences())

    def judged():
        return [(history(p), p.opponent) for p in map(debate.placed, range(1, len(sentences) + 1))]

    for sentence in sentences:
        debate.note(sentence)
    unnamed = judged()
    for sentence in sentences[::3]:
        (placed,) = debate.hear(
            replace(sentence, desk=Amendment(1, speaker=f"Dr {sentence.speaker}"))
        )
        assert placed.sentence.speaker.startswith("Dr ")
    assert judged() == unnamed
