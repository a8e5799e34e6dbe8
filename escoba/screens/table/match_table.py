"""A match from its setup screen to its last round. It is saved at every move."""

from collections.abc import Callable
from dataclasses import asdict, replace

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import card_row
from escoba.engine.cards import cards
from escoba.engine.typed import whole_number
from escoba.progress.matches.bot_match import OWN, PERSON, BotMatch, Setup
from escoba.progress.matches.judging import Judge
from escoba.progress.matches.record import read_record
from escoba.progress.matches.saved_matches import MatchSummary, SavedMatch, resumable
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.felt import narration
from escoba.screens.panel import Action, File
from escoba.screens.table.match_heading import match_heading
from escoba.screens.table.measured_play import MeasuredPlay
from escoba.screens.table.playing import PACES, Aids, Playing
from escoba.screens.table.round_end import Ending, OwnEnding
from escoba.screens.table.rule_chooser import RuleChooser
from escoba.screens.table.saved_match_panel import SavedMatchPanel
from escoba.screens.table.shared_play import SharedEnding, SharedPlay
from escoba.screens.tutoring import chips
from escoba.text import Ltr, Message, msg
from escoba.text.score_stories import house_rules, scoreboard

SEATINGS = {
    "2": msg("Two"),
    "3": msg("Three"),
    "4": msg("Four, each alone"),
    "teams": msg("Four, in two teams"),
}
PEOPLE = {  # and the players that they are
    "1": (msg("Only me"), (0,)),
    "2": (msg("Two people"), (0, 1)),
    "partners": (msg("Two, as partners"), (0, 2)),
    "3": (msg("Three people"), (0, 1, 2)),
    "4": (msg("Four people"), (0, 1, 2, 3)),
}
PACE_NAMES = {"slow": msg("Slow"), "normal": msg("Normal"), "fast": msg("Fast")}
SWITCHES = {  # by their names in `Aids`
    "sums": msg("Add up for me"),
    "warnings": msg("Warn me before a costly move"),
    "tracker": msg("Show the cards seen"),
    "memory": msg("Test my memory now and then"),
}
NEWEST = 5  # saved matches that are looked at when the page opens
EMBLEM = (None, *cards("7o 5c 3e"), None)


def seating_named(key: str) -> tuple[int, bool]:
    """The number of players, and whether they are in teams."""
    return (4, True) if key == "teams" else (int(key), False)


