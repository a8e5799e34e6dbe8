"""The Jupyter configuration that turns JupyterLab into a place to read lessons."""

import json
from pathlib import Path
from typing import Any

from escoba.course import BOTH, shown_languages
from escoba.course.copying import HOME
from escoba.files.disk import write_atomically
from escoba.pages.page_frame import READING_CSS
from escoba.text import msg, translate

HERE = Path(__file__).parent
LAB_CSS = HERE / "lab.css"
EXTENSION = HERE / "extension"
FOR_A_SERVER = ("going_back.js", "keeping.js")  # of no use on the site
OLDER_BROWSERS = HERE / "older_browsers.js"
FIRST_PAGE = f"/doc/tree/{HOME}"  # /doc shows one document at a time

DISABLED = [
    "@jupyterlab/apputils-extension:announcements",
    "@jupyterlab/cell-toolbar-extension",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlite/pyodide-kernel-extension",
]
UNUSED = ["jupyter_lsp"]  # and slow to start
HIDDEN_TOOLS = ["cut", "copy", "paste", "restart-and-run", "cellType", "kernelName"]


def write_configuration(folder: Path | str, lang: str = BOTH) -> None:
    """Fill a Jupyter configuration folder, such as the one that `JUPYTER_CONFIG_DIR` names.

    It says nothing of addresses or tokens, so it also suits a hub or Binder.

    >>> from pathlib import Path
    >>> write_configuration("my-lab", lang="fa")
    >>> any(Path("my-lab").glob("jupyter_*"))
    True
    """
    folder = Path(folder).resolve()
    documents = {
        "jupyter_server_config.json": _server(folder / "labextensions"),
        "labconfig/default_setting_overrides.json": settings(lang),
        "labconfig/page_config.json": {
            "buildAvailable": False,
            "buildCheck": False,
            "disabledExtensions": dict.fromkeys(DISABLED, True),
        },
    }
    for name, document in documents.items():
        write_atomically(folder / name, json.dumps(document, indent=1).encode())
    styles = READING_CSS.read_bytes() + b"\n" + LAB_CSS.read_bytes()
    write_atomically(folder / "custom/custom.css", styles)
    extension = folder / "labextensions/escoba"
    write_atomically(extension / "package.json", (EXTENSION / "package.json").read_bytes())
    write_atomically(extension / "static/start.js", extension_script(*FOR_A_SERVER))


def extension_script(*more: str) -> bytes:
    names = ("keys.js", "direction.js", *more, "start.js")
    paths = (OLDER_BROWSERS, *(EXTENSION / "static" / name for name in names))
    return b"".join(path.read_bytes() for path in paths)


def _server(extensions: Path) -> dict[str, Any]:
    return {
        "ContentsManager": {"pre_save_hook": "escoba.launch.strip_widgets_on_save"},
        "ServerApp": {
            "jpserver_extensions": {
                "escoba.launch.lesson_handler": True,
                **dict.fromkeys(UNUSED, False),
            }
        },
        "HTMLExporter": {
            "filters": {"clean_html": "escoba.launch.exporting.clean_html"},
            "preprocessors": ["escoba.launch.exporting.ForReading"],
        },
        "LabApp": {
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "custom_css": True,
            "default_url": FIRST_PAGE,
            "extension_manager": "readonly",
            "extra_labextensions_path": [str(extensions)],
            "news_url": None,
        },
    }


def settings(lang: str) -> dict[str, Any]:
    """The defaults of JupyterLab's plugins."""

    def each(message: object) -> str:
        return " · ".join(translate(message, code) for code in shown_languages(lang))

    start = {
        "name": "escoba-start",
        "command": "escoba:start",
        "label": "▶ " + each(msg("Start")),
        "caption": each(msg("Bring the lesson to life")),
        "rank": 0,
    }
    return {
        "@jupyterlab/application-extension:shell": {"hiddenMode": "display"},
        "@jupyterlab/apputils-extension:notification": {
            "checkForUpdates": False,
            "fetchNews": "false",
        },
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 30},
        "@jupyterlab/notebook-extension:panel": {
            "toolbar": [start, *({"name": name, "disabled": True} for name in HIDDEN_TOOLS)]
        },
        "@jupyterlab/notebook-extension:tracker": {
            "autoRenderMarkdownCells": True,
            "autoStartDefaultKernel": True,
            "scrollPastEnd": False,
            "windowingMode": "none",
        },
        "@jupyterlab/statusbar-extension:plugin": {"visible": False},
    }
