"""The files of `escoba print` that a table of players needs."""

from escoba.classroom.paper.deck_sheets import deck_pages
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.table_sheets import rules_sheet, score_sheet
from escoba.drawing.art.faces import Faces
from escoba.drawing.markup import Markup
from escoba.files.user_files import words
from escoba.text import msg

KIT = {
    "deck": msg("A deck to cut out"),
    "rules": msg("Rule card"),
    "rules-spanish": msg("Rule card, with Spanish beside it"),
    "scores": msg("Score sheet"),
}


def kit_pages(
    name: str, look: Look, decks: int = 1, backs: bool = False, badges: bool = False
) -> list[Markup]:
    if name == "deck":
        return [*map(look.worded, deck_pages(decks, backs=backs, badges=badges))]
    if name == "scores":
        return [look.worded(score_sheet(look.faces))]
    return [look.worded(rules_sheet(spanish=name == "rules-spanish"))]


def table_print(
    name: str, lang: str, faces: Faces, decks: int = 1, backs: bool = False, badges: bool = False
) -> bytes:
    pages = kit_pages(name, Look(lang, faces), decks, backs, badges)
    return page(words(KIT[name], lang), lang, pages, faces)
