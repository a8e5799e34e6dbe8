"""`check` in the Python that the site runs, which has no threads or signals."""

import inspect
import json
import subprocess
from pathlib import Path

import pytest

from escoba.site.downloads import download
from tests.exercises import test_check

ROOT = Path(__file__).parents[2]
ENDLESS = ["spins", "swallows_errors", "swallows_everything", "adds_for_ever", "never_yields"]
RUNNER = """
const [home, root, wheels, script] = process.argv.slice(1);
const { loadPyodide } = await import(`${home}/pyodide.mjs`);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/root", root);
pyodide.mountNodeFS("/wheels", wheels);
pyodide.runPython(script);
"""
SCRIPT = """
import glob, json, sys
from itertools import count
sys.dont_write_bytecode = True
sys.path += ["/root", *glob.glob("/wheels/*.whl")]
from escoba.exercises import check
{functions}
results = [check(globals()[name], lambda n: [], [7], seconds=0.1) for name in {names}]
results += [check(count, lambda n: [], [7], seconds=60), check(abs, abs, [7])]
print(json.dumps([[bool(each), each.case, each.said.template] for each in results]))
"""


@pytest.mark.before_release
def test_endless_functions_are_stopped(tmp_path):
    functions = "\n".join(inspect.getsource(getattr(test_check, name)) for name in ENDLESS)
    script, got = SCRIPT.format(functions=functions, names=ENDLESS), download(tmp_path)
    done = subprocess.run(
        ["node", "--input-type=module", "-e", RUNNER, got.pyodide, ROOT, got.wheels, script],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    *loops, generator, right = json.loads(done.stdout)
    for name, (passed, case, said) in zip(ENDLESS, loops, strict=True):
        assert not passed and case == f"{name}(7)" and "ran too long" in said
    assert generator[:2] == [False, "count(7)"] and "never ends" in generator[2]
    assert right[0]
