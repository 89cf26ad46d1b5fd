"""The commands that rebuild the models and measure them."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from debate_monitor.cli import options
from debate_monitor.records.errors import Unavailable
from debate_monitor.settings import Measured, Trained

app = typer.Typer()


@app.command()
def train(
    output: Annotated[Path, typer.Option(help="The folder for the new weights.")],
    models: Annotated[
        list[Trained] | None, typer.Argument(help="What to train. [default: all]")
    ] = None,
    device: options.Device = "auto",
) -> None:
    """Rebuild the shipped weights from public data. An interrupted run resumes."""
    if not all(map(find_spec, ("torch", "onnxscript"))):
        raise Unavailable('Training needs PyTorch. In a clone, run: pip install ".[train]"')
    from debate_monitor.training import train as run

    run(models or list(Trained), output, device)


@app.command("eval")
def evaluate(
    models: Annotated[
        list[Measured] | None, typer.Argument(help="What to measure. [default: all]")
    ] = None,
    device: options.Device = "auto",
) -> None:
    """Measure the shipped ONNX models on public test sets."""
    from debate_monitor.models.evaluation import reports

    for name in models or list(Measured):
        print(reports.REPORTS[name](device), end="\n\n", flush=True)
