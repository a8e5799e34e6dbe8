"""What the marks say: to each pupil, and to the teacher about the class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import mean, median
from typing import Any, NamedTuple

from escoba.classroom.grading.counting import (
    DROPPED,
    GIVEN,
    STATUSES,
    Answer,
    Grade,
    joined_answers,
)
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.marks_sheet import NAME
from escoba.classroom.grading.typed_marks import rounded
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import page, position, table
from escoba.classroom.quiz.judging import judge
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.colours import FELT
from escoba.drawing.markup import Element, Markup, el
from escoba.drills.mistakes import MISTAKES
from escoba.drills.skills import SKILLS
from escoba.progress.outline import LESSONS
from escoba.text import Ltr, Message, Percent, msg, msgn

SECURE = 0.8  # a lesson with this share of right answers needs no repeat
SCORE, STATUS = msg("Score"), msg("Status")


class Share(NamedTuple):
    right: float
    asked: int

    @property
    def share(self) -> float:
        return self.right / self.asked


def by_skill(results: Iterable[Grade]) -> dict[str, Share]:
    """The weakest first."""
    right, seen = defaultdict[str, float](int), Counter[str]()
    for result in results:
        for answer in result.counted:
            seen[answer.skill] += 1
            right[answer.skill] += answer.right or 0
    shares = {skill: Share(right[skill], count) for skill, count in seen.items()}
    return dict(sorted(shares.items(), key=lambda item: item[1].share))


def mistakes_of(result: Grade) -> Counter[str]:
    return Counter(answer.mistake for answer in result.answers if answer.mistake)


def common_mistakes(results: Iterable[Grade]) -> list[tuple[str, int]]:
    """Each mistake and the number of pupils who made it, the commonest first."""
    return Counter(name for result in results for name in mistakes_of(result)).most_common()


def lesson_to_repeat(results: list[Grade]) -> int | None:
    """The lesson behind most lost marks of the weakest skill: a mistake's own, or the skill's."""
    weakest = next(iter(by_skill(results).items()), None)
    if weakest is None or weakest[1].share >= SECURE:
        return None
    lost = Counter(
        MISTAKES[answer.mistake].lesson if answer.mistake else SKILLS[weakest[0]].lesson
        for result in results
        for answer in result.counted
        if answer.skill == weakest[0] and answer.right != 1
    )
    return max(sorted(lost), key=lost.__getitem__)


def _lesson(number: int) -> Message:
    return msg("lesson {n}, “{title}”", n=number, title=LESSONS[number].title)


def advice(grades: Grades) -> Message:
    if not by_skill(grades.results):
        return msg("There are no marks for single questions yet, so there is no advice.")
    if (lesson := lesson_to_repeat(grades.results)) is None:
        return msg(
            "Every skill is at {share} or more. No lesson needs repeating.", share=Percent(SECURE)
        )
    return msg("Teach again: {lesson}.", lesson=_lesson(lesson))


def summary(grades: Grades) -> Message:
    scores = [result.score or 0 for result in grades.scored]
    if not scores:
        return msg("Nobody could be graded.")
    return msg(
        "Graded {n} of {count}. Out of {most}, the mean is {mean} and the median {median}.",
        n=len(scores),
        count=len(grades.results),
        most=grades.quiz.most,
        mean=rounded(mean(scores), 1),
        median=rounded(median(scores)),
    )


def _bar(share: float) -> Element:
    """Drawn, because printers leave backgrounds out."""
    track = el("rect", width="100%", height="100%", fill="none", stroke="#777")
    bar = el("rect", width=f"{share:.1%}", height="100%", fill=FELT)
    return el("svg", track, bar, role="img", aria_label=Percent(share))


def _skills_chart(results: Iterable[Grade]) -> Markup:
    rows = [
        (SKILLS[skill].title, _bar(got.share), Percent(got.share), SKILLS[skill].lesson)
        for skill, got in by_skill(results).items()
    ]
    head = msg("Skill"), msg("Right answers"), msg("Share"), msg("Lesson")
    return rows and (
        el("h2", msg("Skills, the weakest first")),
        table(head, rows, cls="list chart"),
    )


def _mistakes_chart(grades: Grades) -> Markup:
    marked = [result for result in grades.results if result.answers]
    rows = [
        (MISTAKES[name].title, _bar(count / len(marked)), count, MISTAKES[name].lesson)
        for name, count in common_mistakes(grades.results)
    ]
    head = msg("Mistake"), msg("Share"), msg("Pupils"), msg("Lesson")
    on_paper = any(result.status != "graded" for result in grades.scored) and msg(
        "From paper, only the causes that you typed are counted."
    )
    chart = (
        table(head, rows, cls="list chart") if rows else el("p", msg("No known mistake was found."))
    )
    return el("h2", msg("Common mistakes")), chart, on_paper and el("p", on_paper, cls="small")


def _scores_chart(grades: Grades) -> Markup:
    most = grades.quiz.most
    step = -(-(most + 1) // 7)
    bands = Counter(int(most - (result.score or 0)) // step for result in grades.scored)
    rows = []
    for band, high in enumerate(range(most, -1, -step)):
        low = max(high - step + 1, 0)
        label = Ltr(f"{low}–{high}") if low < high else high
        rows.append((label, _bar(bands[band] / len(grades.scored)), bands[band]))
    head = SCORE, msg("Share"), msg("Pupils")
    return el("h2", msg("Scores")), table(head, rows, cls="list chart")


def _pupil_row(result: Grade, name: str) -> tuple[Markup, ...]:
    commonest = [MISTAKES[name].title for name, _ in mistakes_of(result).most_common(1)]
    return el("bdi", name), result.score, STATUSES[result.status], commonest


def class_report(grades: Grades) -> bytes:
    title = msg("Class report: {title}", title=grades.heading)
    problems = el("ul", [el("li", problem.message()) for problem in grades.problems])
    head = NAME, SCORE, STATUS, msg("Commonest mistake")
    parts = [
        el("header", el("h1", title)),
        el("p", summary(grades)),
        el("p", advice(grades), cls="advice"),
        bool(grades.scored)
        and [_skills_chart(grades.results), _mistakes_chart(grades), _scores_chart(grades)],
        bool(grades.problems) and [el("h2", msg("Hand-ins to look into")), problems],
        el("h2", msg("Pupils")),
        table(head, (_pupil_row(r, grades.roster.label(r.pupil)) for r in grades.results)),
    ]
    return page(grades.heading, grades.quiz.lang, parts)


def _asked(paper: Paper, place: int, look: Look, below: Markup) -> Element:
    question = paper.questions[place]
    number = el("span", place + 1, cls="number")
    prompt = el("div", number, el("span", question.prompt()), cls="prompt")
    drawn = position(question, look), question.diagram()
    return el("section", prompt, drawn, below, cls="question")


def _ruled_out(ruling: str) -> Element:
    dropped = msg("Your teacher dropped this question, so it does not count.")
    said = dropped if ruling == DROPPED else msg("Your teacher gave everyone this question's mark.")
    return el("p", said)


def _explained(paper: Paper, place: int, answer: Answer, answers: Mapping[str, Any]) -> Element:
    question = paper.questions[place]
    if answer.ruling:
        return _ruled_out(answer.ruling)
    if str(place + 1) in answers:
        own = question.read(answers[str(place + 1)])
        given = msg("Your answer: {answer}.", answer=question.describe(own))
        heading, *rest = judge(question, own).sentences
        sentences = [given, *(sentence for sentence in rest if sentence != given)]
    else:
        headings = {1.0: msg("Right!"), 0.0: msg("Not quite."), None: msg("Not answered.")}
        heading = headings.get(answer.right, msg("Partly right."))
        cause = [MISTAKES[answer.mistake].advice] if answer.mistake else []
        sentences = [*cause, *question.worked(question.answer).sentences]
    said = (
        el("b", "✓ " if answer.right == 1 else "✗ ", heading),
        [(" ", each) for each in sentences],
    )
    return el("p", said, cls="verdict right" if answer.right == 1 else "verdict")


def _solved(result: Grade, paper: Paper, place: int) -> Element:
    """For a pupil of whom only a total was typed."""
    quiz, question = result.quiz, paper.questions[place]
    if place + 1 in (*quiz.dropped, *quiz.given):
        return _ruled_out(DROPPED if place + 1 in quiz.dropped else GIVEN)
    sentences = question.worked(question.answer).sentences
    return el("p", [(sentence, " ") for sentence in sentences])


def _look(result: Grade) -> Look:
    """Number cards for a pupil who had them on paper. A screen always has the Spanish ones."""
    on_screen = any(piece.has_answers for piece in result.pieces)
    plain = result.quiz.faces == "numbers" and not on_screen
    return Look(result.quiz.lang, "numbers" if plain else "colour")


def feedback(result: Grade, paper: Paper | None, title: str, *, named: bool = True) -> bytes:
    """One pupil's page. It says nothing of anyone else, and a phone's names nobody at all."""
    person, lesson, look = result.pupil.person, lesson_to_repeat([result]), _look(result)
    score = el("b", msg("Score: {n} of {most}", n=result.score, most=result.quiz.most))
    name = named and el("bdi", str(person), cls="name")
    repeated = [
        el(
            "li",
            msgn(
                "{mistake} ({n} time)", "{mistake} ({n} times)", n=n, mistake=MISTAKES[name].title
            ),
        )
        for name, n in mistakes_of(result).most_common(3)
    ]
    parts = [
        el("header", el("h1", el("bdi", title)), name, score),
        result.status == "changed" and el("p", msg("Your teacher set this mark.")),
        lesson is not None
        and el("p", msg("Read again: {lesson}.", lesson=_lesson(lesson)), cls="advice"),
        repeated and el("ul", repeated),
        _skills_chart([result]),
    ]
    if paper and result.answers:
        given = joined_answers([piece for piece in result.pieces if piece.has_answers])
        for place, answer in enumerate(result.answers):
            parts.append(_asked(paper, place, look, _explained(paper, place, answer, given)))
    elif paper:
        for place in range(len(paper.stored)):
            parts.append(_asked(paper, place, look, _solved(result, paper, place)))
    heading = f"{title} — {person}" if named else title
    return page(heading, look.lang, look.worded(parts), look.faces)
