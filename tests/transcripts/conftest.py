import pytest

from transcripts.files import read_transcript


@pytest.fixture
def read(tmp_path):
    def read(content, name="debate.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(turn.speaker, turn.start, turn.text) for turn in read_transcript(path)]

    return read
