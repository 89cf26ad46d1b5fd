import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from debate_monitor.streams import ports
from support import run

ROOT = Path(__file__).parent.parent


def test_the_demo_runs_from_a_wheel_on_a_cold_cache_without_pytorch(tmp_path):
    """The wheel is built from the source distribution, and hides the checkout's package."""
    built = run("--outdir", tmp_path, ROOT, command=[sys.executable, "-m", "build"])
    assert built.returncode == 0, built.stderr
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sources:
        assert sum(member.size for member in sources) < 40e6
        assert not [name for name in sources.getnames() if name.endswith((".pkl", ".pt"))]
    site = tmp_path / "site"
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site, "zip")
    for missing in ("torch", "transformers"):
        (site / f"{missing}.py").write_text("raise ModuleNotFoundError(name=__name__)")
    cold = {"PYTHONPATH": str(site), "DEBATE_MONITOR_CACHE": str(tmp_path / "cache")}
    where = [sys.executable, "-c", "import debate_monitor; print(debate_monitor.__file__)"]
    assert run(command=where, env=os.environ | cold, cwd=tmp_path).stdout.startswith(str(site))
    serving = ["--port", ports.free_port(), "--no-browser", "--exit-when-done"]
    ran = run("demo", "--speed", 0, *serving, env=os.environ | cold, cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert "Finished" in ran.stderr


def test_compose_is_valid_with_health_checks_and_ports_on_loopback():
    candidates = [c for c in (["docker-compose"], ["docker", "compose"]) if shutil.which(c[0])]
    working = [c for c in candidates if run("version", command=c).returncode == 0]
    if not working:
        pytest.skip("Docker Compose is not installed")
    command = [*working[0], "--profile", "gpu", "config", "--format", "json"]
    services = json.loads(subprocess.check_output(command, cwd=ROOT))["services"]
    assert set(services) == {
        *("kafka", "score", "match", "verify", "verify-gpu", "store", "dashboard", "prometheus")
    }
    assert all("healthcheck" in service for service in services.values())
    published = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in published] == ["127.0.0.1"] * 3
