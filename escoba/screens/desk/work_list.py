"""What has come in for a quiz, by student. The teacher can remove a file, or choose one."""

from collections.abc import Callable
from pathlib import Path

from escoba.classroom import desk_files
from escoba.classroom.grading.evidence import Copy, Evidence, Problem, Typed
from escoba.classroom.quiz.hand_in import HandIn
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg, msgn


class WorkList:
    def __init__(self, folder: Path, changed: Callable[[], None]) -> None:
        self.folder, self.changed = folder, changed

    def _toggle_removed(self, digest: str, removed: bool) -> None:
        with desk_files.changing_choices(self.folder) as choices:
            (choices.removed.add if removed else choices.removed.discard)(digest)
        self.changed()

    def _choose(self, code: str, digest: str | None) -> None:
        with desk_files.changing_choices(self.folder) as choices:
            choices.chosen.pop(code, None)
            choices.chosen |= {code: digest} if digest else {}
        self.changed()

    def _remove(self, digest: str) -> Markup:
        action = Action(f"discard:{digest}", self._toggle_removed, digest, True)
        return controls.button(msg("Remove"), action)

    def view(self, evidence: Evidence) -> Markup:
        key = evidence.key
        listed = [self._student(evidence, p) for p in key.all_papers if evidence.work_of(p)]
        waiting = [str(paper.student) for paper in key.papers if not evidence.work_of(paper)]
        others = {each.file.digest: each for each in evidence.problems if each.file}
        listed += [self._other(evidence, problem, digest) for digest, problem in others.items()]
        return listed and (
            controls.scrolling(msg("Hand-ins"), el("ul", listed, cls="es-list")),
            waiting and el("p", msg("Nothing yet from: {names}.", names=waiting), cls="es-small"),
        )

    def _student(self, evidence: Evidence, paper: Paper) -> Markup:
        work = {each.digest: each for each in evidence.work_of(paper)}
        chosen = evidence.choices.chosen.get(paper.code)

        def line(each: Copy | Typed) -> Markup:
            picked = each.digest == chosen
            choose = Action(
                f"use:{paper.code}:{each.digest}",
                self._choose,
                paper.code,
                None if picked else each.digest,
            )
            return el(
                "div",
                el("span", _copy_words(each) if isinstance(each, Copy) else each.describe()),
                (len(work) > 1 or picked)
                and controls.toggle(msg("Count only this"), choose, picked),
                isinstance(each, Copy) and self._remove(each.digest),
                cls="es-chips",
            )

        return el("li", el("b", el("bdi", str(paper.student))), map(line, work.values()))

    def _other(self, evidence: Evidence, problem: Problem, digest: str) -> Markup:
        content = problem.file and problem.file.content
        paper = isinstance(content, HandIn) and evidence.owners.by_code.get(content.code)
        buttons: Markup = self._remove(digest)
        if digest in evidence.choices.removed:
            back = Action(f"restore:{digest}", self._toggle_removed, digest, False)
            buttons = controls.button(msg("Put back"), back)
        elif paper:
            use = Action(f"use:{paper.code}:{digest}", self._choose, paper.code, digest)
            buttons = controls.button(msg("It is {name}'s", name=paper.student.name), use), buttons
        return el("li", el("div", el("span", problem.message()), buttons, cls="es-chips"))


def _copy_words(copy: Copy) -> Markup:
    count = msgn("{n} answer", "{n} answers", n=len(copy.answers))
    return count, el("bdi", copy.name, cls="es-file")
