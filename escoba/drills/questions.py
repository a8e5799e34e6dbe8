"""What every question is: a position, its right answer, and the answers that wrong rules give."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, fields
from itertools import filterfalse, islice, zip_longest
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from escoba.drawing.markup import Markup, render
from escoba.drawing.stills import caption, card_row, felt
from escoba.drills import praise
from escoba.drills.answer_forms import AnswerForm, WriteNumber
from escoba.drills.mistakes import MISTAKES, Mistake
from escoba.engine.capturing import Move
from escoba.engine.cards import Card, Cards
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.round import View
from escoba.engine.rules import STANDARD, Rules, check_rules
from escoba.engine.typed import plain, whole_number
from escoba.text import Message, course_languages, msg, translate

if TYPE_CHECKING:
    from escoba.coach import Advice

A = TypeVar("A")  # an answer, in its one tidy form
WRONG_OPTIONS = 3  # in a multiple choice
_REACH = 5  # of a run of numbers to choose from, between the right one and a mistake's
TRIES = range(1, 20_001)  # of a generator's search: far more than any has needed


class Row(NamedTuple):
    """Cards that a question shows. `name` says which row it is, as "table" or "hand"."""

    name: str
    label: Message
    cards: Cards


class Highlight(NamedTuple):
    """Feedback on a card itself."""

    tone: str | None  # good, bad, hint or dim
    tag: Markup = None


Highlights = Mapping[Card, Highlight]


class Reckoning(NamedTuple):
    """The cards of an answer, and the number that its giver added for each."""

    cards: Sequence[Card]
    counted: Sequence[int | None]  # None was left out of the sum


@dataclass(frozen=True)
class Hint:
    sentences: Sequence[Message]
    highlights: Highlights = field(default_factory=dict)

    def explain(self, lang: str) -> str:
        return " ".join(translate(sentence, lang) for sentence in self.sentences)


@dataclass(frozen=True, kw_only=True)
class Verdict(Hint):
    """Whether an answer was right, and the mistake behind it.

    >>> from escoba.drills import ValueQuestion
    >>> ValueQuestion("12o").check(10).explain("en")
    'Right! ... The rey of coins is worth 10.'
    """

    correct: bool
    mistake: str | None = None
    solution: Sequence[Message] = ()  # after a wrong answer: the sentences that give the right one
    praise: Message | None = None  # after a right answer: its second sentence
    advice: "Advice | None" = None  # the coach's, on a move that was a mistake

    def __repr__(self) -> str:
        return f"Verdict(correct={self.correct}, mistake={self.mistake!r})"


@dataclass(frozen=True)
class Question(ABC, Generic[A]):
    skill: ClassVar[str] = ""  # none, for a question that one lesson asks
    form: ClassVar[AnswerForm] = AnswerForm()
    shared_prompt: ClassVar[Message | None] = None  # on paper, for several of these together
    mistakes: ClassVar[Mapping[str, Mistake]] = {}  # its own, beside those that skills share
    probes: ClassVar[tuple[str, ...]] = ()  # mistakes that the tutor tests for in turn
    rules: Rules = field(default=STANDARD, kw_only=True, repr=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        MISTAKES.update(cls.mistakes)

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        """A skill's new question. If it can, it is one on which the mistake `focus` shows."""
        raise TypeError(f"{cls.__name__} is not a skill")

    @abstractmethod
    def prompt(self) -> Message: ...

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    def facts(self) -> Sequence[Message]:
        """What else the learner needs to know, besides the cards."""
        return ()

    def replay(self) -> Sequence[View]:
        """Positions that a screen plays through first. Its "gone" rows are then face down."""
        return ()

    def scene(self) -> Markup:
        """A still drawing of whatever rows of cards cannot show."""
        return None

    @property
    @abstractmethod
    def answer(self) -> A:
        """A right answer."""

    @abstractmethod
    def read(self, answer: Any) -> A:
        """Tidy an answer, or raise an error if it is no answer to this question."""

    @abstractmethod
    def describe(self, answer: A) -> Markup:
        """An answer in words, for a key or a list of options."""

    def is_right(self, answer: A) -> bool:
        return answer == self.answer

    def right_answers(self) -> Sequence[A]:
        """Every answer that earns the mark."""
        return [self.answer]

    def fixed_options(self) -> Sequence[Any]:
        """The few answers that there are to choose from, if the question is of that kind."""
        return ()

    def near_misses(self) -> Iterable[A]:
        """Answers that look right, to offer beside those that mistakes give."""
        return ()

    def mistaken_answers(self) -> list[list[A]]:
        """A few for each mistake that shows. `traps` lists all: thousands on a full table."""
        wrong = (filterfalse(self.is_right, each) for each in self.wrong_rules().values())
        return [few for answers in wrong if (few := list(islice(answers, WRONG_OPTIONS)))]

    def choices(self) -> list[A]:
        """One right answer, and what real mistakes give. Near misses fill any places left."""
        if listed := self.fixed_options():
            return list(listed)
        found, traps = [self.answer], self.mistaken_answers()
        found += dict.fromkeys(answers[0] for answers in traps)
        further = (a for each in zip_longest(*traps, fillvalue=found[0]) for a in each)
        for answer in (*further, *self.near_misses()):
            if len(found) > WRONG_OPTIONS:
                break
            if answer not in found and not self.is_right(answer):
                found.append(answer)
        return found

    def own_chance(self) -> Chance:
        """It gives the same whenever this question is asked."""
        return Chance(repr(self))

    def to_analyse(self) -> View | None:
        """The position behind a question of strategy."""
        return None

    def for_quiz(self) -> Self:
        """Without whatever a quiz does not mark."""
        return self

    def is_estimated(self) -> bool:
        """Whether a later coach may judge it otherwise."""
        return False

    def stores_its_answer(self) -> bool:
        """Whether `to_data` holds what the learner must work out."""
        return False

    def wrong_rules(self) -> Mapping[str, Sequence[A]]:
        """For each mistake, what its wrong rule answers. The likelier mistake comes first."""
        return {}

    def traps(self) -> dict[str, list[A]]:
        """The mistakes that this question can tell from the right rule, with their answers."""
        found: dict[str, list[A]] = {}
        for mistake, answers in self.wrong_rules().items():
            claimed = [answer for earlier in found.values() for answer in earlier]
            if own := [a for a in answers if not self.is_right(a) and a not in claimed]:
                found[mistake] = own
        return found

    def diagnose(self, answer: A) -> str | None:
        """The mistake whose rule gives this wrong answer, if one does."""
        return next((name for name, gives in self.wrong_rules().items() if answer in gives), None)

    @abstractmethod
    def worked(self, answer: A) -> Hint:
        """Why this right answer is right."""

    def praises(self, answer: A) -> Sequence[Message]:
        """Ways to say what was good about this right answer."""
        return praise.BY_SKILL.get(self.skill, praise.ANY)

    def diagram(self, *, solved: bool = True) -> Markup:
        """A drawing that explains the answer. Until it is `solved`, it is a hint."""
        return None

    def grounds(self) -> Sequence[Markup]:
        """Why the answer is right, for a reader who has just been told it."""
        return [*self.worked(self.answer).sentences, self.diagram()]

    def fault(self, answer: A, mistake: str | None) -> Hint:
        """What is off in this wrong answer, without a guess at its cause."""
        return Hint([msg("Your answer: {answer}.", answer=self.describe(answer))])

    def reckoning(self, answer: A, mistake: str | None) -> Reckoning | None:
        """The sum behind a wrong answer, where there is one."""
        return None

    @abstractmethod
    def nudges(self) -> Sequence[Hint]:
        """Hints that stop short of the answer."""

    def hints(self) -> list[Hint]:
        """Hints in steps. The last is the worked answer."""
        return [*self.nudges(), self.worked(self.answer)]

    def check(self, answer: Any) -> Verdict:
        given = self.read(answer)
        if self.is_right(given):
            return right(self.own_chance().choice(self.praises(given)), self.worked(given))
        mistake = self.diagnose(given)
        return wrong(self.fault(given, mistake), mistake, self.worked(self.answer))

    def picture(self) -> Markup:
        """The position, as a still to put on `felt`."""
        rows = [card_row(row.label, row.cards) for row in self.rows()]
        return [caption(fact) for fact in self.facts()], rows, self.scene()

    def _repr_html_(self) -> str:
        return render(felt(caption(self.prompt()), self.picture()), course_languages())

    def to_data(self) -> dict[str, Any]:
        """The question as JSON values, which `question_from_data` reads."""
        return {"skill": self.skill} | {
            f.name: as_data(getattr(self, f.name))
            for f in fields(self)
            if f.compare and getattr(self, f.name) != f.default
        }

    def _tidy(self, **values: object) -> None:
        """Store arguments in their tidy form."""
        check_rules(self.rules)
        for name, value in values.items():
            object.__setattr__(self, name, value)


