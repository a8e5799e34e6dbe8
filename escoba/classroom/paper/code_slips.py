"""Each pupil's own code, on slips to cut out."""

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import in_order
from escoba.classroom.paper.printing import page, table
from escoba.drawing.markup import el
from escoba.files.user_files import words
from escoba.text import Ltr, msg


def code_slips(home: ClassFolder, lang: str) -> bytes:
    now, title = home.read(), msg("Own codes: {name}", name=home.title)
    rows = [
        (el("bdi", pupil.name, " ", now.roster.tag(pupil)), el("b", Ltr(now.own_code(pupil.uid))))
        for pupil in in_order(now.roster.pupils)
    ]
    how = el("p", msg("Cut the rows apart, and give each pupil only their own."))
    parts = el("header", el("h1", title)), how, table((msg("Name"), msg("Own code")), rows)
    return page(words(title, lang), lang, parts)
