"""A pupil's seat at a table of the room."""

from collections.abc import Callable, Sequence

from escoba.classroom.classes.roster import Roster
from escoba.drawing.markup import Markup, el
from escoba.engine.capturing import Move
from escoba.engine.match import Match
from escoba.progress.matches.bot_match import BotMatch
from escoba.progress.store import Progress
from escoba.room.state.live_class import LiveClass
from escoba.room.state.tables import RoomTable, Tables
from escoba.screens import controls
from escoba.screens.felt import narration
from escoba.screens.panel import Action, Panel
from escoba.screens.table.match_heading import match_heading
from escoba.screens.table.playing import Aids, Playing
from escoba.screens.table.round_end import Ending
from escoba.text import Message, msg
from escoba.text.names import YOU
from escoba.text.score_stories import by_side


def player_names(table: RoomTable, roster: Roster) -> list[Message]:
    return [
        msg("{name}", name=roster.by_uid[pupil].name) if pupil else msg("Bot {n}", n=player + 1)
        for player, pupil in enumerate(table.people)
    ]


class _RoundEnd(Ending):
    """It offers no record: the seed in it would give away other tables' cards."""

    may_review: Callable[[], bool]

    def review_button(self) -> Markup:
        later = msg("You can review your moves when every table has played this round.")
        return super().review_button() if self.may_review() else el("p", later, cls="es-small")

    def outcome(self) -> Markup:
        if not self.one_round:
            return super().outcome()
        scores = by_side(self.names, self.bot_match.match.scores)
        return controls.note(el("b", msg("The round: {counts}.", counts=scores)), tone="good")


class _SeatedPlay(Playing):
    """The table makes the bots' moves, and there are no hints."""

    def __init__(self, live: LiveClass, table: RoomTable, pupil: str) -> None:
        self.live, self.table, self.pupil = live, table, pupil
        self.player = table.people.index(pupil)
        super().__init__(table.played, Aids(), lambda: live.tell([*filter(None, table.people)]))

    def catch_up(self) -> None:
        """With the others' moves. The last of them stays on show for a moment."""
        self.bot_match, showing = self.table.played, self.table.showing
        names, positions = player_names(self.table, self.live.roster), self.bot_match.rounds[-1]
        names[self.player] = YOU
        self.chair = narration.Chair(self.player, names)
        showing = showing and len(positions) > 1 and positions[-2].turn != self.player
        self.coming = positions[-1].round.history[-1].move if showing else None
        self.picked = self.picked if self.own_turn else []

    @property
    def own_turn(self) -> bool:
        return self.bot_match.match.turn == self.player and not self.coming

    def side_names(self) -> Sequence[Message]:
        return self.chair.side_names(self.bot_match.setup.teams)

    def _shown(self) -> Match:
        return self.bot_match.rounds[-1][-2 if self.coming else -1]

    def _make(self, move: Move) -> None:
        self.table.play(self.pupil, move)
        self.changed()

    def _buttons(self) -> Markup:
        switch = Action("sums", setattr, self.aids, "sums", not self.aids.sums)
        sums = controls.toggle(msg("Add up for me"), switch, self.aids.sums)
        return self.own_turn and (self._play_button(), sums)

    def _said(self) -> Markup:
        people = zip(self.chair.names, self.table.people, strict=True)
        away = [name for name, uid in people if uid and not self.live.state(uid).is_online]
        said = away and msg("Away: {names}. A bot plays until they are back.", names=away)
        return controls.note(*narration.latest_stories(self.bot_match.match, self.chair), said)


class PupilTable(Panel):
    def __init__(
        self, live: LiveClass, tables: Tables, table: RoomTable, pupil: str, learner: Progress
    ) -> None:
        self.tables, self.table, self.pupil, self.learner = tables, table, pupil, learner
        self.playing = _SeatedPlay(live, table, pupil)
        self.ending: _RoundEnd | None = None

    def title(self) -> Message:
        return msg("Group {n}", n=self.tables.tables.index(self.table) + 1)

    def view(self) -> Markup:
        (playing := self.playing).catch_up()
        if playing.coming or not playing.bot_match.match.round.is_over:
            self.ending = None
        elif not self.ending or self.ending.bot_match is not playing.bot_match:
            self.ending = self._ending(playing.bot_match, playing.chair)
        seen = self.ending and (self.ending.scored or self.ending.attempt.verdict)
        if seen and self.table.has_tallied(self.pupil):
            playing.live.tell(())
        heading = match_heading(self.learner, playing, self.ending, one_round=self.table.one_round)
        return heading, self.ending.view(self._onward()) if self.ending else playing.view()

    def _ending(self, played: BotMatch, chair: narration.Chair) -> _RoundEnd:
        ending = _RoundEnd(self.learner, played, chair, one_round=self.table.one_round)
        ending.may_review = lambda: self.tables.may_see_hands(len(played.rounds))
        return ending

    def _onward(self) -> Markup:
        if self.table.is_over:
            return None
        if self.pupil in self.table.ready:
            return controls.chip(msg("Waiting for the others"))
        onward = Action("next", self.table.agree_to_go_on, self.pupil)
        return controls.button(msg("Next round"), onward, main=True)
