"""From a quiz to each pupil's own questions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import count, islice
from secrets import randbelow
from typing import Any
from zlib import crc32

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.quiz.answer_key import AnswerKey
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.quiz_file import Part, Quiz, part_named
from escoba.classroom.quiz.same_traps import Kind, MakeUp, distance, gist, kinds, sum_of
from escoba.drawing.art.faces import Faces
from escoba.drills.questions import Question
from escoba.drills.skills import LEVELS, SKILLS, question, question_from_data
from escoba.engine.errors import IllegalError
from escoba.engine.rules import STANDARD
from escoba.files.stored import Data, code_of
from escoba.files.user_files import at
from escoba.text import Message, msg
from escoba.text.languages import SOURCE
from escoba.text.spelling import folded

_TRIES = 12  # to find a question that is not on the paper yet; some levels have only a few


def secret_seed() -> str:
    """Too long to find by trying seeds against one's own paper."""
    return str(10**17 + randbelow(9 * 10**17))


@cache
def gradable_levels(skill: str, at_once: bool) -> list[int]:
    quiz = Quiz("", "", SOURCE, "now" if at_once else "later", STANDARD, ())
    return [level for level in LEVELS if not objection(quiz, Part(skill, level))]


def objection(quiz: Quiz, part: Part) -> tuple[Message, Message] | None:
    """Why these questions cannot be graded, and what to write in a quiz file instead."""
    sample = draw(quiz, part, "")
    skill = SKILLS[part.skill].title
    if sample.is_estimated():
        return msg(
            "“{skill}” is marked by the coach's estimates, which may change, so it cannot be "
            "graded.",
            skill=skill,
        ), msg("In place of {skill}, use endgame or safe_lay.", skill=part.skill)
    if sample.stores_its_answer() and not quiz.at_once:
        return msg(
            "Past level 2, “{skill}” needs feedback after each answer, because its hidden "
            "captures would be in the pupil's file.",
            skill=skill,
        ), msg("Give leftovers level 1 or 2, or set {line}", line='feedback = "now"')
    return None


def check_gradable(quiz: Quiz) -> None:
    """Refuse questions that give their answer away, or whose marking may change."""
    for place, part in enumerate(quiz.parts, 1):
        if found := objection(quiz, part):
            with at(part_named(place)):
                raise IllegalError(msg("{why} {remedy}", why=found[0], remedy=found[1]))


def check_faces(quiz: Quiz, faces: Faces | None) -> None:
    """Refuse number cards where one of them would print the answer."""
    if faces != "numbers":
        return
    for number, part in enumerate(slots(quiz), 1):
        if part.skill == "values" and len(draw(quiz, part, "").rows()[0].cards) == 1:
            raise IllegalError(
                msg(
                    "Question {n} asks what one card is worth, and a number card prints the "
                    "answer. Use the Spanish cards, or make a new quiz with “{skill}” at level 2 "
                    "or higher.",
                    n=number,
                    skill=SKILLS[part.skill].title,
                )
            )


def draw(quiz: Quiz, part: Part, seed: str) -> Question[Any]:
    made = part.position or question(part.skill, part.level or 1, f"{quiz.seed}/{seed}", quiz.rules)
    return made.for_quiz()


def slots(quiz: Quiz) -> Iterator[Part]:
    """The part that each question comes from."""
    return (part for part in quiz.parts for _ in range(part.count))


@lru_cache(4)
def _kinds(quiz: Quiz) -> list[list[Kind]]:
    return kinds([*slots(quiz)], partial(draw, quiz))


