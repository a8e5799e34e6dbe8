"""The feedback that pupils read on their phones. It is drawn when it is asked for."""

import time

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.counting import Grade
from escoba.classroom.grading.grades import Grades, case_of, paper_behind
from escoba.classroom.grading.reports import feedback
from escoba.classroom.ledger.database import update
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.quiz.set_quizzes import quizzes_of


def return_quiz(home: ClassFolder, quiz: SetQuiz) -> int:
    """Gives how many pupils have a mark in it."""
    with home.ledger.writing() as db:
        update(db, "quiz", quiz.id, returned=time.time())
    return len(Grades(home, quiz).scored)


def returned_to(home: ClassFolder, pupil: Pupil) -> dict[str, Grade]:
    """By quiz, the one last returned first."""
    quizzes = sorted((q for q in quizzes_of(home) if q.returned), key=lambda q: -q.returned)
    if not quizzes:
        return {}
    with home.ledger.reading():
        results = (case_of(home, quiz, pupil).result for quiz in quizzes)
        return {result.quiz.id: result for result in results if result.score is not None}


def page_for_phone(home: ClassFolder, result: Grade) -> bytes:
    heading = result.quiz.heading(home.title)
    return feedback(result, paper_behind(home, result), heading, named=False)
