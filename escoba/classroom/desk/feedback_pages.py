"""The feedback that pupils read on their phones."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.evidence import Evidence, evidence_in
from escoba.classroom.grading.grader import Case
from escoba.classroom.grading.reports import feedback
from escoba.classroom.work import Work
from escoba.files import write_atomically

OWED = ".owed"  # in place of a page that went with its mark, and comes back with it


def page_of(home: ClassFolder, pupil: str, quiz: Path) -> Path:
    return home.feedback(pupil) / f"{quiz.name}.html"


def is_returned(home: ClassFolder, quiz: Path) -> bool:
    return any(page_of(home, key, quiz).exists() for key in home.read().roster.by_key)


def forget_owed(home: ClassFolder, quiz: Path) -> None:
    """When the quiz is taken again, whoever has no page waits until the teacher sends one."""
    for key in home.read().roster.by_key:
        page_of(home, key, quiz).with_suffix(OWED).unlink(missing_ok=True)


def return_quiz(home: ClassFolder, quiz: Path, only: Iterable[str] = ()) -> Work[int]:
    """Write each pupil's page, or take it away if they have no mark. Gives how many have one."""
    roster = (evidence := evidence_in(quiz)).key.roster
    pupils = [roster.by_key[key] for key in only] or roster.everyone
    return (yield from _write(home, evidence, pupils, as_news=True))


def renew_feedback(
    evidence: Evidence, pupils: Iterable[Pupil], also: Collection[Pupil] = ()
) -> Work[None]:
    """Of those who have been sent theirs, here or `also` on another laptop."""
    if home := evidence.key.home:
        pages = ((each, page_of(home, each.key, evidence.folder)) for each in pupils)
        sent = [
            each
            for each, page in pages
            if each in also or page.exists() or page.with_suffix(OWED).exists()
        ]
        yield from _write(home, evidence, sent, as_news=False)


def _write(
    home: ClassFolder, evidence: Evidence, pupils: Sequence[Pupil], as_news: bool
) -> Work[int]:
    """A phone opens the page that was written last."""
    quiz, returned = evidence.folder, 0
    for done, pupil in enumerate(pupils):
        if (result := Case(evidence, pupil).result()).score is not None:
            path = page_of(home, pupil.key, quiz)
            page = feedback(result, evidence.key.heading, named=False)
            if as_news or not path.exists() or path.read_bytes() != page:
                write_atomically(path, page)
            path.with_suffix(OWED).unlink(missing_ok=True)
            returned += 1
        for key in pupil.keys if result.score is None else pupil.merged:
            if (old := page_of(home, key, quiz)).exists():
                old.with_suffix(OWED).touch()
                old.unlink()
        yield done / len(pupils)
    return returned
