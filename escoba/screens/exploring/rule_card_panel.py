"""The rule card, with a copy to print in each language."""

from collections.abc import Callable

from escoba.drawing.markup import Markup
from escoba.drawing.rule_card import rule_card
from escoba.screens import controls
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, language, languages, msg


class RuleCard(Panel):
    """`to_print` makes the file of a sheet, from its name and a language."""

    def __init__(self, to_print: Callable[[str, str], bytes]) -> None:
        self.to_print = to_print

    def _file(self, name: str, lang: str) -> File:
        return File(f"escoba-{name}-{lang}.html", self.to_print(name, lang))

    def title(self) -> Message:
        return msg("Rule card")

    def picture(self) -> Markup:
        return rule_card()

    def view(self) -> Markup:
        copies = [
            controls.button(
                msg("Download to print: {name}", name=language(lang).name),
                Action(f"print:{lang}", self._file, "rules", lang),
            )
            for lang in languages()
        ]
        for_hosts = [
            controls.button(
                msg("For your hosts: {name} beside Spanish", name=language(lang).name),
                Action(f"spanish:{lang}", self._file, "rules-spanish", lang),
            )
            for lang in languages()
        ]
        return controls.buttons(copies), rule_card(), controls.buttons(for_hosts)
