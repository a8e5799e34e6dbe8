"""The desk's first page: choose the questions and the class, and make the quiz."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from escoba.classroom import desk_files as desk
from escoba.classroom import limits
from escoba.classroom.class_list.roster import read_names, read_roster
from escoba.classroom.export import moodle
from escoba.classroom.quiz.key import HANDOUT, Key
from escoba.classroom.quiz.making import ALL_SHEETS, KEY_SHEET, made_words, make
from escoba.classroom.quiz.papers import Student, file_words
from escoba.classroom.quiz.quiz_file import Part, Quiz, quiz_from, read_quiz, ready_quizzes
from escoba.classroom.user_files import at, read_file
from escoba.drawing.markup import el
from escoba.drills.skills import SKILLS
from escoba.engine.typed import whole_number
from escoba.text import language, languages, msg, msgn
from escoba.text.languages import course_folder
from escoba.text.scoring import house_rules
from escoba.widgets import controls
from escoba.widgets.classroom.jobs import Job, disk_action
from escoba.widgets.classroom.projector import skill_menus
from escoba.widgets.controls import need
from escoba.widgets.panel import Action, File

FEEDBACK = {"later": msg("after grading"), "now": msg("after each answer")}
MOODLE_VERSIONS = 3


def download(label: object, key: str, path: Path, *, main: bool = False) -> object:
    action = disk_action(key, lambda: File(path.name, path.read_bytes()))
    return controls.button(label, action, main=main)


def handouts(folder: Path, key: Key) -> object:
    """The buttons that download a quiz that was made."""
    paths = [folder / HANDOUT / f"{p.stem}{end}" for p in key.papers for end in (".ipynb", ".html")]
    packed = disk_action("notebooks", lambda: File(f"{folder.name}.zip", desk.zipped(paths)))
    return controls.buttons(
        controls.button(msg("Students' files (zip)"), packed),
        download(msg("All sheets, to print"), "sheets", folder / ALL_SHEETS),
        download(msg("Your key"), "key", folder / KEY_SHEET),
    )


def step(title: object, *children: object) -> object:
    return el("div", el("strong", title), children, cls="es-stack es-step")


def _title_of(path: Path) -> dict[str, str]:
    return {lang: read_quiz(path.read_bytes(), lang).title for lang in languages()}


class Setting:
    def __init__(self, job: Job, lang: str) -> None:
        self.job = job
        ready, own = ready_quizzes(), sorted((course_folder() / "quizzes").glob("*.toml"))
        self.files = ready | {path.stem: path for path in own}
        self.titles = {name: _title_of(path) for name, path in ready.items()}
        self.source = self.names = self.folder_name = ""
        self.students: list[Student] = []
        self.adding = {"skill": "captures", "level": "1", "count": "3"}
        self.made: tuple[Path, Key] | None = None
        self.quiz = quiz_from({"title": "Escoba", "questions": {"skill": "captures"}}, lang)
        self.data = b""  # the file that the quiz came from, until it is changed here
        if ready:
            self.source = next(iter(ready))
            self._load(ready[self.source].read_bytes(), lang)

    def _load(self, data: bytes, lang: str | None) -> None:
        self.quiz, self.data, self.made = read_quiz(data, lang), data, None

    def _choose(self, name: str) -> None:
        if name in self.files:
            with at(self.files[name].name):
                lang = self.quiz.lang if name in self.titles else None
                self._load(read_file(self.files[name], limits.QUIZ_FILE), lang)
            self.source = name

    def _upload_quiz(self, files: list[File]) -> None:
        with at(files[0].name):
            self._load(files[0].content, None)
        self.source = ""

    def _change(self, quiz: Quiz, **changes: Any) -> None:
        """Whatever is set here passes the same checks as a quiz file."""
        self.quiz, self.made = quiz_from(quiz.recipe() | changes), None

    def _set(self, key: str, value: str) -> None:
        changes = {key: value}
        if (
            key == "lang"
            and self.data
            and read_quiz(self.data, self.quiz.lang).title == self.quiz.title
        ):
            changes["title"] = read_quiz(self.data, value).title
        self._change(self.quiz, **changes)

    def _add(self) -> None:
        level, count = (whole_number(self.adding[key]) for key in ("level", "count"))
        parts = (*self.quiz.parts, Part(self.adding["skill"], level, count))
        self._change(replace(self.quiz, parts=parts))

    def _remove(self, place: int) -> None:
        parts = self.quiz.parts[:place] + self.quiz.parts[place + 1 :]
        need(parts, msg("Add other questions before you remove the last."))
        self._change(replace(self.quiz, parts=parts))

    def _upload_class(self, files: list[File]) -> None:
        with at(files[0].name):
            self.students, self.names, self.made = read_roster(files[0].content), "", None

    def _type_class(self, text: str) -> None:
        self.students, self.names, self.made = [], text, None
        self.students = read_names(text) if text.strip() else []

    def _make(self) -> object:
        if self.names.strip():
            self._type_class(self.names)  # says again what is wrong with them
        need(self.students, msg("Give the class list first."))
        folder = desk.quiz_folder(self.folder_name or self.quiz.title)
        return self.job.start(
            make(self.quiz, self.students, folder),
            lambda key: setattr(self, "made", (folder, key)),
            msg("Making the quiz…"),
        )

    def _export(self) -> object:
        name = f"{file_words(self.quiz.title) or 'quiz'}-moodle.xml"
        work = moodle.export(self.quiz, MOODLE_VERSIONS)
        return self.job.start(work, lambda bank: File(name, bank), msg("Making the quiz…"))

    def view(self) -> object:
        folder = controls.field(
            msg("Folder name (one for each class and quiz)"),
            Action("folder", setattr, self, "folder_name"),
            self.folder_name,
            placeholder=file_words(self.quiz.title),
        )
        making = controls.buttons(
            folder,
            controls.button(msg("Make the quiz"), disk_action("make", self._make), main=True),
            controls.button(msg("Export for Moodle"), Action("moodle", self._export)),
        )
        where = self.made and self.made[0].relative_to(course_folder()).as_posix()
        made = self.made and (
            controls.note(
                *made_words(self.made[1]), msg("It is kept in {path}", path=where), tone="good"
            ),
            handouts(*self.made),
        )
        return (
            step(msg("1. The questions"), self._questions()),
            step(msg("2. The class"), self._class()),
            step(msg("3. Make and hand out"), making, controls.status(made)),
        )

    def _questions(self) -> object:
        quiz, count = self.quiz, sum(part.count for part in self.quiz.parts)
        sources = ({} if self.source else {"": "…"}) | {
            name: self.titles.get(name, {}).get(quiz.lang, name) for name in self.files
        }
        names = {code: language(code).name for code in languages()}
        rows = [
            (
                SKILLS[part.skill].title,
                msg("Your own positions") if part.position else part.level,
                part.count,
                controls.button(msg("Remove"), Action(f"remove:{place}", self._remove, place)),
            )
            for place, part in enumerate(quiz.parts)
        ]
        skill, level, many = (Action(key, self.adding.__setitem__, key) for key in self.adding)
        listed = el(
            "details",
            el(
                "summary",
                msgn("{n} question: see or change", "{n} questions: see or change", n=count),
            ),
            controls.sheet((msg("Skill"), msg("Level"), msg("How many"), ""), rows),
            controls.buttons(
                skill_menus(self.adding["skill"], int(self.adding["level"]), skill, level),
                controls.field(msg("How many"), many, self.adding["count"], size=3),
                controls.button(msg("Add questions"), Action("add", self._add)),
            ),
            data_key="parts",
        )
        return (
            controls.buttons(
                controls.menu(
                    msg("Start from"), disk_action("source", self._choose), sources, self.source
                ),
                controls.upload(msg("Open a quiz file"), Action("quiz", self._upload_quiz)),
            ),
            controls.buttons(
                controls.field(msg("Title"), Action("title", self._set, "title"), quiz.title),
                controls.menu(
                    msg("Language"), Action("language", self._set, "lang"), names, quiz.lang
                ),
                controls.menu(
                    msg("Feedback"),
                    Action("feedback", self._set, "feedback"),
                    FEEDBACK,
                    quiz.feedback,
                ),
                controls.field(msg("Seed"), Action("seed", self._set, "seed"), quiz.seed, size=6),
            ),
            [el("p", rule) for rule in house_rules(quiz.rules)],
            listed,
        )

    def _class(self) -> object:
        box = el(
            "textarea",
            self.names,
            rows=3,
            dir="auto",
            data_action=Action("names", self._type_class),
        )
        shown = [controls.chip(el("bdi", str(student))) for student in self.students[:60]]
        count = el("b", msg("Students: {n}", n=len(self.students)))
        return (
            controls.buttons(
                controls.upload(
                    msg("Open a class list (xlsx or CSV)"), Action("roster", self._upload_class)
                ),
                el(
                    "label",
                    el("span", msg("Or type the names, one on each line")),
                    box,
                    cls="es-field",
                ),
            ),
            el(
                "div",
                shown and [count, shown],
                len(self.students) > len(shown) and "…",
                cls="es-chips",
            ),
        )
