"""Keep every test and lesson kernel away from the user's own Jupyter folders and progress.

This stands above both tests/ and lessons/, so that it also holds for `pytest lessons`.
"""

import os
import tempfile
from functools import partial
from pathlib import Path

import pytest
from jupyter_client import KernelManager

FOLDERS = [
    "ESCOBA_PROGRESS_DIR",
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
]


def pytest_configure(config):
    home, patch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True), pytest.MonkeyPatch()
    config.add_cleanup(home.cleanup)
    config.add_cleanup(patch.undo)
    for name in FOLDERS:
        folder = Path(home.name) / name.lower()
        folder.mkdir()
        patch.setenv(name, str(folder))
    if os.name == "posix":  # another worker could take a free port before the kernel binds it
        on_files = partial(KernelManager, transport="ipc", ip=f"{home.name}/kernel")
        patch.setattr("nbval.kernel.KernelManager", on_files)
