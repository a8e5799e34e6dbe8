"""The notebook that a pupil gets."""

import json
import re
from ast import literal_eval
from contextlib import suppress
from pprint import pformat

from escoba.classroom import limits
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import UnreadableError
from escoba.files.user_files import too_large
from escoba.text import language, msg, translate


def _text(text: str) -> str:
    """Text that neither Markdown, HTML nor MathJax takes for markup."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda m: f"&#{ord(m[0])};", text)
    return re.sub("&#(36|92);", r"<span>\g<0></span>", escaped)


def notebook(paper: Paper) -> bytes:
    how = msg(
        "Press “▶ Start” above, or choose Run All Cells in the Run menu. Each answer is saved "
        "as you give it. At the end, download your answers and send that file to your teacher."
    )
    direction = language(paper.lang).direction
    heading = (
        f'<div dir="{direction}" lang="{paper.lang}">\n'
        f"<h1><bdi>{_text(paper.title)}</bdi></h1>\n"
        f"<p><b><bdi>{_text(str(paper.person))}</bdi></b></p>\n"
        f"<p>{translate(how, paper.lang)}</p>\n</div>"
    )
    data = pformat(paper.to_data(), width=200, sort_dicts=False)
    code = f"from escoba.widgets import take_quiz\n\ntake_quiz({data})"
    content = {
        "cells": [
            {"cell_type": "markdown", "id": "heading", "metadata": {}, "source": heading},
            {
                "cell_type": "code",
                "id": "quiz",
                "metadata": {
                    "editable": False,
                    "deletable": False,
                    "jupyter": {"source_hidden": True},
                },
                "source": code,
                "execution_count": None,
                "outputs": [],
            },
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode()


def paper_in(notebook: bytes) -> Paper:
    """Read as data: nothing in the file is run."""
    if len(notebook) > limits.HAND_IN:
        raise too_large(limits.HAND_IN)
    data = None
    with suppress(ValueError, LookupError, TypeError, SyntaxError, RecursionError, MemoryError):
        for cell in json.loads(notebook)["cells"]:
            if found := re.search(r"(?s)\btake_quiz\((\{.*\})\)", "".join(cell["source"])):
                data = literal_eval(found[1])
    if data is None:
        raise UnreadableError(msg("It is not a quiz. Choose the file that your teacher gave you."))
    return Paper.from_data(data)