class Choice(Question[A]):
    """A question that is answered by choosing one of a few options."""

    @abstractmethod
    def options(self) -> Sequence[A]: ...

    def fixed_options(self) -> Sequence[A]:
        return self.options()

    def read(self, answer: Any) -> A:
        return one_of(answer, self.options())


class Number(Question[int]):
    """A question that is answered with a whole number, in any digits."""

    form = WriteNumber()

    def near_misses(self) -> Iterable[int]:
        return self.choices()[1:]

    def choices(self) -> list[int]:
        """A run of numbers that reaches a mistake's answer. The right one may have four places."""
        chance, right = self.own_chance(), self.answer
        near = [few[0] for few in self.mistaken_answers() if abs(few[0] - right) <= _REACH]
        low, high = sorted([right, chance.choice(near or [right])])
        start = max(1, low - chance.between(0, WRONG_OPTIONS))
        return [
            right,
            *(n for n in range(start, start + high - low + WRONG_OPTIONS + 1) if n != right),
        ]

    def read(self, answer: Any) -> int:
        return whole_number(answer)

    def describe(self, answer: int) -> Markup:
        return answer


def not_found() -> IllegalError:
    return IllegalError(msg("No such question was found. Try another level or other house rules."))


def for_each_side(given: Sized, sides: int) -> None:
    if len(given) != sides:
        raise UnreadableError(msg("Give an answer for each of the {n} sides.", n=sides))


