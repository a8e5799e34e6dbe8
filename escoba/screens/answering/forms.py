"""Forms collect an answer to a question. They show cards and pass clicks on, and mark nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from escoba.drawing.markup import Element, Markup, el
from escoba.drills.answer_forms import AnswerForm, WriteNumber
from escoba.drills.questions import Highlight, Highlights, Number, Question, Row
from escoba.drills.scoring.piles import by_suit
from escoba.engine.cards import Card
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.panel import Action
from escoba.text import Message, Sum, msg

Q = TypeVar("Q", bound=Question[Any])
Submit = Callable[[object], None]
CONTROLS: dict[type[AnswerForm], "type[Form[Any]]"] = {}


class Form(ABC, Generic[Q]):
    """`submit` receives the answer. Once `locked`, the form only shows what was chosen."""

    def __init_subclass__(cls, shows: type[AnswerForm] | None = None) -> None:
        super().__init_subclass__()
        CONTROLS.update({shows: cls} if shows else {})

    def __init__(self, question: Q, submit: Submit, *, badges: bool = False) -> None:
        self.question = question
        self.submit = submit
        self.badges = badges
        self.locked = False
        self.adds_up = False  # the running sum is help, so an answer that counts has none
        self.highlights: Highlights = {}
        self.picked: list[Card] = []

    def stage(self) -> Markup:
        """The position, on the felt."""
        scene = self.question.scene()
        diagram = self.question.diagram(solved=self.locked) if self.highlights else None
        return controls.on_felt(
            self.facts(),
            map(self.zone, self.question.rows()),
            scene and el("div", scene, cls="es-wide es-scene"),
            diagram and el("div", diagram, cls="es-wide"),
            self.below(),
        )

    @abstractmethod
    def controls(self, confirm: Message) -> Markup:
        """The buttons that give the answer. `confirm` labels the main one."""

    def confirm(self) -> None:
        """Give the answer as it stands, in a form that has a button for that."""
        return None

    def time_is_up(self) -> None:
        """Give whatever of an answer there is."""
        self.confirm()

    def below(self) -> Markup:
        return None

    def sum_of(self, chosen: Iterable[Card], idle: Message) -> Markup:
        return not self.locked and running_sum(chosen if self.adds_up else (), idle)

    def facts(self) -> Markup:
        facts = self.question.facts()
        return el("p", controls.joined(facts)) if facts else None

    def worked(self, sentences: Sequence[Markup]) -> Sequence[Markup]:
        """The right answer, as it is shown."""
        return sentences

    def is_begun(self) -> bool:
        return bool(self.picked)

    def whole_parts(self) -> object:
        """An answer made of the parts that are finished, in a form that has parts."""
        return None

    def restore(self, answer: Any) -> None:
        """Show an answer that was given before."""
        return None

    def skip(self) -> None:
        """Pass over whatever is shown before the question, for one who has seen it."""
        return None

    def pickable(self, row: Row) -> bool:
        return False

    def pick(self, card: Card) -> None:
        self.picked = controls.toggled(self.picked, card)

    def submit_nothing(self, answer: object) -> None:
        self.picked = []
        self.submit(answer)

    def ordered(self, row: Row) -> Iterable[Card]:
        return by_suit(row.cards) if row.name in controls.FANNED else row.cards

    def zone(self, row: Row, *more: Markup) -> Element:
        cards = self.cards(self.ordered(row), self.pickable(row))
        return controls.zone(row.label, cards, more, name=row.name)

    def cards(self, some: Iterable[Card], pickable: bool) -> list[Element]:
        shown = []
        for card in some:
            tone, tag = self.highlights.get(card, Highlight(None))
            shown.append(
                controls.card(
                    card,
                    self.action(f"card:{card}", self.pick, card) if pickable else None,
                    picked=card in self.picked,
                    tone=tone,
                    tag=tag,
                    badge=self.badges and card.is_picture,
                )
            )
        return shown

    def action(self, key: str, function: Callable[..., object], *args: object) -> Action | None:
        return None if self.locked else Action(key, function, *args)


def running_sum(chosen: Iterable[Card], idle: Message) -> Element:
    """The values of the chosen cards, added up as they are chosen."""
    cards = list(chosen)
    shown = el("bdi", Sum(cards), dir="ltr", data_sum=True) if cards else idle
    classes = "es-wide es-sum" if cards else "es-wide es-sum es-idle"
    return el("div", shown, cls=classes, aria_live="polite")


class ChoiceForm(Form[Question[Any]], shows=AnswerForm):
    def controls(self, confirm: Message) -> Markup:
        return [
            controls.button(
                self.question.describe(option), Action(f"option:{option}", self.submit, option)
            )
            for option in self.question.fixed_options()
        ]


class NumberForm(Form[Number], shows=WriteNumber):
    typed = ""

    def is_begun(self) -> bool:
        return bool(self.typed.strip())

    def controls(self, confirm: Message) -> Markup:
        typing = Action("number", setattr, self, "typed")
        box = controls.field(
            msg("Your answer"),
            typing,
            self.typed,
            inputmode="numeric",
            size=6,
            data_enter="confirm",
        )
        return box, controls.button(confirm, Action("confirm", self.confirm), main=True)

    def confirm(self) -> None:
        need(self.typed.strip(), msg("Type a number first."))
        self.submit(self.typed)
