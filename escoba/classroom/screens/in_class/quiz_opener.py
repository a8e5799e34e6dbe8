"""Open the quiz file that a teacher sent. Only its questions are read, and its code never runs."""

from contextlib import suppress
from pathlib import Path

from escoba.classroom.quiz.answer_sheet import AnswerSheet
from escoba.classroom.quiz.pupil_notebook import paper_in
from escoba.classroom.screens.in_class.take_quiz import TakeQuiz
from escoba.drawing.markup import Markup, el
from escoba.engine.errors import EscobaError
from escoba.files.disk import write_atomically
from escoba.screens import controls
from escoba.screens.panel import Action, File, Panel
from escoba.text import Message, msg

KEPT = "opened-quiz.ipynb"


class QuizOpener(Panel):
    """The quiz last opened comes back. `earlier` stands in for one that was never opened here."""

    def __init__(self, folder: Path, earlier: bytes = b"") -> None:
        self.folder = folder
        self.quiz: TakeQuiz | None = None
        self.refusal: Message | None = None
        with suppress(EscobaError, OSError):
            self._open((folder / KEPT).read_bytes() if (folder / KEPT).exists() else earlier)

    def _open(self, notebook: bytes) -> None:
        self.quiz = TakeQuiz(AnswerSheet(paper_in(notebook), self.folder))

    def _choose(self, files: list[File]) -> None:
        try:
            self._open(files[0].content)
        except EscobaError as error:
            self.refusal = msg(
                "{name} cannot be opened. {why}", name=files[0].name, why=error.message
            )
        else:
            self.refusal = None
            with suppress(OSError):  # the quiz itself says when nothing can be saved
                write_atomically(self.folder / KEPT, files[0].content)

    def title(self) -> Message:
        return self.quiz.title() if self.quiz else msg("Quiz")

    def view(self) -> Markup:
        label = msg("Open another quiz file") if self.quiz else msg("Open a quiz file")
        close = controls.button(msg("Close"), Action("dismiss", setattr, self, "refusal", None))
        how = el("p", msg("Save the file that your teacher sent, and choose it here."))
        return self.quiz.view() if self.quiz else how, controls.buttons(
            controls.upload(label, Action("quiz-file", self._choose)),
            self.refusal and (controls.alert(self.refusal), close),
        )
