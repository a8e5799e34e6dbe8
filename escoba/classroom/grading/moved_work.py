"""Who holds a piece of work, now that the teacher has moved some."""

from collections.abc import Collection, Iterable
from pathlib import Path

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.matching import Answers, Doubt, pupil_meant
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.choices import Choices
from escoba.classroom.grading.pieces import Copy, Typed
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.key import TYPED_MARKS, Key
from escoba.classroom.stored import code_of
from escoba.text import msg
from escoba.text.spelling import spelling


def _origin(mark: str) -> str:
    """The code of a hand-in's paper, or the pupil whom a row of the teacher's sheet names."""
    return mark.partition(":")[0] if ":" in mark else mark.partition("/")[2][:8]


class MovedWork:
    def __init__(
        self, key: Key, choices: Choices, answers: Answers, sheets: Iterable[Path]
    ) -> None:
        self.key, self.choices = key, choices
        self.said = {spelling(written): meant for written, meant in answers.items()}
        self.sheets = {code_of(path.name) for path in sheets}
        self.rows = sorted(mark for mark in choices.followed if mark.count(":") == 2)

    def takers(self, origins: Collection[str]) -> list[Pupil]:
        """Those whom work of these origins has gone to."""
        trails = (trail for mark, trail in self.choices.moved.items() if _origin(mark) in origins)
        found = (self.key.roster.by_key.get(key) for trail in trails for key in trail.split("/"))
        return [*dict.fromkeys(filter(None, found))]

    def holder(self, work: Copy | Typed, pupil: Pupil) -> Pupil | Doubt | None:
        """Of work under this pupil's name. Another version of what was moved may be either's."""
        if taker := self.choices.moved_to(self.key, work.mark):
            return taker
        if ":" not in work.mark:  # the room and the desk know whose work they take
            return pupil
        takers = self.takers(pupil.keys if isinstance(work, Typed) else [work.paper.code])
        if not (others := [each for each in takers if each != pupil]):
            return pupil
        piece = f"{Path(work.name).name}, {work.digest[:4]}"
        said = (self.said.get(spelling(str(Person(each.name, piece)))) for each in pupil.listings)
        meant = next((each for each in said if each is not None), None)
        if meant and (holder := pupil_meant(self.key.roster, meant)) in (pupil, *others):
            return holder
        if work.mark in self.choices.moved:  # the teacher left it there
            return pupil
        why = msg(
            "Work under the name of {name} was moved to {others}. Whose is this: {work}?",
            name=pupil.name,
            others=[each.name for each in others],
            work=work.describe(),
        )
        return None if meant == "" else Doubt(Person(pupil.name, piece), [pupil, *others], why)

    def marks_of_row(self, marks: Marks, path: Path, sheet: list[Marks]) -> tuple[str, list[str]]:
        """What it is known by, and what it was before the teacher corrected it.

        A row of the teacher's own sheet goes by its pupil, its file and its marks. A file that is
        gone may have been renamed.
        """
        if path.as_posix().endswith(TYPED_MARKS):
            return marks.row_name, []
        pupil, here = self.key.owner(marks.paper), code_of(path.name)
        own, earlier = f"{pupil.key}:{here}:{marks.digest}", []
        for mark in self.rows:
            named, file, version = mark.split(":")
            if named in pupil.keys and (file == here or file not in self.sheets):
                if version == marks.digest:
                    own = mark
                elif not self.choices.moved.get(mark):
                    earlier.append(mark)
        if (holder := self.choices.moved_to(self.key, own)) and holder != pupil:
            # If they now have such a row themselves, this may be a new one.
            own += "+" * any((m.paper.pupil, m.digest) == (holder.key, marks.digest) for m in sheet)
        return own, earlier
