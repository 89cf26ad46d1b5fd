import pytest

from models.debate import Debate
from records.messages import Sentence


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Nell: Good evening.", "Ana: Hello.", "Bram: Hello."], "Ana"),
        (["Ana: Hello.", "Nell: Why?", "Moderator: Go on.", "Bram: Hello."], "Ana"),
        (["Nell: Good evening.", "Ana: Hello.", "Cleo: Hello.", "Bram: Hello."], None),
        (["Ana: Yes."] * 40 + ["Nell: Now."] * 9 + ["Nell: Why?", "Bram: Hello."], "Ana"),
        (["Nell: Why?", "Bram: Hello."], None),
    ],
)
def test_a_speaker_has_an_opponent_only_in_a_debate_of_two(lines, expected):
    debate = Debate()
    for number, (speaker, text) in enumerate(line.split(": ") for line in lines):
        (placed,) = debate.hear(Sentence(event="night", id=number, speaker=speaker, text=text))
    assert placed.opponent == expected
