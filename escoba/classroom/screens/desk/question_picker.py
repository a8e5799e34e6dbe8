"""The desk's first step: which questions the quiz has."""

from dataclasses import replace
from pathlib import Path

from escoba.classroom import limits
from escoba.classroom.quiz.drawing_lots import gradable_levels, objection
from escoba.classroom.quiz.quiz_file import Part, Quiz, quiz_from, read_quiz
from escoba.classroom.quiz.ready_quizzes import quiz_in_file, ready_quizzes, secret
from escoba.drawing.markup import Markup, el
from escoba.drills import own_positions
from escoba.drills.skills import SKILLS
from escoba.engine.errors import IllegalError
from escoba.engine.typed import plain, whole_number
from escoba.files.user_files import at, read_file, short
from escoba.screens import controls
from escoba.screens.analysis.editor import Editor
from escoba.screens.controls import need
from escoba.screens.panel import Action, File, scoped
from escoba.text import language, languages, msg, msgn
from escoba.text.score_stories import house_rules

FEEDBACK = {"later": msg("after grading"), "now": msg("after each answer")}


class QuestionPicker:
    def __init__(self, course: Path, lang: str) -> None:
        ready, own = ready_quizzes(), sorted((course / "quizzes").glob("*.toml"))
        self.files = ready | {path.stem: path for path in own}
        self.titles = {
            name: {code: read_quiz(path.read_bytes(), code).title for code in languages()}
            for name, path in ready.items()
        }
        self.source = ""
        self.adding = {"skill": "captures", "level": "1", "count": "3"}
        self.editor, self.about = Editor(piles=True, table_limit=limits.TABLE), "hand"
        self.data = b""  # the file that the quiz came from
        blank = {"title": "Escoba", "seed": None, "questions": {"skill": "captures"}}
        self.quiz = quiz_from(blank, lang)
        if ready:
            self.source, path = next(iter(ready.items()))
            self._load(path.name, path.read_bytes(), lang)

    def check(self, quiz: Quiz) -> None:
        for part in quiz.parts:
            if found := objection(quiz, part):
                raise IllegalError(found[0])

    def _load(self, name: str, data: bytes, lang: str | None) -> None:
        with at(name):
            self.quiz, self.data = quiz_in_file(data, lang), data

    def _choose(self, name: str) -> None:
        if name in self.files:
            path, lang = self.files[name], self.quiz.lang if name in self.titles else None
            self._load(path.name, read_file(path, limits.QUIZ_FILE), lang)
            self.source = name

    def _upload(self, files: list[File]) -> None:
        self._load(*files[0], None)
        self.source = ""

    def _set_title(self, typed: str) -> None:
        need(title := short(typed), msg("Type a title for the quiz."))
        self.quiz = replace(self.quiz, title=title)

    def _set_seed(self, typed: str) -> None:
        self.quiz = secret(replace(self.quiz, seed=plain(short(typed)) or None))

    def _set_forms(self, count: str) -> None:
        self.quiz = replace(self.quiz, forms=int(count))

    def set_language(self, lang: str) -> None:
        title = self.quiz.title
        if self.data and read_quiz(self.data, self.quiz.lang).title == title:
            title = read_quiz(self.data, lang).title
        self.quiz = replace(self.quiz, title=title, lang=language(lang).code)

    def _set_feedback(self, when: str) -> None:
        quiz = quiz_from(self.quiz.recipe() | {"feedback": when})
        if not quiz.at_once:
            self.check(quiz)
        self.quiz = quiz

    def _level(self) -> int:
        """The chosen level, or the nearest that this skill allows."""
        levels = gradable_levels(self.adding["skill"], self.quiz.at_once)
        return min(whole_number(self.adding["level"]), max(levels, default=1))

    def _add(self) -> None:
        count = whole_number(self.adding["count"])
        need(count, msg("The count must be at least 1."))
        self._append(Part(self.adding["skill"], self._level(), count))

    def _add_own(self) -> None:
        layout = self.editor.layout._replace(rules=self.quiz.rules)
        self._append(Part(self.about, None, 1, own_positions.laid_out(self.about, layout)))

    def _append(self, part: Part) -> None:
        need(
            self._count() + part.count <= limits.QUESTIONS,
            msg("A quiz may have at most {n} questions.", n=limits.QUESTIONS),
        )
        parts = (*self.quiz.parts, part)
        quiz = quiz_from(replace(self.quiz, parts=parts).recipe())
        self.check(replace(quiz, parts=quiz.parts[-1:]))
        self.quiz = quiz

    def _remove(self, place: int) -> None:
        parts = self.quiz.parts[:place] + self.quiz.parts[place + 1 :]
        need(parts, msg("Add other questions before you remove the last."))
        self.quiz = replace(self.quiz, parts=parts)

    def _count(self) -> int:
        return sum(part.count for part in self.quiz.parts)

    def view(self) -> Markup:
        quiz = self.quiz
        sources: dict[str, Markup] = {} if self.source else {"": "…"}
        sources |= {name: self.titles.get(name, {}).get(quiz.lang, name) for name in self.files}
        names = {code: language(code).name for code in languages()}
        papers = {"0": msg("One for each pupil")} | {
            str(n): msgn("{n} form, for photocopying", "{n} forms, for photocopying", n=n)
            for n in range(1, limits.FORMS + 1)
        }
        levelled = replace(quiz, same_traps=not quiz.same_traps)
        levelling = Action("same-traps", setattr, self, "quiz", levelled)
        return (
            controls.buttons(
                controls.menu(
                    msg("Start from"), Action("source", self._choose), sources, self.source
                ),
                controls.upload(msg("Open a quiz file"), Action("quiz", self._upload)),
            ),
            controls.buttons(
                controls.field(msg("Title"), Action("title", self._set_title), quiz.title),
                controls.menu(
                    msg("Language"), Action("language", self.set_language), names, quiz.lang
                ),
                controls.menu(
                    msg("Feedback"), Action("feedback", self._set_feedback), FEEDBACK, quiz.feedback
                ),
            ),
            controls.buttons(
                controls.menu(
                    msg("Papers"), Action("forms", self._set_forms), papers, str(quiz.forms)
                ),
                controls.toggle(msg("Equally hard papers"), levelling, quiz.same_traps),
            ),
            [el("p", rule) for rule in house_rules(quiz.rules)],
            self._parts(),
        )

    def _parts(self) -> Markup:
        quiz = self.quiz
        rows = [
            (
                SKILLS[part.skill].title,
                msg("Your own positions") if part.position else part.level,
                part.count,
                scoped(  # or the second half of a double click would remove the next row too
                    controls.button(msg("Remove"), Action(f"remove:{place}", self._remove, place)),
                    len(quiz.parts),
                ),
            )
            for place, part in enumerate(quiz.parts)
        ]
        skill, level, many = (Action(key, self.adding.__setitem__, key) for key in self.adding)
        skills = {
            name: s.title for name, s in SKILLS.items() if gradable_levels(name, quiz.at_once)
        }
        levels = {str(n): n for n in gradable_levels(self.adding["skill"], quiz.at_once)}
        count = msgn("{n} question: see or change", "{n} questions: see or change", n=self._count())
        seed = controls.field(
            msg("Shuffle number. Leave it empty, so that nobody can foresee the questions."),
            Action("seed", self._set_seed),
            quiz.seed or "",
        )
        return controls.details(
            count,
            "parts",
            controls.sheet((msg("Skill"), msg("Level"), msg("How many"), ""), rows),
            controls.buttons(
                controls.menu(msg("Skill"), skill, skills, self.adding["skill"]),
                controls.menu(msg("Level"), level, levels, str(self._level())),
                controls.field(msg("How many"), many, self.adding["count"], size=3),
                controls.button(msg("Add questions"), Action("add", self._add)),
            ),
            self._own_position(),
            controls.buttons(seed),
        )

    def _own_position(self) -> Markup:
        gradable = (name for name in own_positions.SKILLS if gradable_levels(name, False))
        skills = {name: SKILLS[name].title for name in gradable}
        about = controls.menu(
            msg("Skill"), Action("about", setattr, self, "about"), skills, self.about
        )
        add = controls.button(msg("Add this position"), Action("add-own", self._add_own))
        return controls.details(
            msg("Lay out your own position"), "own", self.editor.view(about, add)
        )
