"""What has come in for a quiz, and what of it waits for the teacher."""

from collections import defaultdict
from collections.abc import Sequence

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import in_order
from escoba.classroom.desk import corrections
from escoba.classroom.grading.counting import Case, Version, versions_of
from escoba.classroom.grading.grades import Grades, questions_about
from escoba.classroom.grading.owners import Owners
from escoba.classroom.grading.pieces import SET, Piece
from escoba.classroom.grading.problems import Problem
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import Message, msg


def _asked(key: str, name: str, said: Sequence[Message], *answers: Markup) -> Markup:
    question = controls.note(el("b", el("bdi", name)), *said)
    return el("div", question, controls.buttons(answers), cls="es-stack", data_key=key)


class WorkList:
    """Of one moment."""

    def __init__(self, grades: Grades) -> None:
        self.grades, self.home, self.quiz, self.roster = (
            grades,
            grades.home,
            grades.quiz,
            grades.roster,
        )
        self.most = len(grades.quiz.skills)

    def questions(self) -> Markup:
        grades = self.grades
        cases = [case for case in grades.cases.values() if case.disputed or case.shared]
        files = (each for each in grades.files if each.needs_teacher)
        asked = [
            *map(self._whose, grades.waiting),
            *map(self._which, cases),
            *self._files([*files]),
        ]
        later = [c.disputed[-1].ids for c in cases if c.counted and len(c.disputed) == 1]
        taking = Action(
            "use-all", corrections.choose, self.home, self.quiz, [n for ids in later for n in ids]
        )
        everyone = len(later) > 1 and controls.buttons(
            controls.button(msg("Count the other mark for all {n}", n=len(later)), taking)
        )
        return el("div", everyone, asked, cls="es-stack", data_key="questions", aria_live="polite")

    def _give(self, piece: Piece, uid: str) -> None:
        if uid:
            corrections.give(self.home, self.quiz, piece.id, self.roster.by_uid[uid])

    def _whose(self, piece: Piece) -> Markup:
        likely = [
            controls.button(
                msg("It is {name}'s", name=self.roster.label(pupil)),
                Action(f"who:{piece.id}:{pupil.uid}", self._give, piece, pupil.uid),
            )
            for pupil in self.grades.candidates(piece)
        ]
        names = {"": "…"} | {
            each.uid: self.roster.label(each) for each in in_order(self.roster.pupils)
        }
        anyone = controls.menu(
            msg("Whose is this?"), Action(f"whose:{piece.id}", self._give, piece), names, ""
        )
        new = Owners(self.home, self.quiz).takes_anyone and controls.button(
            msg("It is a new pupil's"),
            Action(f"new:{piece.id}", corrections.give, self.home, self.quiz, piece.id, None),
        )
        aside = Action(f"who:{piece.id}:", corrections.set_aside, self.home, self.quiz, [piece.id])
        said = [self.grades.why_waiting(piece)]
        nobody = controls.button(msg("Nobody in this class"), aside)
        return _asked(
            f"whose-{piece.id}", self.grades.name_on(piece), said, likely, new, anyone, nobody
        )

    def _choosing(self, version: Version, kind: str = "use") -> Action:
        return Action(
            f"{kind}:{version.first.id}", corrections.choose, self.home, self.quiz, version.ids
        )

    def _which(self, case: Case) -> Markup:
        versions = dict.fromkeys((*case.counted[:1], *case.disputed))
        answers = [
            controls.button(
                msg("Count {work}", work=each.describe(self.most)), self._choosing(each, "count")
            )
            for each in versions
        ]
        if not case.disputed and case.shared:
            answers = [
                controls.button(msg("All of it is theirs"), self._choosing(case.shared, "count"))
            ]
        said = [why for _, why in questions_about(case)]
        return _asked(f"which-{case.pupil.uid}", self.roster.label(case.pupil), said, answers)

    def _files(self, problems: Sequence[Problem]) -> list[Markup]:
        by_file = defaultdict(list)
        for problem in problems:
            by_file[problem.file, problem.name].append(problem.why)
        return [
            _asked(f"file-{digest}-{name}", name, said, ignoring(self.home, name, digest))
            for (digest, name), said in by_file.items()
        ]

    def view(self) -> Markup:
        cases = [
            self.grades.cases[p.uid] for p in in_order(c.pupil for c in self.grades.cases.values())
        ]
        listed = [self._pupil(case) for case in cases if case.versions]
        waiting = [self.roster.label(case.pupil) for case in cases if not case.versions]
        aside: dict[str, list[Piece]] = defaultdict(list)
        for piece in self.grades.set_aside:
            aside[self.grades.name_on(piece)].append(piece)
        listed += [self._aside(each) for pieces in aside.values() for each in versions_of(pieces)]
        return listed and (
            controls.scrolling(msg("Hand-ins"), el("ul", listed, cls="es-list")),
            waiting and el("p", msg("Nothing yet from: {names}.", names=waiting), cls="es-small"),
        )

    def _pupil(self, case: Case) -> Markup:
        def line(each: Version) -> Markup:
            is_alone = case.counted == [each] and not case.disputed
            removing = Action(
                f"discard:{each.first.id}", corrections.set_aside, self.home, self.quiz, each.ids
            )
            return el(
                "div",
                el(
                    "span",
                    each.describe(self.most),
                    " ",
                    el("small", controls.moment(each.pieces[0].at)),
                ),
                len(case.versions) > 1
                and controls.toggle(
                    msg("Count only this"), None if is_alone else self._choosing(each), is_alone
                ),
                each.first.origin != SET and controls.button(msg("Remove"), removing),
                cls="es-chips",
            )

        name = el("b", el("bdi", self.roster.label(case.pupil)), ": ", case.result.describe())
        return el("li", name, map(line, case.versions), data_key=case.pupil.uid)

    def _aside(self, version: Version) -> Markup:
        def put_back() -> None:
            corrections.set_aside(self.home, self.quiz, version.ids, back=True)

        said = Problem("aside", self.grades.name_on(version.first), version.describe(self.most))
        button = controls.button(msg("Put back"), Action(f"restore:{version.first.id}", put_back))
        return el("li", el("div", el("span", said.message()), button, cls="es-chips"))


def ignoring(home: ClassFolder, name: str, digest: str) -> Markup:
    action = Action(f"ignore:{digest}", corrections.ignore_file, home, name, digest)
    return bool(digest) and controls.button(msg("Ignore it"), action)
