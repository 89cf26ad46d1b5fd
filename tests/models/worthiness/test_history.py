from models.debate import Debate
from models.worthiness.history import history
from records.messages import Sentence

SAID = [
    ("Host", "Why did rents rise?"),
    ("Ana", "Rents rose across the state."),
    ("Ana", "We paved the road."),
    ("Ana", "The schools are full."),
    ("Host", "And the harbour?"),
    ("Ana", "Rents rose across the state."),
]


def test_each_feature_follows_the_debate():
    debate = Debate()
    for number, (speaker, text) in enumerate(SAID):
        debate.note(Sentence(event="night", id=number, speaker=speaker, text=text))
    rows = [history(debate.placed(seq)) for seq in range(1, len(SAID) + 1)]
    opens, asks, share, said_before = zip(*rows, strict=True)
    assert opens == (True, True, False, False, True, True)
    assert asks[4] > asks[5]
    assert share[4] < share[5]
    assert said_before[5] > said_before[1] > said_before[2] == 0
