"""The page that a pupil gets: the one they asked for, unless the class is doing something else."""

from escoba.classroom.classes.roster import Pupil
from escoba.drills.skills import LEVELS, SKILLS
from escoba.engine.chance import fresh_seed
from escoba.engine.errors import EscobaError
from escoba.engine.rules import STANDARD
from escoba.pages.lesson_pages import START, Library
from escoba.pages.page import Page
from escoba.room.screens.joining import Joining
from escoba.room.screens.lessons_tab import drill_page
from escoba.room.screens.pupil_answer import PupilAnswer
from escoba.room.screens.pupil_notices import HomeworkDelivery, OwnFeedback, WaitingNotice
from escoba.room.screens.pupil_quiz import PupilQuiz
from escoba.room.screens.pupil_table import PupilTable
from escoba.room.screens.quiz_tab import OWN_PAGE
from escoba.room.state.admission import Admission, Caller
from escoba.room.state.live_class import LiveClass
from escoba.room.state.room_quiz import RoomQuiz
from escoba.screens.learning.overview import CoursePage, ProgressPage
from escoba.screens.learning.practice import Drill
from escoba.text import Message, msg

_DRILLS = {drill_page(skill, n): (skill, n) for skill in SKILLS for n in (None, *LEVELS)}
_ACTIVITY = {"live": True, "alone": True}


def joining_page(admission: Admission, caller: Caller, lost: bool) -> Page:
    title = msg("Join the class")
    return Page.of_panels(
        "join", "", title, lambda _: Joining(admission, caller, lost), **_ACTIVITY
    )


def _waiting(name: str, title: Message, said: Message) -> Page:
    return Page.of_panels("waiting", name, title, lambda _: WaitingNotice(title, said), **_ACTIVITY)


def _quiz_page(live: LiveClass, quiz: RoomQuiz, pupil: Pupil) -> Page:
    try:
        sheet = live.state(pupil.uid).sheet(quiz, pupil)
    except (EscobaError, OSError):  # the teacher's page says why
        sheet = None
    if sheet is None:
        said = msg("Your paper is on its way. If it does not come, tell your teacher.")
        return _waiting("paper", msg("Quiz"), said)
    return Page.of_panels(
        "quiz", sheet.token, msg("Quiz"), lambda _: PupilQuiz(live, pupil.uid, sheet), **_ACTIVITY
    )


def activity_page(live: LiveClass, pupil: Pupil) -> Page | None:
    agenda, uid = live.agenda, pupil.uid
    if agenda.paused:
        return _waiting("paused", msg("Paused"), msg("Look at your teacher. Your work will wait."))
    if agenda.quiz:
        return _quiz_page(live, agenda.quiz, pupil)
    if poll := agenda.poll:
        title = msg("A question for the room")
        return Page.of_panels(
            "poll", poll.token, title, lambda _: PupilAnswer(live, uid, poll), **_ACTIVITY
        )
    if (tables := agenda.tables) and (table := tables.table_of(uid)):
        return Page.of_panels(
            "table",
            tables.token,
            msg("Match"),
            lambda visit: PupilTable(live, tables, table, uid, visit.learner),
            **_ACTIVITY,
        )
    return None


def chosen_page(live: LiveClass, pupil: Pupil, library: Library, name: str, lang: str) -> Page:
    if name in _DRILLS:
        skill, level = _DRILLS[name]
        return Page.of_panels(
            name,
            "",
            msg("Practice: {skill}", skill=SKILLS[skill].title),
            lambda visit: Drill(visit.learner, [skill], level, fresh_seed(), STANDARD),
        )
    if page := library.page(name or START, lang):
        return page
    # An unknown address comes here too, where the lessons are listed.
    return Page.of_panels(
        OWN_PAGE,
        "",
        msg("Your progress"),
        lambda _: OwnFeedback(live, pupil.uid),
        lambda _: HomeworkDelivery(live.home, pupil.uid),
        lambda visit: ProgressPage(visit.learner, None),
        lambda visit: CoursePage(visit.learner, None),
        live=True,
    )
