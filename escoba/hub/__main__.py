"""A hub's `Spawner.cmd`. It runs as the learner, so the hub itself never writes in a home."""

import os
import sys
from pathlib import Path

from escoba.course import copy_course, folder_language
from escoba.course.copying import DEFAULT_FOLDER
from escoba.engine.errors import EscobaError
from escoba.launch.configuration import FIRST_PAGE, write_configuration


def main() -> None:
    """Copy or refresh the course, then become JupyterHub's ordinary server."""
    course, config = Path.home() / DEFAULT_FOLDER, Path.home() / ".escoba"
    try:
        copy_course(course, os.environ.get("ESCOBA_LANG"))
        write_configuration(config, folder_language(course))
    except (EscobaError, OSError) as error:  # still let them in, to mend it
        print(error, file=sys.stderr, flush=True)
    root = course if course.is_dir() else Path.home()
    os.chdir(root)
    os.environ.update(JUPYTER_CONFIG_DIR=str(config), JUPYTER_PREFER_ENV_PATH="1")
    os.environ.update(JUPYTERHUB_ROOT_DIR=str(root), JUPYTERHUB_DEFAULT_URL=FIRST_PAGE)
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterhub.singleuser", *sys.argv[1:]])


if __name__ == "__main__":
    main()
