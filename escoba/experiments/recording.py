"""A lesson starts with the chart of a recorded run, and says so, since playing takes seconds."""

import json
from pathlib import Path

from escoba.classroom.work import Work
from escoba.experiments import ROUNDS
from escoba.experiments.charts import EXPERIMENTS, Found, Summary
from escoba.lab import Chart

RECORD = Path(__file__).with_name("recorded.json")
_BATCH = 5  # rounds between two steps of the progress bar


def record() -> str:
    """What `RECORD` must hold. `python -m tools.experiments` writes it."""
    runs = {name: each.summary(ROUNDS)._asdict() for name, each in EXPERIMENTS.items()}
    return json.dumps(runs) + "\n"


def recorded(name: str) -> Chart:
    return EXPERIMENTS[name].draw(Summary(**json.loads(RECORD.read_bytes())[name]))


def run_afresh(name: str, seed: int) -> Work[Chart]:
    experiment, batches = EXPERIMENTS[name], ROUNDS // _BATCH
    found: Found = []
    for batch in range(1, batches + 1):
        found += experiment.findings(_BATCH, seed * batches + batch)
        yield batch / batches
    return experiment.draw(Summary.of(found, ROUNDS))
