"""What was done to a class, in the teacher's words."""

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.grading.counting import DROPPED, GIVEN, STATUSES
from escoba.classroom.ledger.acts import Done, take_untold
from escoba.progress.homework import read_tasks
from escoba.text import Message, msg, msgn

_NO_MARK = msg("no mark")
# Each is filled from what the act has noted.
_SAID = {
    "list": msg("A class list was taken. Pupils on it: {count}."),
    "add": msg("{name} is in the class now."),
    "remove": msg("{name} was removed from the class."),
    "rename": msg("{was} is now {now}."),
    "class": msg("The class is now called {now}."),
    "merge": msg("{a} and {b} are one pupil now."),
    "swap": msg("{a} and {b} have swapped their work."),
    "move": msg("Work was moved from {a} to {b}."),
    "delete-quiz": msg("“{quiz}” was deleted."),
    "weight": msg("“{quiz}” now has the weight {n}."),
    "scale": msg("The average is now out of {n}."),
    "absence-zero": msg("An absence now counts as 0."),
    "absence-out": msg("An absence is now left out of the average."),
    "set": msg("Homework was set: {task}."),
    "unset": msg("Homework was removed: {task}."),
    "brought": msg("Work done at home was given to {name}."),
    "not-brought": msg("“{name}” is nobody's in this class."),
    "ignore": msg("“{name}” is ignored from now on."),
}
_SAID_OF_QUIZ = {
    DROPPED: msg("Question {n} is dropped."),
    GIVEN: msg("Everyone gets the mark for question {n}."),
    "unruled": msg("Question {n} counts again."),
    "change": msg("The mark of {name} is set to {n}."),
    "unchange": msg("{name} has the mark that their work earned again."),
    "marks": msg("Saved: {name}, {mark}."),
    "choose": msg("You chose which work counts for {names}."),
    "discard": msg("Work under the name of {name} was set aside."),
    "put-back": msg("Work under the name of {name} was put back."),
    "whose": msg("You said that “{written}” is {name}."),
    "sheet": msg("{name} was read. Rows with a mark: {count}."),
}


def _mark(noted: str | float | None) -> object:
    if isinstance(noted, str):
        return STATUSES[noted]
    return _NO_MARK if noted is None else noted


def _in_quiz(done: Done, said: Message) -> Message:
    return msg("“{title}”: {said}", title=done.about["quiz"], said=said)


def described(done: Done) -> Message:
    about = {**done.about}
    if "task" in about:
        about["task"] = read_tasks(about["task"])[0].title
    if "mark" in about:
        about["mark"] = _mark(about["mark"])
    if done.kind == "hand-ins":
        return _in_quiz(
            done, msgn("{n} hand-in came in.", "{n} hand-ins came in.", n=about["count"])
        )
    if done.kind in _SAID_OF_QUIZ:
        return _in_quiz(done, Message(_SAID_OF_QUIZ[done.kind].template, about))
    return Message(_SAID[done.kind].template, about)


def changed_marks(done: Done) -> list[Message]:
    """Those that were there before a file came in, and are others now."""
    return [
        _in_quiz(
            done,
            msg("{name} had {old}, and now has {new}.", name=name, old=_mark(old), new=_mark(new)),
        )
        for name, old, new in done.about.get("changes", ())
    ]


def take_news(home: ClassFolder) -> list[Message]:
    """Each changed mark is told once."""
    return [said for done in take_untold(home.ledger) for said in changed_marks(done)]