def questions_for(
    quiz: Quiz,
    identity: str,
    turn: int,
    unlike: Sequence[Sequence[Data]] = (),
    is_last: bool = True,
) -> list[Data]:
    """`turn` picks among a place's kinds. `unlike` are questions whose answers to avoid.

    The last paper takes the nearest other traps, sooner than an answer that all the others have.
    """
    stored: list[Data] = []
    others = {sum_of(question_from_data(data)) for place in unlike for data in place}
    for place, part in enumerate(slots(quiz)):
        turns = _kinds(quiz)[place] if quiz.same_traps else []
        kind = turns[turn % len(turns)] if turns else None
        seeds = (f"{identity}/{place}/{n}" for n in count())
        drawn = map(partial(draw, quiz, kind.part if kind else part), seeds)
        made = kind.make_up.among(drawn) if kind else drawn
        answers = {gist(question_from_data(data)) for data in unlike[place]} if unlike else set()
        tried = []
        for each in islice(made, 1 if part.position else _TRIES * (3 if answers else 1)):
            data = each.to_data()
            copied = bool(answers) and gist(each) in answers
            tried.append(((copied, data in stored, bool(others) and sum_of(each) in others), data))
            if not any(tried[-1][0]):
                break
        (copied, *_), data = min(reversed(tried), key=lambda each: each[0])
        if copied and kind and len(answers) == 1 and is_last:  # its traps decide the answer
            other = [each for each in islice(drawn, 3 * _TRIES) if gist(each) not in answers]
            other.sort(key=lambda each: distance(MakeUp.of(each), kind.make_up))
            data = other[0].to_data() if other else data
        stored.append(data)
    return stored


def _turn(quiz: Quiz, person: Person) -> int:
    return crc32(code_of(quiz.seed, person.identity).encode())


def new_papers(quiz: Quiz, answer_key: AnswerKey, pupils: Sequence[Pupil]) -> Iterator[Paper]:
    """A paper depends on its pupil's id alone, unless that was once another's.

    In a small class, the last of equally hard papers avoids an answer that all the others share.
    """
    papers, takers = (
        [*answer_key.issued],
        Counter(map(answer_key.form_of, answer_key.papers if answer_key.issued else ())),
    )
    used_ids = {number for paper in papers for number in answer_key.owner(paper).numbers}
    for pupil in pupils:
        identity, turn, unlike = pupil.person.identity, _turn(quiz, pupil.person), []
        if answer_key.forms:
            takers[form := min(range(len(answer_key.forms)), key=takers.__getitem__)] += 1
            stored = answer_key.forms[form].stored
        else:
            if quiz.same_traps and papers and pupil is pupils[-1]:
                unlike = _shared_answers(quiz, papers)
                turn = _turn(quiz, papers[0].person) + 1 if unlike else turn
            identity += f"/{folded(pupil.name)}" * (pupil.person.number in used_ids)
            if not pupil.id and answer_key.roster.namesakes(pupil.name)[0] != pupil:
                identity += f"/{pupil.uid}"  # a namesake, who must not get the same questions
            stored = questions_for(quiz, identity, turn, unlike)
        code = code_of(quiz.title, answer_key.roster.salt, pupil.uid, stored)
        papers.append(
            Paper(code, quiz.title, quiz.lang, quiz.feedback, pupil.person, stored, pupil.uid)
        )
        yield papers[-1]


def _shared_answers(quiz: Quiz, papers: Sequence[Paper]) -> list[list[Data]]:
    """For each place, its first question if all papers have that answer. Empty if none has."""
    shared: list[list[Data]] = []
    for place, part in enumerate(slots(quiz)):
        first, *_ = asked = [paper.stored[place] for paper in papers]
        answer = gist(question_from_data(first))
        same = all(gist(question_from_data(data)) == answer for data in asked)
        shared.append([first] if same and not part.position else [])
    return shared if any(shared) else []


def forms_of(quiz: Quiz) -> list[Paper]:
    """They bear no name. Each avoids the answers and the sums of those before it."""
    forms: list[list[Data]] = []
    for turn in range(quiz.forms):
        unlike = [*zip(*forms, strict=True)]
        forms.append(questions_for(quiz, f"name:form{turn}", turn, unlike, turn == quiz.forms - 1))
    return [
        Paper(code_of(quiz.title, n, each), quiz.title, quiz.lang, quiz.feedback, Person(""), each)
        for n, each in enumerate(forms)
    ]
