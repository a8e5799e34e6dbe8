"""Score a game that is played with real cards. The match is saved at every press."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from zlib import crc32

from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import LINES, card_row, tally_rows
from escoba.drills.questions import Highlight
from escoba.engine.cards import Card, cards
from escoba.engine.errors import EscobaError, IllegalError
from escoba.engine.rules import Rules
from escoba.engine.scoring import Tallies
from escoba.engine.typed import whole_number
from escoba.files.disk import write_atomically
from escoba.files.versions import NewerError
from escoba.progress.matches.real_match import RealMatch
from escoba.progress.matches.saved_matches import swap_in
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.analysis.editor import whole_deck
from escoba.screens.panel import Action, PersonalPanel
from escoba.screens.table.rule_chooser import RuleChooser
from escoba.screens.tutoring import chips
from escoba.text import Message, msg, msgn, side_name
from escoba.text.score_stories import by_side, house_rules, line_story, match_story

SIDES = {"2": msg("Two, or two teams"), "3": msg("Three"), "4": msg("Four, each alone")}


class Scorer(PersonalPanel):
    def __init__(self, learner: Progress, sides: int, rules: Rules) -> None:
        super().__init__(learner)
        self.match = RealMatch(sides, rules)
        # A scorer with other arguments keeps a match of its own.
        self.path = learner.matches / f"scorer-{crc32(self.match.to_bytes()):08x}.json"
        self._known: bytes | None = None
        self.trouble: Message | None = None
        self.is_newer = self.asking = False
        self.rescoring: Rules | None = None
        self.side = 0

    @property
    def names(self) -> list[Message]:
        return [*map(side_name, range(self.match.sides))]

    def _refresh(self) -> bool:
        """Take in what another tab has saved. Whether there was any."""
        with suppress(OSError):
            if (data := self.path.read_bytes()) != self._known:
                self._known = data
                try:
                    self.match = RealMatch.from_bytes(data)
                except EscobaError as error:
                    self.trouble = msg("The saved score cannot be opened. {why}", why=error.message)
                    self.is_newer = isinstance(error, NewerError)
                self.side = min(self.side, self.match.sides - 2)
                return True
        return False

    def _change(self, change: Callable[..., object], *arguments: object) -> None:
        moved_on = msg("This match went on in another tab. Here is where it stands now.")
        controls.need(not self._refresh(), moved_on)
        self.asking, self.rescoring = False, None
        change(*arguments)
        if self.is_newer:
            return
        try:
            write_atomically(self.path, data := self.match.to_bytes())
            self._known, self.trouble = data, None
        except OSError:
            self.trouble = msg("The score cannot be saved here. Keep this page open.")

    def _action(self, key: str, change: Callable[..., object], *arguments: object) -> Action:
        return Action(key, self._change, change, *arguments)

    def _place(self, card: Card) -> None:
        owners = self.match.open.owners
        if owners.pop(card, None) != self.side:
            owners[card] = self.side

    def _sweep(self, side: int, step: int) -> None:
        escobas = self.match.open.escobas
        if step > 0 and (fault := self._too_many(side, escobas[side] + step)):
            raise IllegalError(fault)
        escobas[side] = max(0, escobas[side] + step)

    def _too_many(self, side: int, escobas: int) -> Message | None:
        if self.match.open.holds(side, escobas, self.match.rules):
            return None
        return msgn(
            "The cards of {side} cannot make {n} escoba: it takes cards that add up to 15. "
            "Check the cards and the escobas.",
            "The cards of {side} cannot make {n} escobas: each takes cards that add up to 15. "
            "Check the cards and the escobas.",
            n=escobas,
            side=self.names[side],
        )

    def _fault(self) -> Message | None:
        """Cards may have changed sides since the escobas were counted."""
        faults = (self._too_many(*each) for each in enumerate(self.match.open.escobas))
        return next(filter(None, faults), None)

    def _add(self) -> None:
        controls.need(self.match.open.owners, msg("Choose some cards first."))
        if fault := self._fault():
            raise IllegalError(fault)
        self.match.close_round()
        self.side = 0

    def _new(self, sides: int) -> None:
        self.match, self.side = RealMatch(sides, self.match.rules), 0

    def _seat(self, sides: str) -> None:
        controls.need(not self.match.rounds, msg("To change the players, start a new match first."))
        self._new(whole_number(sides))

    def _set_rules(self, rules: Rules) -> None:
        """Finished rounds are scored again only on the learner's word."""
        self.rescoring = rules
        if self.match.totals_under(rules) == self.match.totals:
            self._change(setattr, self.match, "rules", rules)

    def _rescoring(self, rules: Rules) -> Markup:
        scores = [*map(sum, zip(*self.match.totals_under(rules), strict=True))]
        said = msg(
            "These rules change the finished rounds. The match would stand at {counts}.",
            counts=by_side(self.names, scores),
        )
        go_on = self._action("rescore", setattr, self.match, "rules", rules)
        return controls.note(said, tone="bad"), controls.buttons(
            controls.button(msg("Cancel"), Action("keep", setattr, self, "rescoring", None)),
            controls.button(msg("Yes, go on"), go_on),
        )

    def _copies(self) -> Iterator[Markup]:
        """Every other score that this learner has, such as one from another device."""
        for path in sorted({*self.learner.matches.glob("scorer-*.json")} - {self.path}):
            with suppress(OSError, EscobaError):
                if (other := RealMatch.from_bytes(path.read_bytes())).rounds or other.open.owners:
                    counts = by_side([*map(side_name, range(other.sides))], other.scores)
                    label = msg("Change to another saved score: {counts}", counts=counts)
                    yield controls.button(
                        label, Action(f"copy:{path.stem}", swap_in, self.path, path)
                    )

    def value(self) -> tuple[Tallies, ...]:
        return tuple(each.tally(self.match.rules) for each in self.match.rounds)

    def title(self) -> Message:
        return msg("Score a real game")

    def picture(self) -> Markup:
        return card_row(side_name(0), cards("7o 1o 6c 12e 5b"))

    def view(self) -> Markup:
        self._refresh()
        match = self.match
        seating = controls.menu(
            msg("Players"), self._action("sides", self._seat), SIDES, str(match.sides)
        )
        copies = [*self._copies()]
        return (
            chips(self.learner, map(controls.chip, house_rules(match.rules))),
            self.trouble and controls.note(self.trouble, tone="bad"),
            not match.is_over and self._entry(),
            self._match(),
            controls.folded(
                msg("Players and house rules"),
                seating,
                RuleChooser(match.rules, self._set_rules).tallying(),
            ),
            self._rescoring(self.rescoring) if self.rescoring else None,
            controls.buttons(copies) if copies else None,
        )

    def _entry(self) -> Markup:
        names, owners = self.names, self.match.open.owners
        how = msg(
            "Click the cards that {side} took. Unclicked cards go to {last}.",
            side=names[self.side],
            last=names[-1],
        )
        sides = [
            controls.toggle(name, Action(f"side:{s}", setattr, self, "side", s), s == self.side)
            for s, name in enumerate(names[:-1])
        ]
        placed = {c: Highlight(None if s == self.side else "dim") for c, s in owners.items()}
        return (
            len(sides) > 1 and controls.buttons(sides),
            el("p", how, cls="es-small"),
            controls.on_felt(whole_deck(partial(self._change, self._place), placed)),
            self._round() if owners else None,
        )

    def _stepper(self, side: int) -> Markup:
        def step(sign: str, by: int, label: Message) -> Element:
            action = Action(f"escoba:{side}:{by}", self._change, self._sweep, side, by)
            return controls.button(sign, action, aria_label=label)

        name = self.names[side]
        fewer = msg("One escoba fewer: {side}", side=name)
        more = msg("One more escoba: {side}", side=name)
        return el(
            "span",
            step("−", -1, fewer),
            self.match.open.escobas[side],
            step("+", 1, more),
            cls="es-stepper",
        )

    def _round(self) -> Markup:
        entered, rules = self.match.open, self.match.rules
        rows = tally_rows(entered.tally(rules))
        rows[-2] = (LINES["escobas"], *map(self._stepper, range(self.match.sides)))
        story = [
            controls.joined(line_story(line, entered.piles, entered.escobas, rules, self.names))
            for line in LINES
        ]
        add = controls.button(
            msg("Add this round to the match"), self._action("add", self._add), main=True
        )
        sheet = el("div", controls.sheet(("", *self.names), rows), cls="es-tight")
        return sheet, controls.status(controls.note(*story)), controls.buttons(add)

    def _match(self) -> Markup:
        match = self.match
        if not match.rounds:
            return None
        if match.open.owners and not self.asking:  # the round's own sheet has the room
            counts = by_side(self.names, match.scores)
            return el(
                "div",
                controls.chip(msg("The match: {counts}.", counts=counts), "good"),
                cls="es-chips",
            )
        lines: list[list[Markup]] = [
            [msg("Round {n}", n=n), *row] for n, row in enumerate(match.totals, 1)
        ]
        scores: list[Markup] = [msg("Match score"), *(el("b", points) for points in match.scores)]
        story = match_story(match.scores, match.rules, self.names)
        said = controls.note(story, tone="good" if match.is_over else "info")
        new = self._action("new", self._new, match.sides)
        undo = self._action("undo", match.reopen_round)
        buttons: Markup = (
            not match.open.owners and controls.button(msg("Correct the last round"), undo),
            controls.button(
                msg("New match"),
                new if match.is_over else Action("leave", setattr, self, "asking", True),
            ),
        )
        if self.asking:
            said = controls.note(
                msg("This match is not over. A new one erases its score."), tone="bad"
            )
            cancel = controls.button(
                msg("Cancel"), Action("cancel", setattr, self, "asking", False)
            )
            buttons = cancel, controls.button(msg("New match"), new)
        return (
            el("div", controls.sheet(("", *self.names), [*lines, scores]), cls="es-tight"),
            controls.status(said),
            controls.buttons(buttons),
        )