def right(good: Message, worked: Hint) -> Verdict:
    sentences = [msg("Right!"), good, *worked.sentences]
    return Verdict(sentences, worked.highlights, correct=True, praise=good)


def wrong(fault: Hint, mistake: str | None, worked: Hint) -> Verdict:
    cause = [MISTAKES[mistake].advice] if mistake else []
    sentences = [msg("Not quite."), *fault.sentences, *cause, *worked.sentences]
    highlights = {**fault.highlights, **worked.highlights}
    return Verdict(sentences, highlights, correct=False, mistake=mistake, solution=worked.sentences)


def highlighted(
    some: Iterable[Card], tone: str | None, *, values: bool = False
) -> dict[Card, Highlight]:
    return {card: Highlight(tone, card.value if values else None) for card in some}


def one_of(given: object, options: Collection[A]) -> A:
    """The option that was given, or typed."""
    for option in options:
        if plain(str(given)) == str(option):
            return option
    known = ", ".join(map(str, options))
    raise UnreadableError(
        msg("“{text}” is not one of the options: {known}.", text=str(given)[:40], known=known)
    )


def among(chosen: Cards, offered: Iterable[Card]) -> Cards:
    """The chosen cards, sorted, if all of them were on offer."""
    for card in chosen:
        if card not in offered:
            raise UnreadableError(msg("The {card} is not among the cards to choose.", card=card))
    return Cards(sorted(chosen))


def as_data(value: object) -> Any:
    """A question's argument or an answer, as JSON values that read back the same."""
    match value:
        case Card() | Cards() | Move():
            return str(value)
        case Rules():
            return {k: v for k, v in vars(value).items() if v != getattr(STANDARD, k)}
        case tuple() if hasattr(value, "_asdict"):
            return {name: as_data(each) for name, each in value._asdict().items()}
        case tuple() | list():
            return [as_data(each) for each in value]
    return value
