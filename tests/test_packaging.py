"""What is built must work away from the checkout."""

import re
import shutil
from pathlib import Path

from tests.course.small import contents
from tests.project import ROOT, python

TRY = """
import escoba.cli, escoba.launch
print(escoba.__file__)
escoba.launch.write_configuration("config", "fa")
raise SystemExit(escoba.cli.main(["copy", "course"]))
"""


def test_a_wheel_built_from_the_sdist_carries_the_course(tmp_path):
    python("-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=ROOT)
    shutil.unpack_archive(next(tmp_path.glob("*.tar.gz")), tmp_path / "sdist")
    [unpacked] = (tmp_path / "sdist").iterdir()
    python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=unpacked)
    site = tmp_path / "site"
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site, "zip")

    said = python("-c", TRY, cwd=tmp_path, PYTHONPATH=str(site))

    assert Path(said.splitlines()[0]).is_relative_to(site)
    copied = contents(tmp_path / "course")
    for lesson in (ROOT / "lessons").glob("*.ipynb"):
        assert copied[Path(lesson.name)] == lesson.read_bytes()
    assert re.search("[ا-ی]", said), "the Persian catalogues are missing"
    for script in (ROOT / "escoba").rglob("*.js"):
        assert (site / script.relative_to(ROOT)).is_file()
