"""A pupil's quiz: one question at a time, and a last page to hand in from."""

from contextlib import suppress
from functools import partial
from typing import Any

from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.judging import judge
from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import caption
from escoba.engine.errors import EscobaError
from escoba.screens import controls
from escoba.screens.answering import form_for
from escoba.screens.answering.forms import Form
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, msg

RETRY_MS = 2000  # at saving answers that the disk refused


class TakeQuiz(Panel):
    def __init__(self, sheet: AnswerSheet) -> None:
        self.sheet = sheet
        self.paper = sheet.paper
        self.count = len(self.paper.questions)
        self.at_once = self.paper.feedback == "now"
        self.downloaded, self._tries = False, 0
        self.drafts: dict[int, Form[Any]] = {}  # begun, and not yet saved
        self._show(next(iter(self._blank()), self.count))

    def _blank(self) -> list[int]:
        return [place for place in range(self.count) if place not in self.sheet.answers]

    def _go(self, place: int) -> None:
        """Leave a question without losing what was begun on it."""
        if self.place < self.count and not (form := self.form).locked:
            if (parts := form.whole_parts()) and not self.at_once:
                self.sheet.give(self.place, parts)
            elif form.is_begun():
                self.drafts[self.place] = form
        self._show(place)

    def _show(self, place: int) -> None:
        """The place after the last question is the page to hand in from."""
        self.place, self.downloaded = place, False
        if place == self.count:
            return
        if place in self.drafts:
            self.form = self.drafts.pop(place)
            return
        question = self.paper.questions[place]
        self.form = form_for(question, self._give)
        if place in self.sheet.answers:
            self.form.restore(self.sheet.answers[place])
            self.form.locked = True
            if self.at_once:
                self.form.highlights = judge(question, self.sheet.answers[place]).highlights

    def _give(self, answer: object) -> None:
        self.sheet.refresh()  # another tab may have given the first answer
        if not (self.at_once and self.place in self.sheet.answers):
            self.sheet.give(self.place, answer)
        self._show(self.place)

    def keep_drafts(self) -> None:
        """Time is up. Whatever was begun on a blank question counts, if it is an answer."""
        shown = {self.place: self.form} if self.place < self.count else {}
        for place, form in (self.drafts | shown).items():
            if form.is_begun() and place not in self.sheet.answers:
                form.submit, submit = partial(self.sheet.give, place), form.submit
                with suppress(EscobaError):
                    form.time_is_up()
                form.submit = submit

    def _retry(self) -> None:
        self._tries += 1  # and drawing saves

    def _download(self) -> File:
        self.sheet.refresh()
        self.downloaded = True
        return File(self.sheet.path.name, self.sheet.hand_in())

    def _resume(self, files: list[File]) -> None:
        self.sheet.resume(files[0].content)

    def title(self) -> Message:
        return msg("“{title}”", title=self.paper.title)

    def picture(self) -> Markup:
        return caption(el("bdi", str(self.paper.person)))

    def view(self) -> Markup:
        last = controls.button(
            msg("Hand in"),
            Action("finish", self._go, self.count),
            aria_current=self._current(self.count),
        )
        self.sheet.save_again()
        notice = self.sheet.notice
        again = controls.timer(RETRY_MS, Action(f"save:{self._tries}", self._retry))
        return (
            self.owner(),
            el("div", map(self._tab, range(self.count)), last, cls="es-buttons es-tabs"),
            notice and controls.note(notice, not self.sheet.is_saved and again, tone="bad"),
            self._last_page() if self.place == self.count else self._question(),
        )

    def owner(self) -> Markup:
        return el("div", el("bdi", str(self.paper.person)))

    def _current(self, place: int) -> str | None:
        return "step" if place == self.place else None

    def _tab(self, place: int) -> Element:
        done = place in self.sheet.answers
        label = (
            msg("Question {n}, answered", n=place + 1) if done else msg("Question {n}", n=place + 1)
        )
        return controls.button(
            place + 1,
            Action(f"go:{place + 1}", self._go, place),
            aria_label=label,
            aria_current=self._current(place),
            data_answered=done,
        )

    def _question(self) -> Markup:
        question, form = self.paper.questions[self.place], self.form
        if form.locked:
            later = [place for place in self._blank() if place > self.place]
            onward = Action("next", self._go, later[0] if later else self.count)
            change = Action("change", setattr, form, "locked", False)
            offered: Markup = (
                controls.button(
                    msg("Next question") if later else msg("Finish"), onward, main=True
                ),
                not self.at_once and controls.button(msg("Change my answer"), change),
            )
        else:
            skip = controls.button(msg("Skip for now"), Action("skip", self._go, self.place + 1))
            offered = form.controls(msg("Check") if self.at_once else msg("Save my answer")), skip
        marked = question.form.working
        return (
            controls.prompt(question, marked and (" ", marked)),
            el("div", form.stage(), cls="es-stack es-stage"),
            controls.status(form.locked and self._said()),
            controls.buttons(offered),
        )

    def _said(self) -> Element:
        question, answer = self.paper.questions[self.place], self.sheet.answers[self.place]
        if not self.at_once:
            return controls.note(msg("Your answer: {answer}.", answer=question.describe(answer)))
        verdict = judge(question, answer)
        heading, *rest = verdict.sentences
        return controls.note(
            el("strong", heading), *rest, tone="good" if verdict.correct else "bad"
        )

    def _last_page(self) -> Markup:
        blank, answers = [place + 1 for place in self._blank()], self.sheet.answers
        said = [msg("You have answered {n} of {count}.", n=len(answers), count=self.count)]
        if blank:
            said.append(msg("Still blank: {numbers}.", numbers=blank))
        if begun := sorted(place + 1 for place in self.drafts):
            said.append(msg("Begun, but not saved: {numbers}.", numbers=begun))
        if self.at_once:
            right = sum(judge(self.paper.questions[p], a).correct for p, a in answers.items())
            said.append(msg("Score: {n} of {most}", n=right, most=self.count))
        return controls.note(*said, tone="info" if blank or begun else "good"), self.handing_in()

    def handing_in(self) -> Markup:
        send = msg("Now send this file to your teacher: {name}", name=self.sheet.path.name)
        return (
            controls.status(self.downloaded and controls.note(send)),
            controls.buttons(
                controls.button(
                    msg("Download my answers"), Action("download", self._download), main=True
                ),
                bool(self._blank())
                and controls.upload(
                    msg("Bring answers from another computer"), Action("resume", self._resume)
                ),
            ),
        )
