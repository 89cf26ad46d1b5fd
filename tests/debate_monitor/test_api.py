"""The names that programs import."""

import datetime
import re
import sys
from pathlib import Path

import msgspec
import pytest

import debate_monitor
from debate_monitor import demo
from support import records, run

README = Path(__file__).parents[2] / "README.md"


def test_check_gives_what_the_command_prints(archive):
    checked = debate_monitor.check(
        demo.TRANSCRIPT, datetime.datetime(2026, 10, 8, 21), device="cpu"
    )
    printed = records("check", demo.TRANSCRIPT, "--date", "2026-10-08", "--device", "cpu")
    assert msgspec.json.decode(msgspec.json.encode(checked)) == printed
    best = next(sentence for sentence in checked if sentence.verdict)
    assert isinstance(best, debate_monitor.CheckedSentence)
    assert isinstance(best.matches[0], debate_monitor.Match)
    assert isinstance(best.verdict, debate_monitor.Verdict)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"transcript": "missing.txt"}, "Cannot read missing.txt"),
        ({"date": "8 October"}, "YYYY-MM-DD"),
        ({"device": "tpu"}, "auto, cpu, cuda"),
        ({"scorer": "best"}, "default, inl-"),
    ],
)
def test_bad_arguments_name_their_cause(archive, arguments, cause):
    with pytest.raises(debate_monitor.MonitorError, match=cause):
        debate_monitor.check(**{"transcript": demo.TRANSCRIPT} | arguments)


@pytest.fixture
def example(archive, tmp_path):
    """Runs the README's example in a folder that has a `models` folder of its own."""
    code = re.search(r"```python\n(.*?)```", README.read_text(), re.DOTALL)[1]
    (tmp_path / "models").mkdir()
    demo.TRANSCRIPT.copy(tmp_path / "debate.txt")
    code = code.replace("2024-09-10", "2026-10-08")
    return lambda: run("-c", code, command=[sys.executable], cwd=tmp_path)


def test_the_readmes_example_runs(example):
    ran = example()
    assert ran.returncode == 0, ran.stderr
    assert "over budget. | same | " in ran.stdout


def test_a_package_that_hides_one_of_ours_is_named(example, tmp_path):
    (tmp_path / "models/__init__.py").touch()
    assert "models/__init__.py hides debate-monitor's own `models`" in example().stderr


def test_a_files_name_need_not_be_utf_8(archive, tmp_path):
    (path := tmp_path / "d\udce9bat.txt").write_text("ANA: Thank you all for coming.")
    assert [sentence.text for sentence in debate_monitor.check(path)] == [
        "Thank you all for coming."
    ]
