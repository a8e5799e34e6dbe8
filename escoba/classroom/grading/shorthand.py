"""A paper's marks in a few keys: the wrong questions' numbers, each perhaps with a letter.

"3 7b" says that 3 is wrong, and that 7 has the key's wrong answer b. "5h" is half right, "2-6" are
all wrong, a letter that comes first is the form, and "-" alone is absent.
"""

import re
from dataclasses import dataclass, field

from escoba.classroom.grading.typed_marks import ABSENCES, ABSENT, Marks, absence_in, added
from escoba.classroom.paper.cells import usual_wrongs
from escoba.classroom.quiz.lettered_forms import letter
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import plain
from escoba.files.user_files import words
from escoba.text import languages, msg
from escoba.text.spelling import folded

HALF = msg("h")
_ENTRY = re.compile(r"(\d{1,3})(?:-(\d{1,3}))? ?([^\W\d]*|[.٫/]5)(?:[\s,;+]+|$|(?<=\D))")
_LONGEST = 500  # characters


def _place_of(typed: str, count: int) -> int | None:
    """Of a letter in any language. Its first key is enough."""
    for place in range(count):
        names = (folded(letter(place, lang)) for lang in languages())
        if any(folded(typed.replace("آ", "ا")) in (name, name[0]) for name in names):
            return place
    return None


@dataclass
class Entry:
    wrong: dict[int, str] = field(default_factory=dict)  # by number: its letter, if any
    form: int | None = None
    absence: str = ""

    @staticmethod
    def read(typed: str, questions: int, forms: int) -> "Entry":
        text, entry = plain(typed[:_LONGEST]).lower(), Entry()
        if text == "-" or absence_in(text):
            return Entry(absence=absence_in(text) or ABSENT)
        if (first := re.match(r"([^\W\d]+)[\s,]*", text)) and forms:
            entry.form = _place_of(first[1], forms)
            text = text if entry.form is None else text[first.end() :]
        while text:
            found = _ENTRY.match(text)
            low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not (found and 1 <= low <= high <= questions):
                raise UnreadableError(
                    msg(
                        "“{text}” is no question. Type numbers from 1 to {n}, with spaces between.",
                        text=text.split()[0][:10],
                        n=questions,
                    )
                )
            entry.wrong |= dict.fromkeys(range(low, high + 1), found[3])
            text = text[found.end() :]
        return entry

    @staticmethod
    def of(marks: Marks, paper: Paper) -> "Entry":
        wrong, causes = {}, dict(marks.causes)
        for number, mark in enumerate(marks.each, 1):
            usual = [*usual_wrongs(paper.questions[number - 1])] if number in causes else []
            if causes.get(number) in usual:
                wrong[number] = letter(usual.index(causes[number]), paper.lang)
            elif mark != 1:
                wrong[number] = words(HALF, paper.lang) if mark else ""
        return Entry(wrong, None, marks.absence)

    def text(self, lang: str) -> str:
        listed = (words(number, lang) + self.wrong[number] for number in sorted(self.wrong))
        if self.absence:
            return "-" if self.absence == ABSENT else words(ABSENCES[self.absence], lang)
        return " ".join(listed)

    def marks(self, asked: Paper) -> Marks:
        """`asked` holds the questions that the pupil had."""
        if self.absence:
            return Marks(absence=self.absence)
        each: list[float] = [True] * len(asked.stored)
        causes = []
        for number, typed in sorted(self.wrong.items()):
            is_half = typed in (words(HALF, lang) for lang in languages()) or typed.endswith("5")
            each[number - 1] = 0.5 if is_half else False
            if typed and not is_half:
                causes.append((number, _cause(asked, number, typed)))
        return Marks(each, added(each), form=self.form, causes=tuple(causes))


def _cause(paper: Paper, number: int, typed: str) -> str:
    usual = [*usual_wrongs(paper.questions[number - 1])]
    if (place := _place_of(typed, len(usual))) is None:
        raise UnreadableError(
            msg("The key has no wrong answer “{text}” for question {n}.", text=typed[:10], n=number)
        )
    return usual[place]
