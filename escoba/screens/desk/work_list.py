"""What has come in for a quiz, by pupil. The teacher can remove a file, or choose one."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import Evidence
from escoba.classroom.grading.pieces import Copy, Turn, Typed, digests, file_mark
from escoba.classroom.grading.problems import Problem
from escoba.classroom.quiz.hand_in import HandIn
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg


class WorkList:
    def __init__(self, folder: Path, changed: Callable[[], object]) -> None:
        self.folder, self.changed = folder, changed

    def _toggle_removed(self, parts: set[str], removed: bool) -> None:
        with changing_choices(self.folder) as choices:
            choices.removed = choices.removed | parts if removed else choices.removed - parts
        self.changed()

    def _choose(self, pupil: Pupil, digest: str) -> None:
        with changing_choices(self.folder) as choices:
            choices.chosen[pupil.key] = digest
        self.changed()

    def _give(self, pupil: Pupil, mark: str) -> None:
        with changing_choices(self.folder) as choices:
            choices.moved[mark] = pupil.key
        self.changed()

    def _remove(self, digest: str, parts: set[str]) -> Markup:
        action = Action(f"discard:{digest}", self._toggle_removed, parts, True)
        return controls.button(msg("Remove"), action)

    def view(self, evidence: Evidence) -> Markup:
        key = evidence.key
        pupils = in_order(key.roster.everyone)
        listed = [self._pupil(evidence, each) for each in pupils if evidence.work[each.key]]
        waiting = [str(paper.person) for paper in key.papers if not evidence.work[paper.pupil]]
        others: dict[object, dict[str, Problem]] = defaultdict(dict)
        for each in evidence.problems:
            if file := each.file:  # the turns of one attempt go back together
                turn = file.path and Turn.of(file.path)
                is_rooms = file.path and file.path.parent.name in key.roster.by_key
                together = (each.name, turn.attempt) if turn and is_rooms else file.digest
                others[together][file.digest] = each
        listed += [self._other(evidence, each) for each in others.values()]
        return listed and (
            controls.scrolling(msg("Hand-ins"), el("ul", listed, cls="es-list")),
            waiting and el("p", msg("Nothing yet from: {names}.", names=waiting), cls="es-small"),
        )

    def _pupil(self, evidence: Evidence, pupil: Pupil) -> Markup:
        work = {each.digest: each for each in evidence.work[pupil.key]}
        chosen = evidence.chosen_for(pupil)

        def line(each: Copy | Typed) -> Markup:
            picked = chosen in digests(each)
            choose = Action(
                f"use:{pupil.key}:{each.digest}", self._choose, pupil, "" if picked else each.digest
            )
            return el(
                "div",
                el("span", _copy_words(each) if isinstance(each, Copy) else each.describe()),
                (len(work) > 1 or picked)
                and controls.toggle(msg("Count only this"), choose, picked),
                isinstance(each, Copy) and self._remove(each.digest, digests(each)),
                cls="es-chips",
            )

        return el("li", el("b", el("bdi", str(pupil.person))), map(line, work.values()))

    def _other(self, evidence: Evidence, parts: dict[str, Problem]) -> Markup:
        digest, problem = next(iter(parts.items()))
        content = problem.file and problem.file.content
        paper = isinstance(content, HandIn) and evidence.key.by_code.get(content.code)
        buttons: Markup = self._remove(digest, {*parts})
        if digest in evidence.choices.removed:
            back = Action(f"restore:{digest}", self._toggle_removed, {*parts}, False)
            buttons = controls.button(msg("Put back"), back)
        elif paper:
            owner = evidence.key.owner(paper)
            use = Action(f"use:{owner.key}:{digest}", self._give, owner, file_mark(paper, digest))
            buttons = controls.button(msg("It is {name}'s", name=owner.name), use), buttons
        return el("li", el("div", el("span", problem.message()), buttons, cls="es-chips"))


def _copy_words(copy: Copy) -> Markup:
    return copy.summary(), el("bdi", copy.label, cls="es-file")
