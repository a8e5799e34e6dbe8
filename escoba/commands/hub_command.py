"""`escoba hub send` and `escoba hub collect`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from escoba.classroom.quiz.answer_key import check_personal
from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.pupil_notebook import notebook
from escoba.classroom.quiz.set_quizzes import key_of
from escoba.classroom.upgrading import open_quiz
from escoba.commands.console import Console, help_text
from escoba.engine.errors import EscobaError
from escoba.files.disk import write_atomically
from escoba.files.user_files import file_words
from escoba.hub.client import Files, Hub, HubError
from escoba.text import Message, msg
from escoba.text.spelling import folded


def add_hub(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, summary: Message) -> ArgumentParser:
        added = commands.add_parser(name, help=help_text(summary), description=help_text(summary))
        quiz = help_text(msg("the folder for this quiz"))
        added.add_argument("dir", metavar="DIR", type=Path, help=quiz)
        added.add_argument("--url", required=True, help=help_text(msg("the hub's address")))
        return added

    command("send", msg("put each pupil's notebook in their course")).set_defaults(run=_send)
    collect = command("collect", msg("fetch each pupil's answers"))
    where = help_text(msg("the folder for the answers"))
    collect.add_argument("--out", metavar="HAND_INS", type=Path, required=True, help=where)
    collect.set_defaults(run=_collect)


def _send(options: Namespace, console: Console) -> int:
    check_personal((answer_key := key_of(*open_quiz(options.dir))).quiz)
    papers, hub = answer_key.papers, _hub(options)
    name = f"quiz-{file_words(options.dir.resolve().name)}.ipynb"  # one link serves the class

    def send(paper: Paper, files: Files) -> bool:
        there = files.read(name)
        if there is None:
            files.write(name, notebook(paper))
        elif paper.code.encode() not in there:
            raise HubError(msg("They have another {name}. Rename the quiz's folder.", name=name))
        return True

    done, status = _visit(hub, papers, send, console)
    console.say(msg("Pupils who have the quiz: {n} of {count}.", n=done, count=len(papers)))
    console.say(msg("This link opens each pupil's own copy:"))
    print(f"\n    {hub.url}/hub/user-redirect/doc/tree/{quote(name)}\n")
    return status


def _collect(options: Namespace, console: Console) -> int:
    answer_key = key_of(*open_quiz(options.dir))
    papers, hub = answer_key.papers, _hub(options)
    options.out.mkdir(parents=True, exist_ok=True)

    def collect(paper: Paper, files: Files) -> bool:
        names = (
            stem + SUFFIX for stem in answer_key.stems(paper)
        )  # a name may have been mended since
        found = {name: answers for name in names if (answers := files.read(name)) is not None}
        for name, answers in found.items():
            _keep(options.out / name, answers)
        if not found:
            console.say(msg("{pupil} has not answered yet.", pupil=str(paper.person)))
        return bool(found)

    done, status = _visit(hub, papers, collect, console)
    console.say(
        msg(
            "Answers from {n} of {count} are in {path}", n=done, count=len(papers), path=options.out
        )
    )
    return status


def _keep(path: Path, data: bytes) -> None:
    """An earlier copy is replaced, unless it holds an answer that this one lacks."""
    while path.exists() and _answered(path.read_bytes()) - _answered(data):
        path = path.with_name(f"{path.name.removesuffix(SUFFIX)}+{SUFFIX}")
    write_atomically(path, data)


def _answered(hand_in: bytes) -> set[str]:
    with suppress(EscobaError):
        return set(HandIn.from_bytes(hand_in).answers)
    return set()


def _hub(options: Namespace) -> Hub:
    return Hub(options.url.strip(), os.environ.get("JUPYTERHUB_API_TOKEN", "").strip())


def _visit(
    hub: Hub, papers: Iterable[Paper], act: Callable[[Paper, Files], bool], console: Console
) -> tuple[int, int]:
    """How many were done, and the exit status. One pupil's trouble stops nobody else."""
    done = status = 0
    for paper in papers:
        try:
            with hub.files_of(folded(paper.person.id or paper.person.name)) as files:
                done += act(paper, files)
        except HubError as error:
            console.warn(msg("{pupil}: {trouble}", pupil=str(paper.person), trouble=error.message))
            status = 1
    return done, status