class MatchTable(SavedMatchPanel):
    looked_at = NEWEST

    def __init__(self, learner: Progress, setup: Setup, coach: bool) -> None:
        super().__init__(learner)
        BotMatch(setup)  # refuses a bad setup now, and not at the first click
        self.setup, self.aids = setup, Aids(warnings=coach)
        self.opponent, self.own, self.people = setup.opponent, setup.own, "1"
        self.chooser = RuleChooser(setup.rules)
        self._leave()
        self.typed_seed = "" if setup.seed is None else str(setup.seed)

    def _leave(self) -> None:
        self.playing, self.warning = None, None
        self.ending: Ending | None = None
        self.typed_seed = ""

    def _playing(self, bot_match: BotMatch, changed: Callable[[], None]) -> Playing:
        if bot_match.setup.is_shared:
            return SharedPlay(bot_match, self.aids, changed)
        if not bot_match.setup.can_be_recorded:
            return Playing(bot_match, self.aids, changed)
        self.judge = Judge(self.learner, bot_match, self.file.path.stem)
        return MeasuredPlay(self.judge, self.aids, changed)

    def _look(self, bot_match: BotMatch) -> None:
        # The code decides the later decks, so it waits for the end unless the learner typed it.
        shows_code = bot_match.match.is_over or bool(self.typed_seed.strip())
        if not bot_match.match.round.is_over:
            self.ending = None
        elif bot_match.setup.is_shared:
            self.ending = SharedEnding(bot_match, shows_code)
        else:
            if bot_match.setup.can_be_recorded:
                self.judge.catch_up()
            self.ending = OwnEnding(self.learner, bot_match, shows_code)

    def _begin(self, bot_match: BotMatch) -> None:
        self._sit(bot_match, SavedMatch.new(self.learner.matches))
        self._changed(bot_match)
        self._save_aids()

    def _set_aid(self, name: str, value: object) -> None:
        setattr(self.aids, name, value)
        self._save_aids()

    def _save_aids(self) -> None:
        if self.playing and self.playing.bot_match.setup.can_be_recorded:
            self.learner.record("options", match=self.file.path.stem, aids=asdict(self.aids))

    def _recall_aids(self, file: SavedMatch) -> None:
        stored = self.learner.history.aids.get(file.path.stem, {})
        for name in SWITCHES.keys() & stored.keys():
            setattr(self.aids, name, bool(stored[name]))
        if str(stored.get("pace")) in PACES:
            self.aids.pace = stored["pace"]

    def _deal(self) -> None:
        seed = whole_number(self.typed_seed) if self.typed_seed.strip() else None
        self._begin(BotMatch(replace(self.setup, rules=self.chooser.rules, seed=seed)))

    def _resume(self, file: SavedMatch) -> None:
        bot_match, self.typed_seed = file.load(), ""
        self._recall_aids(file)
        self._sit(bot_match, file)
        self._offer_again(bot_match.setup)

    def _offer_again(self, setup: Setup) -> None:
        """The next match is set up as this one was."""
        self.setup, self.chooser = replace(setup, seed=None), RuleChooser(setup.rules)
        seats = tuple(setup.people)
        self.people = next((key for key, (_, its) in PEOPLE.items() if its == seats), "1")
        self.opponent = next((seat for seat in setup.seats if seat != PERSON), self.opponent)

    def _open(self, files: list[File]) -> None:
        bot_match, self.typed_seed = read_record(files[0].content), ""
        self._begin(bot_match)
        self._offer_again(bot_match.setup)

    def _arrange(self, players: int, teams: bool) -> None:
        people = [player for player in PEOPLE[self.people][1] if player < players]
        if self.people == "partners" and not teams:
            people = [0, 1]
        self.people = self.people if teams and self.people == "partners" else str(len(people))
        seats = (PERSON if player in people else self.opponent for player in range(players))
        self.setup = Setup(tuple(seats), teams, own=self.own)

    def _seat(self, key: str) -> None:
        self._arrange(*seating_named(key))

    def _oppose(self, name: str) -> None:
        self.opponent = name
        self._arrange(self.setup.players, self.setup.teams)

    def _gather(self, key: str) -> None:
        self.people, teams = key, self.setup.teams or key == "partners"
        self._arrange(4 if teams else max(self.setup.players, len(PEOPLE[key][1])), teams)

    def title(self) -> Message:
        return msg("Play a match")

    def picture(self) -> Markup:
        return card_row(None, EMBLEM)

    def view(self) -> Markup:
        if not self.playing:
            return self._lobby()
        playing, bot_match = self.playing, self.playing.bot_match
        match, setup = bot_match.match, bot_match.setup
        heading = match_heading(self.learner, playing, self.ending)
        leave = controls.button(msg("New match"), Action("leave", self._leave), main=match.is_over)
        warning = self._notice()
        if not self.ending:
            rules = [controls.chip(rule) for rule in house_rules(setup.rules)]
            options = controls.folded(msg("Options"), self._aids(), leave, rules)
            return heading, warning, playing.view(), options
        onward = controls.button(msg("Next round"), Action("next", self._next, playing), main=True)
        return heading, warning, self.ending.view(not match.is_over and onward, leave)

    def _next(self, playing: Playing) -> None:
        playing.bot_match.next_round()
        playing.changed()

    def _aids(self) -> Markup:
        def switch(name: str, label: Message) -> Markup:
            on = getattr(self.aids, name)
            return controls.toggle(label, Action(name, self._set_aid, name, not on), on)

        pace = Action("pace", self._set_aid, "pace")
        return (
            controls.menu(msg("Bots' speed"), pace, PACE_NAMES, self.aids.pace),
            [switch(*each) for each in SWITCHES.items()],
        )

    def _lobby(self) -> Markup:
        setup = self.setup
        seating = "teams" if setup.teams else str(setup.players)
        typing = Action("seed", setattr, self, "typed_seed")
        saved, has_older = resumable(self.learner.matches, self.looked_at)
        older = Action("older", setattr, self, "looked_at", self.looked_at + 10 * NEWEST)
        resumes = [
            controls.button(_label(file, summary), Action(f"resume:{place}", self._resume, file))
            for place, (file, summary) in enumerate(saved)
        ]
        return (
            chips(
                self.learner,
            ),
            el("div", resumes, cls="es-buttons es-resumes")
            if resumes
            else controls.on_felt(controls.zone(None, map(controls.card, EMBLEM))),
            controls.buttons(
                controls.menu(msg("Players"), Action("seating", self._seat), SEATINGS, seating),
                controls.menu(
                    msg("At this device"),
                    Action("people", self._gather),
                    {key: name for key, (name, _) in PEOPLE.items()},
                    self.people,
                ),
                len(setup.people) < setup.players
                and controls.menu(
                    msg("Opponent"),
                    Action("opponent", self._oppose),
                    {OWN: self.own.name, **narration.BOT_NAMES}
                    if self.own
                    else narration.BOT_NAMES,
                    self.opponent,
                ),
                controls.button(msg("Deal the cards"), Action("deal", self._deal), main=True),
            ),
            has_older
            and controls.buttons(controls.button(msg("Look for older unfinished matches"), older)),
            controls.folded(
                msg("House rules and other options"),
                self.chooser.view(),
                self._aids(),
                controls.field(msg("Match code (optional)"), typing, self.typed_seed, size=10),
                controls.upload(msg("Open a match record"), Action("open", self._open)),
            ),
        )


def _label(file: SavedMatch, summary: MatchSummary | None) -> Markup:
    begun = file.begun
    when = el("time", Ltr(f"{begun:%Y-%m-%d}"), datetime=begun.isoformat()) if begun else None
    if summary is None:
        return msg("A saved match that cannot be opened: see why"), el("small", when)
    setup = summary.setup
    scores = scoreboard(narration.side_names(setup), summary.scores)
    resume = msg("Resume round {n}: {counts}", n=summary.round, counts=scores)
    if summary.is_over:
        resume = msg("See how your last match ended: {counts}", counts=scores)
    shared = msg("People at this device: {n}", n=len(setup.people))
    who = shared if setup.is_shared else narration.BOT_NAMES[setup.opponent]
    return resume, el("small", who), el("small", when)
