"""Choose house rules by clicking."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from escoba.drawing.markup import Markup
from escoba.engine.rules import Rules
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg
from escoba.text.score_stories import HOUSE_RULES, PRIMERA_NAMES


class RuleChooser:
    def __init__(self, rules: Rules, changed: Callable[[Rules], None] | None = None) -> None:
        self.rules, self._changed = rules, changed

    def _set(self, name: str, value: Any) -> None:
        change: dict[str, Any] = {name: int(value) if name == "target" else value}
        self.rules = replace(self.rules, **change)
        if self._changed:
            self._changed(self.rules)

    def scoring(self) -> Markup:
        """The rules that change a tally."""
        methods = Action("primera", self._set, "primera")
        switches = [self._switch(name) for name in HOUSE_RULES if name != "opening_pairs"]
        return controls.menu(msg("Primera"), methods, PRIMERA_NAMES, self.rules.primera), switches

    def tallying(self) -> Markup:
        """Those, and the target."""
        targets = {str(n): n for n in sorted({11, 15, 21, 31, self.rules.target})}
        choose = Action("target", self._set, "target")
        target = controls.menu(msg("Play to"), choose, targets, str(self.rules.target))
        return target, self.scoring()

    def view(self) -> Markup:
        return self.tallying(), self._switch("opening_pairs")

    def _switch(self, name: str) -> Markup:
        on = getattr(self.rules, name)
        return controls.toggle(
            HOUSE_RULES[name], Action(f"rule:{name}", self._set, name, not on), on
        )
