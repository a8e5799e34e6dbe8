"""A panel that holds a match, and saves it at every move."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from escoba.drawing.markup import Markup, el
from escoba.engine.match import Match
from escoba.progress.matches.bot_match import BotMatch
from escoba.progress.matches.saved_matches import SavedMatch
from escoba.screens import controls
from escoba.screens.panel import PersonalPanel
from escoba.screens.table.playing import Playing
from escoba.text import Message, msg


class SavedMatchPanel(PersonalPanel):
    playing: Playing | None = None
    warning: Message | None = None

    @abstractmethod
    def _playing(self, bot_match: BotMatch, changed: Callable[[], None]) -> Playing: ...

    @abstractmethod
    def _look(self, bot_match: BotMatch) -> None:
        """See whether the round is over."""

    def _sit(self, bot_match: BotMatch, file: SavedMatch) -> None:
        self.file, self.warning = file, None
        self.playing = self._playing(bot_match, partial(self._changed, bot_match))
        self._look(bot_match)

    def _changed(self, bot_match: BotMatch) -> None:
        if self.file.has_moved_on():
            self._sit(self.file.load(), self.file)
            self.warning = msg("This match went on in another tab. Here is where it stands now.")
            return
        self._save(bot_match)
        self._look(bot_match)

    def _save(self, bot_match: BotMatch) -> None:
        if not bot_match.setup.can_be_recorded:
            return
        unsaved = msg("This match cannot be saved here. Download its record after each round.")
        self.warning = None if self.file.save(bot_match) else unsaved

    def value(self) -> Match | None:
        return self.playing.bot_match.match if self.playing else None

    def _notice(self) -> Markup:
        said = self.warning
        return said and el("div", controls.note(said), cls="es-notice", data_key="warning")
