"""Set homework, give it to the pupils, take their files in, and see who has done it."""

import re
from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import quote

from escoba.classroom.book.brought_work import Brought, Intake, read_heap
from escoba.classroom.book.standing import OWN_REPORT
from escoba.classroom.classes.book_settings import change_settings, read_settings
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.classes.school_class import Correction
from escoba.classroom.desk import corrections
from escoba.classroom.stored import code_of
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
        self.unclear: list[Brought] = []
        self.said: list[Message] = []
        self.histories: dict[Pupil, History] = {}
        self._assigned: tuple[Brought, Correction] | None = None

    def read(self) -> None:
        pupils = in_order(self.home.read().roster.pupils)
        wanted = pupils if read_settings(self.home).homework else ()
        self.histories = {pupil: self.home.progress(pupil).history for pupil in wanted}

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
        task = self._task()
        change_settings(
            self.home, lambda now: replace(now, homework=(*dict.fromkeys((*now.homework, task)),))
        )
        self.read()

    def _remove(self, task: Task) -> None:
        change_settings(
            self.home, lambda now: replace(now, homework=(*(t for t in now.homework if t != task),))
        )

    def _set_site(self, typed: str) -> None:
        found = re.fullmatch(_SITE % "|".join(languages()), text := plain(typed))
        need(
            found or not text,
            msg("Copy the whole address from the browser, as in {code}.", code="https://…"),
        )
        change_settings(self.home, lambda now: replace(now, site=found[1] if found else ""))

    def _take(self, intake: Intake, brought: Brought, pupil: Pupil) -> None:
        with self.home.at_work(pupil.key):
            added = brought.receipt(intake.take(brought, pupil))
        self.said.append(msg("{place}: {why}", place=pupil.name, why=added))

    def _upload(self, files: list[File]) -> None:
        intake, self.said, self._assigned = Intake(self.home), [], None
        for each in read_heap(files):
            if isinstance(each, Message):
                self.said.append(each)
            elif pupil := intake.owner(each):
                self._take(intake, each, pupil)
            elif each.export not in (waiting.export for waiting in self.unclear):
                self.unclear.append(each)
        self.read()

    def _settle(self, brought: Brought, key: str) -> None:
        if pupil := self.home.read().roster.by_key.get(key):
            self._assigned = brought, (intake := Intake(self.home)).assign(brought, pupil)
            self._take(intake, brought, pupil)
        self.unclear.remove(brought)
        self.read()

    def _undo(self, brought: Brought, move: Correction) -> None:
        corrections.undo(self.home, move)
        self.unclear.append(brought)
        self.said, self._assigned = [], None
        self.read()

    def view(self) -> Markup:
        settings = read_settings(self.home)
        kinds = {LESSON: msg("A lesson"), PUZZLES: msg("Puzzles")}
        kinds |= {name: skill.title for name, skill in SKILLS.items()}
        days = {str(n): msgn("In {n} day", "In {n} days", n=n) for n in DAYS}
        number, when = (Action(key, self.chosen.__setitem__, key) for key in [*self.chosen][1:])
        what, amount, due = self.chosen.values()
        taking = Action("progress-files", self._upload)
        undo = Action("undo-whose", self._undo, *self._assigned) if self._assigned else None
        return (
            controls.buttons(
                controls.menu(msg("Homework"), Action("task", self.choose), kinds, what),
                controls.menu(msg("Which, or how much"), number, self._numbers(), amount),
                controls.menu(controls.day(self._task().due), when, days, due),
                controls.button(msg("Set it"), Action("set-homework", self._set), main=True),
            ),
            bool(settings.homework)
            and el("ul", map(self._item, reversed(settings.homework)), cls="es-list"),
            bool(settings.homework) and el("p", OWN_REPORT, cls="es-small"),
            controls.step(
                msg("Work done at home"),
                controls.buttons(
                    controls.upload(msg("Add progress files, or a zip"), taking, multiple=True)
                ),
                [*map(self._question, self.unclear)],
                controls.status(bool(self.said) and controls.note(*self.said)),
                controls.buttons(controls.button(msg("Undo this"), undo)) if undo else None,
            ),
            self._link(settings.site, settings.current(_today())),
        )

    def _item(self, task: Task) -> Markup:
        finished, waiting = list[str](), list[str]()
        for pupil, past in self.histories.items():
            (finished if task.is_done(past) else waiting).append(pupil.name)
        done = msg("Done by {n} of {count}", n=len(finished), count=len(self.histories))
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

    def _question(self, brought: Brought) -> Markup:
        names: dict[str, Markup] = {"": "…", "nobody": msg("Nobody in this class")}
        names |= {each.key: str(each.person) for each in in_order(self.home.read().roster.pupils)}
        asked = (
            msg(
                "“{file}” bears the name {name}. Whose is it?", file=brought.file, name=brought.name
            )
            if brought.name
            else msg("“{file}” bears no name. Whose is it?", file=brought.file)
        )
        which = code_of(
            brought.file,
            [event["id"] for event in brought.export.events[:1]],
            len(brought.export.events),
        )
        settling = Action(f"whose:{which}", self._settle, brought)
        return controls.buttons(controls.menu(asked, settling, names, ""))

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
