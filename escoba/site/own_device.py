"""The course in a learner's own browser. Its pages were made when the site was built."""

import json
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

from escoba.drawing.stills import DRAWN
from escoba.pages.cell_runs import lesson_names, run_cell
from escoba.pages.open_boards import Json, OpenBoards, Tab
from escoba.pages.page import Page, Recipe, slot
from escoba.progress.learners import course_learners
from escoba.screens.learning.learner_menu import export_file, needs_a_name
from escoba.screens.panel import Panel
from escoba.screens.screen import Visit
from escoba.text import Message, msg

QUIZ, CONTENTS = "quiz", "contents"  # pages that are no notebook


def stored(page: Page, title: str) -> Json:
    return {"edition": page.edition, "title": title, "html": page.html, "code": page.code}


def quiz_page(earlier: str = "") -> Page:
    def admission(visit: Visit) -> Panel:
        from escoba.classroom.screens.in_class.quiz_opener import QuizOpener

        return QuizOpener(visit.folder, earlier.encode(errors="replace"))

    return Page(QUIZ, "", msg("Quiz"), slot(0), [Recipe(admission)])


class Device:
    """`earlier` is the notebook file that this browser last opened, if any."""

    def __init__(self, pages: str, lang: str, earlier: str) -> None:
        self._stored: dict[str, Json] = json.loads(Path(pages).read_bytes())
        DRAWN.update(json.loads(Path(pages).with_name("art.json").read_bytes()))
        self._pages = {QUIZ: quiz_page(earlier)}
        learners = course_learners()
        own = {name: page["own"] for name, page in self._stored.items() if "own" in page}
        visit = Visit(learners.present(), (lang,), Path.cwd(), learners, own_lessons=own.copy)
        self.open_boards = OpenBoards(visit)
        self.tab, self.wanted = Tab(lang), CONTENTS

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            data, names = self._stored[name], lesson_names()
            page = Page(
                name,
                data["edition"],
                Message(data["title"].replace("{", "{{").replace("}", "}}")),
                data["html"],
            )
            values = [run_cell(source, names, wanted=gives) for source, gives in data["code"]]
            self._pages[name] = replace(page, recipes=[v for v in values if isinstance(v, Recipe)])
        return self._pages[name]

    def serve(self, text: str) -> str:
        """JSON as a Tab takes and gives it. `{"open": name}` turns the page."""
        message = json.loads(text)
        if "open" in message:
            name = message["open"]
            self.wanted = name if name in (QUIZ, *self._stored) else CONTENTS
        pressing = message if "board" in message else None
        out = self.tab.show(self.open_boards, self._page(self.wanted), pressing)
        learner = self.open_boards.visit.learner
        if "export" in message and needs_a_name(learner):
            out["unnamed"] = True  # the home page's own button asks for it
        elif "export" in message:
            file = export_file(learner)
            out["save"] = {"name": file.name, "content": b64encode(file.content).decode()}
        return json.dumps(out | {"done": message.get("board"), "worked": learner.path.exists()})
