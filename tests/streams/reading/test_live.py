import threading

from debate_monitor.streams.reading.live import follow, read_lines


def test_lines_may_be_labelled_unlabelled_or_json_and_a_bad_one_is_reported(caplog):
    lines = ["ANA: One. Two.", "Three.", "{broken", '{"speaker": "Bram", "text": "Four."}']
    said = [(turn.speaker, turn.text) for turn in read_lines(lines)]
    assert said == [("ANA", "One."), ("ANA", "Two."), ("ANA", "Three."), ("Bram", "Four.")]
    assert "line 3" in caplog.text


def test_a_followed_line_is_read_only_once_it_is_complete(tmp_path):
    with (path := tmp_path / "captions").open("wb", buffering=0) as captions:
        captions.write(b"One.\nCaf\xc3")
        lines = follow(path)
        assert next(lines) == "One.\n"
        threading.Timer(0.1, captions.write, [b"\xa9.\n"]).start()
        assert next(lines) == "Café.\n"
