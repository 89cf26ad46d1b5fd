"""The guide's example and schema, as they stand in the docs."""

import json
import re
import sys
import uuid
from pathlib import Path

import msgspec

from records.messages import Sentence
from support import Running, records, run, until

DOCS = Path(__file__).parent.parent / "docs"


def test_the_example_delivers_its_records(kafka):
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "producers.md").read_text(), re.S)
    assert len(example.splitlines()) <= 10
    ran = run(command=[sys.executable, "-c", example.replace("127.0.0.1:9092", kafka)])
    assert ran.returncode == 0, ran.stderr
    recorded = records("record", "--kafka", kafka, "--event", "gov-debate-1")
    assert [line["text"] for line in recorded] == ["Thank you.", "We added 240,000 factory jobs."]


def test_the_schema_is_that_of_the_record():
    schema = json.loads((DOCS / "sentence.schema.json").read_text())
    ours = msgspec.json.schema(Sentence)["$defs"]["Sentence"]
    del ours["properties"]["desk"]
    assert (schema["properties"], schema["required"]) == (ours["properties"], ours["required"])


def test_a_restarted_feed_neither_loses_nor_repeats(kafka, tmp_path):
    route, captions = ["--kafka", kafka, "--event", uuid.uuid4().hex], tmp_path / "captions.txt"

    def texts():
        return [json.loads(line)["text"] for line in run("record", *route).stdout.splitlines()]

    captions.write_text("ANA: Rents rose. Wages fell last\n")
    with Running("feed", "--follow", captions, *route) as feed:
        until(lambda: texts() == ["Rents rose.", "Wages fell last"])
        feed.process.kill()
    captions.write_text("ANA: Rents rose. Wages fell last\nyear. Rents rose.\n")
    with Running("feed", "--follow", captions, *route):
        until(lambda: len(texts()) > 3)
    assert "0 new sentences" in run("feed", captions, *route).stderr
    assert texts() == ["Rents rose.", "Wages fell last", "year.", "Rents rose."]
