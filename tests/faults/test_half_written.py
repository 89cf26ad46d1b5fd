"""Work that is killed half-way leaves nothing that a later run trusts."""

import json
import sys

import psutil

from evidence.archive import Archive
from support import Running, run, until

BUILD = "from models.matcher.embedder import Embedder; print(Embedder('cpu').embed(['Hi.']))"


def test_a_model_build(tmp_path, monkeypatch):
    expected = run(command=[sys.executable, "-c", BUILD]).stdout
    monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(tmp_path))
    building = psutil.Popen([sys.executable, "-c", BUILD])
    until(lambda: any(tmp_path.glob("models/.draft-*/*/model.onnx")))
    building.kill()
    building.wait()
    rebuilt = run(command=[sys.executable, "-c", BUILD])
    assert rebuilt.stdout == expected, rebuilt.stderr


def test_an_import(home, tmp_path):
    common = {"speaker": "Ana", "rating": "false", "published": "2026-01-01", "publisher": "Checks"}
    lines = (
        json.dumps(
            common | {"url": f"https://checks.example/{n}", "claim": f"Rents rose {n} times."}
        )
        for n in range(20_000)
    )
    (source := tmp_path / "checks.jsonl").write_text("\n".join(lines))
    with Running("archive", "import", source) as importing:
        until(lambda: (wal := home / "archive.sqlite-wal").exists() and wal.stat().st_size > 10**6)
        importing.process.kill()
    assert len(Archive(home)) in (0, 20_000)
