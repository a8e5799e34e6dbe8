"""Set homework, give it to the pupils, take their files in, and see who has done it."""

import re
from datetime import date, timedelta
from urllib.parse import quote

from escoba.classroom.book.brought_work import (
    Intake,
    Waiting,
    read_heap,
    settle,
    waiting_files,
    what_was_done,
)
from escoba.classroom.book.standing import OWN_REPORT
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.classroom.classes.roster import in_order
from escoba.classroom.desk.corrections import set_homework
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import LEVELS, SKILLS
from escoba.engine.typed import plain
from escoba.progress import events
from escoba.progress.history import History
from escoba.progress.homework import LESSON, PUZZLES, Task, write_tasks
from escoba.progress.outline import MAIN_PATH
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.panel import Action, File
from escoba.screens.qr_code import qr_code
from escoba.screens.tutoring import lesson_title
from escoba.text import Message, languages, msg, msgn

DAYS = (1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 28)
COUNTS = (3, 5, 10, 20)  # of puzzles
_SITE = r"(https?://[^\s/?#]+(?:/[^\s?#]*?)??)(?:/(?:%s))?(?:/index\.html|/)?(?:[?#]\S*)?"


def _today() -> date:
    return events.now().astimezone().date()


class HomeworkPage:
    def __init__(self, home: ClassFolder, lang: str) -> None:
        self.home, self.lang = home, lang
        self.chosen = {"task": LESSON, "task-number": "1", "task-days": "7"}
        self.said: list[Message] = []
        self._progress: dict[str, PupilProgress] = {}  # by pupil. Each follows the ledger

    def _histories(self) -> dict[str, History]:
        """By the pupils' names."""
        roster, found = self.home.read().roster, {}
        for pupil in in_order(roster.pupils):
            if pupil.uid not in self._progress:
                self._progress[pupil.uid] = PupilProgress(self.home, pupil)
            found[roster.tagged_name(pupil)] = self._progress[pupil.uid].history
        return found

    def choose(self, what: str) -> None:
        self.chosen["task"] = what
        self.chosen["task-number"] = [*self._numbers()][1]

    def _numbers(self) -> dict[str, Markup]:
        if self.chosen["task"] == LESSON:
            return {str(n): lesson_title(n) for n in MAIN_PATH}
        if self.chosen["task"] == PUZZLES:
            return {str(n): n for n in COUNTS}
        return {str(n): msg("Level {n}", n=n) for n in LEVELS[1:]}

    def _task(self) -> Task:
        what, number, days = self.chosen.values()
        return Task(what, int(number), _today(), _today() + timedelta(int(days)))

    def _set(self) -> None:
        set_homework(self.home, self._task())

    def _remove(self, task: Task) -> None:
        set_homework(self.home, task, removed=True)

    def _set_site(self, typed: str) -> None:
        found = re.fullmatch(_SITE % "|".join(languages()), text := plain(typed))
        need(
            found or not text,
            msg("Copy the whole address from the browser, as in {code}.", code="https://…"),
        )
        self.home.set(site=found[1] if found else "")

    def _upload(self, files: list[File]) -> None:
        self.said = []
        for each in read_heap(files):
            if isinstance(each, Message):
                self.said.append(each)
            else:
                intake = Intake(self.home, each)
                self.said.append(intake.take(intake.owner))

    def _settle(self, waiting: Waiting, uid: str) -> None:
        if uid:
            settle(self.home, waiting, self.home.read().roster.by_uid.get(uid))
            self.said = []

    def view(self) -> Markup:
        settings = self.home.read()
        kinds = {LESSON: msg("A lesson"), PUZZLES: msg("Puzzles")}
        kinds |= {name: skill.title for name, skill in SKILLS.items()}
        days = {str(n): msgn("In {n} day", "In {n} days", n=n) for n in DAYS}
        number, when = (Action(key, self.chosen.__setitem__, key) for key in [*self.chosen][1:])
        what, amount, due = self.chosen.values()
        taking = Action("progress-files", self._upload)
        histories = self._histories() if settings.homework else {}
        return (
            controls.buttons(
                controls.menu(msg("Homework"), Action("task", self.choose), kinds, what),
                controls.menu(msg("Which, or how much"), number, self._numbers(), amount),
                controls.menu(controls.day(self._task().due), when, days, due),
                controls.button(msg("Set it"), Action("set-homework", self._set), main=True),
            ),
            bool(settings.homework)
            and el(
                "ul",
                [self._item(task, histories) for task in reversed(settings.homework)],
                cls="es-list",
            ),
            bool(settings.homework) and el("p", OWN_REPORT, cls="es-small"),
            controls.step(
                msg("Work done at home"),
                controls.buttons(
                    controls.upload(msg("Add progress files, or a zip"), taking, multiple=True)
                ),
                [*map(self._question, waiting_files(self.home))],
                controls.status(bool(self.said) and controls.note(*self.said)),
            ),
            self._link(settings.site, settings.current_homework(_today())),
        )

    def _item(self, task: Task, histories: dict[str, History]) -> Markup:
        finished, waiting = list[str](), list[str]()
        for name, past in histories.items():
            (finished if past.has_done(task) else waiting).append(name)
        done = msg("Done by {n} of {count}", n=len(finished), count=len(histories))
        row = el(
            "div",
            el("span", el("b", task.title), " ", controls.day(task.due)),
            controls.button(msg("Remove"), Action(f"unset:{task}", self._remove, task)),
            cls="es-chips",
        )
        names = (
            bool(finished) and el("p", "✓ ", msg("{name}", name=finished)),
            bool(waiting) and el("p", msg("Nothing yet from: {names}.", names=waiting)),
        )
        return el("li", row, controls.details(done, f"done-{task}", names), data_key=str(task))

    def _question(self, waiting: Waiting) -> Markup:
        roster = self.home.read().roster
        names: dict[str, Markup] = {"": "…", "nobody": msg("Nobody in this class")}
        names |= {each.uid: roster.label(each) for each in in_order(roster.pupils)}
        bears = msg("“{file}” bears no name.", file=waiting.file)
        if waiting.name:
            bears = msg("“{file}” bears the name {name}.", file=waiting.file, name=waiting.name)
        done = msg("Whoever made it {done}.", done=what_was_done(waiting.events))
        settling = Action(f"whose:{waiting.visit}", self._settle, waiting)
        return el(
            "div",
            controls.note((bears, " ", done), controls.day(date.fromisoformat(waiting.day))),
            controls.buttons(controls.menu(msg("Whose is this?"), settling, names, "")),
            cls="es-stack",
            data_key=settling.key,
        )

    def _link(self, site: str, tasks: list[Task]) -> Markup:
        link = f"{site}/{self.lang}/index.html?lesson=home&homework={quote(write_tasks(tasks))}"
        how = msg(
            "Pupils see their homework in the room. For the site, give them this link or code."
        )
        box = controls.field(
            msg("The site's address"), Action("site", self._set_site), site, dir="ltr"
        )
        shown = bool(site and tasks) and (
            el("img", src=qr_code(link), alt=msg("The link as a QR code"), width=260),
            el("pre", link, cls="es-printed", dir="ltr", tabindex=0),
        )
        return controls.details(
            msg("A link for pupils who learn on the site"),
            "link",
            el("p", how),
            controls.buttons(box),
            shown,
        )
