"""The rule card, with a copy to print in each language."""

from escoba.drawing.markup import Markup
from escoba.drawing.rule_card import rule_card
from escoba.screens import controls
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, language, languages, msg


def _file(name: str, lang: str) -> File:
    from escoba.classroom.paper.kit import table_print  # a lesson starts without the classroom

    return File(f"escoba-{name}-{lang}.html", table_print(name, lang, "colour"))


class RuleCard(Panel):
    def title(self) -> Message:
        return msg("Rule card")

    def picture(self) -> Markup:
        return rule_card()

    def view(self) -> Markup:
        copies = [
            controls.button(
                msg("Download to print: {name}", name=language(lang).name),
                Action(f"print:{lang}", _file, "rules", lang),
            )
            for lang in languages()
        ]
        for_hosts = [
            controls.button(
                msg("For your hosts: {name} beside Spanish", name=language(lang).name),
                Action(f"spanish:{lang}", _file, "rules-spanish", lang),
            )
            for lang in languages()
        ]
        return controls.buttons(copies), rule_card(), controls.buttons(for_hosts)
