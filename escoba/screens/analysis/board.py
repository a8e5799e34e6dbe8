"""The analysis board: lay out a position, see every move judged, try one, and play on."""

from dataclasses import replace
from urllib.parse import quote

from escoba.bots import bot
from escoba.bots.players import check_to_move
from escoba.coach import Advice, advise
from escoba.coach.verdicts import assumption
from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import card_row
from escoba.drills.own_positions import LaidOut
from escoba.engine.capturing import Move, check
from escoba.engine.cards import Card
from escoba.engine.chance import Chance
from escoba.engine.errors import EscobaError
from escoba.engine.positions.laying_out import untaken_fifteen
from escoba.engine.positions.notation import LONGEST, hand_last, read_layout, write_layout
from escoba.engine.positions.rebuilding import rebuilt
from escoba.engine.round import View
from escoba.screens import controls
from escoba.screens.analysis.editor import Editor
from escoba.screens.analysis.ranking import ranking
from escoba.screens.felt import narration
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg
from escoba.text.score_stories import ROUND_RULES, house_rules

PAGE = "analysis"  # the notebook that a link opens
EXAMPLE = "hand 7o 2c 12e; opening 5b 3c 11e 1b"
SHOWN = 8  # moves, until more are asked for


class Analysis(Panel):
    def __init__(self, view: View | str | None) -> None:
        self.opponent, self.judged = "expert", True
        self.set_value(EXAMPLE if view is None else view)

    def value(self) -> View:
        """The position on show, or while editing, the last that was."""
        seen = self.line[-1].view(self.first.seat)
        return replace(seen, assumed=self.first.assumed) if self.line[1:] else self.first

    def set_value(self, value: object) -> None:
        view = value if isinstance(value, View) else View.parse(str(value))
        check_to_move(view)
        # The hidden cards are dealt by chance, and alike whenever this position is opened.
        self.line = [rebuilt(view, Chance("analysis", view.notation()))]  # at the own turns
        self.first = view
        self.editor: Editor | None = None
        self.unread: tuple[str, Message] | None = None  # a text that is no position, and why
        self._settle()

    def _settle(self) -> None:
        self.picked: list[Card] = []
        self.opened: Move | None = None
        self.shown = SHOWN
        self._ranked: list[Advice] = []

    def _edit(self) -> None:
        self.editor, self.unread = Editor(LaidOut.of(self.value()), piles=True), None

    def _text(self) -> str:
        """Of what is on show, be it only half laid out."""
        view = self.value()
        if self.unread:
            return self.unread[0]
        if self.editor and self.editor.layout != LaidOut.of(view):
            return hand_last(write_layout(self.editor.layout))
        return hand_last((self.first if view.is_over else view).notation())

    def _type(self, text: str) -> None:
        """Cards that make no position yet go to the editor."""
        if text == self._text():  # as after a reload
            return
        try:
            laid = read_layout(text)
            if not laid:
                return self.set_value(text)
            editor = Editor(LaidOut(*laid), piles=True)
        except EscobaError as error:
            self.unread = text[:LONGEST], error.message
            return
        self.editor, self.unread = editor, None
        # A hand alone is likelier to be the start of a line than a position.
        if editor.layout.hand and (editor.layout.table or editor.layout.theirs):
            self.set_value(text)

    def _open_text(self) -> None:
        if self.editor and not self.unread:
            self._analyse(self.editor)

    def _analyse(self, editor: Editor) -> None:
        if editor.layout == LaidOut.of(self.value()):  # which keeps its history, and its players
            self.editor = None
        else:
            self.set_value(View.of(*editor.layout))

    def _pick(self, card: Card) -> None:
        self.picked = controls.toggled(self.picked, card, self.value().hand)

    def _open(self, move: Move) -> None:
        self.opened, self.picked = move, [move.card, *move.taken]

    def _play(self, move: Move | None = None) -> None:
        view = self.value()
        check(move := move or controls.picked_move(self.picked, view.hand), view.hand, view.table)
        game = self.line[-1].play(move)
        while not game.is_over and game.turn != view.seat:
            game = game.play(bot(self.opponent).choose(game.view()))
        self.line.append(game)
        self._settle()

    def _back(self) -> None:
        self.line.pop()
        self._settle()

    def title(self) -> Message:
        return msg("Analysis board")

    def picture(self) -> Markup:
        return card_row(msg("Table"), self.first.table), card_row(msg("Your hand"), self.first.hand)

    def view(self) -> Markup:
        view = self.value()
        if self.unread:
            return self._refusal(self.unread[1])
        if editor := self.editor:
            done = Action("analyse", self._analyse, editor)
            cancel = controls.button(msg("Cancel"), Action("cancel", setattr, self, "editor", None))
            analyse = controls.button(msg("Analyse"), done, main=True)
            return editor.view(analyse, cancel), self._as_text()
        back = len(self.line) > 1 and controls.button(msg("Step back"), Action("back", self._back))
        if view.is_over:
            return self._ending(view), controls.buttons(back), self._as_text()
        switch = Action("judged", setattr, self, "judged", not self.judged)
        opponent = Action("opponent", setattr, self, "opponent")
        return (
            self._position(view),
            controls.buttons(
                controls.button(msg("Play"), Action("confirm", self._play), main=True),
                back,
                controls.button(msg("Edit"), Action("edit", self._edit)),
                controls.toggle(msg("Coach"), switch, self.judged),
            ),
            controls.status(self._story(view)),
            self.judged and self._ranking(view),
            el(
                "div",
                controls.menu(msg("Opponent"), opponent, narration.BOT_NAMES, self.opponent),
                self._as_text(),
                cls="es-stack es-apart",
            ),
        )

    def _refusal(self, why: Message) -> Markup:
        said = msg("This cannot be opened. If it came in a link, the link may be cut short.")
        back = Action("cancel", setattr, self, "unread", None)
        return (
            controls.alert(controls.joined([said, why])),
            self._as_text(),
            controls.buttons(controls.button(msg("Cancel"), back)),
        )

    def _names(self, view: View) -> list[Message]:
        """By seat."""
        names = narration.player_names(view.players, view.teams)
        return [names[(seat - view.seat) % view.players] for seat in range(view.players)]

    def _side_names(self, view: View) -> list[Message]:
        return narration.Chair(view.seat, self._names(view)).side_names(view.teams)

    def _position(self, view: View) -> Markup:
        def live(card: Card) -> Element:
            action = Action(f"card:{card}", self._pick, card)
            return controls.card(card, action, picked=card in self.picked)

        deal = msg("Deal {deal} of {deals}", deal=view.deal, deals=view.deals)
        piles = [
            controls.pile(msg("{side}: pile (escobas: {n})", side=name, n=made), pile)
            for name, pile, made in zip(
                self._side_names(view), view.piles, view.escobas, strict=True
            )
            if pile
        ]
        return (
            el(
                "div",
                map(controls.chip, [deal, *house_rules(view.rules, *ROUND_RULES)]),
                cls="es-chips",
            ),
            controls.on_felt(
                piles,
                controls.zone(msg("Table"), map(live, view.table), name="table"),
                controls.zone(msg("Your hand"), map(live, view.hand), name="hand"),
                cls="es-felt es-analysed",
                data_task=len(self.line),
            ),
        )

    def _story(self, view: View) -> Markup:
        if len(self.line) == 1:
            said = assumption(view)
            if fifteen := untaken_fifteen(view.table, view.rules):
                unreal = msg(
                    "This table is only for practice: in a real round {cards} would have been "
                    "captured already.",
                    cards=fifteen,
                )
                said = [unreal, *said]
            return said and controls.note(controls.joined(said))
        names, since = self._names(view), view.history[len(self.line[-2].history) :]
        told = [narration.move_story(names[turn.seat], turn.move, turn.table) for turn in since]
        if self.line[0].stock or view.players > 2:
            told += [msg("The hidden cards were dealt by chance.")] * (len(self.line) == 2)
        return controls.note(controls.joined(told))

    def _ranking(self, view: View) -> Markup:
        self._ranked = self._ranked or advise(view)
        opened = self.opened or self._ranked[0].move
        play = controls.button(msg("Try this move"), Action(f"try:{opened}", self._play, opened))
        more = Action("more", setattr, self, "shown", self.shown + 4 * SHOWN)
        return (
            ranking(self._ranked[: self.shown], opened, self._open, play),
            len(self._ranked) > self.shown
            and controls.buttons(controls.button(msg("Show more"), more)),
        )

    def _ending(self, view: View) -> Markup:
        names = self._side_names(view)
        return (
            controls.on_felt(map(controls.pile, names, view.piles)),
            controls.status(self._story(view)),
            controls.tally_sheet(view.tally(), names),
        )

    def _as_text(self) -> Markup:
        line, typing = self._text(), Action("position", self._type)
        label = msg("This position as text")
        box = controls.field(label, typing, line, dir="ltr", maxlength=LONGEST, data_enter="open")
        opening = controls.button(msg("Open"), Action("open", self._open_text), data_to_top=True)
        address = f"?lesson={PAGE}&position={quote(line, safe='')}"
        link = el("a", msg("A link to this position"), href=address, target="_blank")
        linked = not self.unread and el("p", link, cls="es-link")
        row = controls.buttons(box, opening)
        return el("div", row, linked, cls="es-stack es-notation", data_key="notation")
