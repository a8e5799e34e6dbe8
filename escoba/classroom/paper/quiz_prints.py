"""What a quiz prints: its sheets, and its keys."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from escoba.classroom.paper.answer_spaces import length, written
from escoba.classroom.paper.cells import WIDTH, key_notes, text_height
from escoba.classroom.paper.looks import Look
from escoba.classroom.paper.printing import page
from escoba.classroom.paper.sheets import Heading, numbered_pages, padded, room_under, sheet_pages
from escoba.classroom.paper.small_cards import legend
from escoba.classroom.quiz.answer_key import ALL_SHEETS, DRAWN_KEYS, KEY_SHEET, AnswerKey
from escoba.classroom.quiz.lettered_forms import form_name
from escoba.classroom.quiz.papers import Paper
from escoba.drawing.markup import Element, Markup, Rendered, el, render
from escoba.files.user_files import file_words, words
from escoba.long_tasks import LongTask
from escoba.text import msg

_LISTED = 3  # right answers to one question, in the compact key
_ANSWER, _COLUMN, _SMALL = 42, 70, 0.9  # millimetres across a form's key, and its notes' type


class Master(NamedTuple):
    """A sheet to print: a pupil's own, or a lettered form."""

    paper: Paper
    heading: Heading
    stem: str  # of its files
    look: Look

    def pages(self) -> list[Rendered]:
        return sheet_pages(self.heading, self.paper.questions, self.look)

    @property
    def _key_heading(self) -> Heading:
        title = msg("Key: {title}", title=self.heading.title)
        return self.heading._replace(title=title, named=True, scored=False)

    def drawn_key(self) -> list[Rendered]:
        return sheet_pages(self._key_heading, self.paper.questions, self.look, key=True)

    def key_pages(self, takers: Sequence[str] = ()) -> list[Rendered]:
        """Each right answer, and under it the usual wrong ones in two columns."""
        lang, blocks = self.paper.lang, list[tuple[Markup, float]]()
        for number, question in enumerate(self.paper.questions, 1):
            right, width = written(question, question.answer, self.look)
            notes = [*key_notes(question, self.look)]
            heights = [text_height(_SMALL * wide, _COLUMN) for _, wide in notes]
            beside = sum(max(heights[n : n + 2]) for n in range(0, len(heights), 2))
            answer = el("div", el("span", number, cls="number"), el("b", right))
            block = el("section", answer, el("div", [el("p", n) for n, _ in notes]), cls="keyed")
            blocks.append((block, 2 + max(text_height(width + 9, _ANSWER), beside)))
        if takers:
            said = msg("This form is for {names}.", names=takers)
            blocks.append((el("p", said, cls="small"), 2 + text_height(length(said, lang), WIDTH)))
        pages, used, room = [list[Markup]()], 0.0, room_under(self._key_heading, lang)
        for shown, height in blocks:
            if pages[-1] and used + height > room:
                pages, used = [*pages, []], 0
            pages[-1].append(shown)
            used += height
        return numbered_pages(self._key_heading, pages, 0, self.look)


def masters(answer_key: AnswerKey) -> Iterator[Master]:
    look = Look(answer_key.lang, answer_key.quiz.faces)
    for place, form in enumerate(answer_key.forms):
        name = words(form_name(place, answer_key.lang), answer_key.lang)
        yield Master(form, Heading(answer_key.heading, name, named=False), file_words(name), look)
    for paper in () if answer_key.forms else answer_key.papers:
        heading = Heading(answer_key.heading, str(paper.person), True, code=paper.code)
        yield Master(paper, heading, paper.stem, look)


def _answers(paper: Paper, look: Look) -> Iterator[Markup]:
    for number, question in enumerate(paper.questions, 1):
        right = [question.answer, *(a for a in question.right_answers() if a != question.answer)]
        first, *others = (written(question, each, look)[0] for each in right[:_LISTED])
        further = [(" ", msg("or"), " ", each) for each in others]
        more = len(right) > _LISTED and (" ", msg("or any other capture that makes 15"))
        yield el("span", el("span", number, cls="number"), first, further, more)


def _compact_row(paper: Paper, look: Look) -> Rendered:
    name = el("th", el("bdi", str(paper.person)), el("small", paper.code), scope="row")
    answers = look.worded(el("div", _answers(paper, look), cls="answers"))
    return render(el("tr", name, el("td", answers)), look.lang)


def _compact_key(answer_key: AnswerKey, rows: list[Rendered]) -> Element:
    """A row for each pupil. The title is the table's head, so that every page repeats it."""
    title = el("h1", msg("Key: {title}", title=answer_key.heading))
    top = el("td", el("header", title, el("span", legend(), cls="legend")), colspan=2)
    return el("table", el("thead", el("tr", top)), el("tbody", rows), cls="list compact")


def teachers_files(
    answer_key: AnswerKey, two_sided: bool, ready: Sequence[list[Rendered]] = ()
) -> LongTask[dict[str, bytes]]:
    """All sheets and the keys, by their paths. `ready` holds each master's pages, if made."""
    sheets, drawn, rows, lang = [], [], [], answer_key.lang
    for done, master in enumerate(all_masters := [*masters(answer_key)]):
        pages = ready[done] if ready else master.pages()
        sheets += padded(pages, master.heading, lang) if two_sided else pages
        drawn += master.drawn_key()
        if answer_key.forms:
            rows += master.key_pages(
                [str(p.person) for p in answer_key.papers if answer_key.form_of(p) == done]
            )
        else:
            rows.append(_compact_row(master.paper, master.look))
        yield done / len(all_masters)
    brief = rows if answer_key.forms else _compact_key(answer_key, rows)
    files: dict[str, Markup] = {ALL_SHEETS: sheets, KEY_SHEET: brief, DRAWN_KEYS: drawn}
    faces = answer_key.quiz.faces
    return {name: page(answer_key.heading, lang, parts, faces) for name, parts in files.items()}
