"""What a sheet that lies in a folder is: new, corrected, a copy, renamed, or an older state."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.grading.marks_sheet import Reading
from escoba.classroom.grading.seen_files import (
    FAULTY,
    OLDER,
    TAKEN,
    UNDONE,
    Seen,
    note_file,
    seen_files,
)
from escoba.classroom.grading.sheet_intake import (
    Sheet,
    SheetIntake,
    own_source,
    read_sheet,
    rename_source,
)
from escoba.classroom.ledger.acts import Act
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import quizzes_of
from escoba.text import Message, msg

_OLDER = msg("It is an older copy, so the marks that came in since still count.")
_TELLING = 5  # rows, from which two quizzes are unlikely to have the same sheet


class SheetFile:
    """It goes by what the ledger knew when it was made."""

    def __init__(self, home: ClassFolder, quiz: SetQuiz, sheet: Sheet) -> None:
        self.home, self.quiz, self.sheet = home, quiz, sheet
        self.seen = seen_files(home)
        self.latest = self.seen.latest.get((quiz.id, sheet.source))  # under its name
        self.is_ours = sheet.digest in self.seen.ours

    @property
    def _original(self) -> Seen | None:
        """The sheet as which this content first came."""
        same = self.seen.taken.get(self.sheet.digest, ())
        return next((each for each in same if each.quiz == self.quiz.id), None)

    @property
    def is_new(self) -> bool:
        if self.is_ours and not self.sheet.given:
            return False
        if self.latest and self.latest.digest == self.sheet.digest:
            return self.sheet.given and self.latest.state in (OLDER, UNDONE)
        return bool(self.latest) or self.sheet.given or not self._original

    def _has_rows_in(self) -> bool:
        """Whether an earlier sheet of this name gave marks."""
        query = "SELECT 1 FROM work WHERE quiz = ? AND source = ? AND NOT replaced LIMIT 1"
        return bool(self.latest and self.home.ledger.rows(query, self.quiz.id, self.sheet.source))

    def _twin_quiz(self, reading: Reading) -> SetQuiz | None:
        """Another that had these very marks first, if there are enough of them to tell."""
        first = self.seen.taken.get(self.sheet.digest, [])[:1]
        others = (quiz for quiz in quizzes_of(self.home) if quiz.id != self.quiz.id)
        twins = (quiz for quiz in others if first and quiz.id == first[0].quiz)
        return next(twins, None) if len(reading.rows) >= _TELLING else None

    def take(self, act: Act, reading: Reading, came: int) -> None:
        """A sheet that went back, or was emptied, replaces nothing. Its rows are second marks."""
        sheet, state = self.sheet, FAULTY if reading.faults or self._twin_quiz(reading) else TAKEN
        if self.latest and not sheet.given and self._has_rows_in():
            is_emptied = not (reading.rows or reading.unread)
            if is_emptied or self._original or sheet.modified < self.latest.modified:
                state = OLDER
        intake = SheetIntake(self.home, self.quiz, act, came)
        intake.take(sheet.source, reading, replacing=state != OLDER)
        named = act.db, self.quiz.id, sheet.source, sheet.digest
        if act.changes:
            act.set("file", note_file(*named, UNDONE, sheet.modified), state=state)
        else:
            note_file(*named, state, sheet.modified)

    def follow_renaming(self, lying: Collection[str]) -> None:
        """So that a correction under the new name replaces its rows. `lying` are all sheets."""
        original = None if self.latest or self.is_ours else self._original
        if not original or original.name in lying or self._is_outdated(original):
            return
        folder = self.sheet.source.rpartition("/")[0] + "/"
        # A copy of the quiz's folder does not take over a sheet that was deleted from it.
        if folder == own_source(self.quiz, "") or original.name.startswith(folder):
            with suppress(OSError), self.home.ledger.writing() as db:
                rename_source(db, self.quiz, original.name, self.sheet.source)

    def _is_outdated(self, original: Seen) -> bool:
        return self.seen.latest[self.quiz.id, original.name].digest != self.sheet.digest

    def remarks(self, reading: Reading | None) -> Iterator[tuple[str, Message]]:
        """What of a sheet that is known does not count. Each has its kind."""
        if self.is_ours:
            if self._has_rows_in():
                yield "skipped", _OLDER
            return
        if not (original := self.latest or self._original):
            return
        state = self.seen.latest[self.quiz.id, original.name].state
        if state == OLDER or self._is_outdated(original):
            yield "skipped", _OLDER
        elif state == UNDONE:
            yield "aside", msg("You took back its marks.")
        elif state == FAULTY:
            reading = reading or read_sheet(self.home, self.quiz, self.sheet, any_kind=True)
            yield from (("uncounted", fault) for fault in reading.faults)
            if twin := self._twin_quiz(reading):
                yield "check", msg("It is the same as the sheet of “{title}”.", title=twin.title)
