import json
import subprocess
import sys
from pathlib import Path

import pytest

from escoba import UnreadableError, widgets
from escoba.drills import SKILLS
from escoba.files.disk import write_atomically
from escoba.screens.panel import File
from tests.classroom.school import NAMES, QUIZ, asking, every_skill, make, run_notebook, scores, sit
from tests.screens.answers import answer
from tests.screens.using import click, offered, press, text

SAMPLES = Path(__file__).parents[3] / "samples"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(home, quiz=QUIZ):
    paper = make(home, quiz, NAMES[:1]).papers[0]
    return paper, home / f"quiz/students/{paper.stem}.ipynb"


def test_every_skill_is_answered_by_clicks_and_is_there_on_reopening(tmp_path):
    paper, path = notebook(tmp_path, every_skill(2))
    board = run_notebook(path)
    for number, question in enumerate(paper.questions, 1):
        answer(board, question, question.answer)
        assert "Your answer:" in text(board) and "es-good" not in board.html
        reopened = run_notebook(path)
        click(reopened, f"go:{number}")
        assert reopened.html == board.html
        click(board, "next")
    name, content = press(board, "download")
    (tmp_path / "sent.txt").write_bytes(content)
    assert name.startswith("Ana-") and len(content) < 2000
    assert scores(tmp_path, "sent.txt") == [str(len(paper.questions))]


def test_an_answer_can_be_changed_unless_feedback_came_at_once(tmp_path):
    paper, path = notebook(tmp_path)
    board, asked = run_notebook(path), paper.questions[0]
    answer(board, asked, ())
    click(board, "change", asked.table[0], "confirm")
    assert board.panel.sheet.answers == {0: asked.table[:1]}
    assert "Still blank: 2, 3 and 4" in click(board, "finish")

    paper, path = notebook(tmp_path / "now", 'feedback = "now"\n' + QUIZ.replace("987", "1"))
    board, other_tab, asked = run_notebook(path), run_notebook(path), paper.questions[0]
    answer(board, asked, asked.choices()[1])
    answer(other_tab, asked, asked.answer)
    for each in (board, other_tab):
        assert "Not quite" in text(each) and "change" not in offered(each)


def test_two_tabs_and_another_computer_lose_no_answer(tmp_path):
    paper, path = notebook(tmp_path)
    one, other = run_notebook(path), run_notebook(path)
    answer(one, paper.questions[0], paper.questions[0].answer)
    click(other, "skip")
    answer(other, paper.questions[1], paper.questions[1].answer)
    elsewhere = sit(paper, tmp_path / "school", lambda place, q: q.answer if place == 3 else ...)
    click(one, "finish")
    press(one, "resume", [File("x", (SAMPLES / "escoba-hand-in-1.json").read_bytes())])
    assert "another quiz" in text(one)
    press(one, "resume", [File("x", elsewhere.read_bytes())])
    assert list(json.loads(press(one, "download").content)["answers"]) == ["1", "2", "4"]


def test_saved_answers_that_cannot_be_read_are_never_written_over(tmp_path):
    paper, path = notebook(tmp_path)
    saved = sit(paper, tmp_path)
    saved.write_bytes(newer := saved.read_bytes().replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(UnreadableError, match="newer escoba"):
        run_notebook(path)
    assert saved.read_bytes() == newer
    saved.write_bytes(newer[:60])
    assert "could not be read" in text(run_notebook(path))
    assert saved.with_suffix(".damaged1").read_bytes() == newer[:60]


def test_a_pupil_who_cannot_save_is_told_and_can_still_hand_in(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left")

    paper, path = notebook(tmp_path)
    monkeypatch.setattr("escoba.classroom.quiz.answer_sheet.write_atomically", full)
    board = run_notebook(path)
    answer(board, paper.questions[0], ())
    assert "cannot be saved" in click(board, "finish")
    assert json.loads(press(board, "download").content)["answers"] == {"1": ""}
    monkeypatch.setattr("escoba.classroom.quiz.answer_sheet.write_atomically", write_atomically)
    assert "cannot be saved" not in click(board, "save:0")  # which the page's timer presses
    assert json.loads(board.panel.sheet.path.read_bytes())["answers"] == {"1": ""}


def test_the_sample_notebook_opens_without_the_teachers_libraries(tmp_path):
    source = json.loads((SAMPLES / "escoba-paper-1.json").read_bytes())
    with pytest.raises(UnreadableError, match="newer escoba"):
        widgets.take_quiz(source | {"version": 2})
    code = (
        "import sys; from escoba.widgets import take_quiz; "
        "assert 'escoba.classroom' not in sys.modules; "
        f"assert 'Ana' in take_quiz({source!a}).html; "
        "assert not {'openpyxl', 'jupyter_server', 'nbformat', 'sqlite3'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_projector_keeps_the_answer_back_until_a_click():
    board = widgets.projector(seed=1, lang="en")
    for skill in SKILLS:
        press(board, "skill", skill)
        assert "The answer:" not in text(board) and "es-good" not in board.html
        assert "The answer:" in click(board, "reveal")
    first = board.panel.poll.question
    assert "The answer:" not in click(board, "next") and board.panel.poll.question != first


@pytest.mark.parametrize("feedback", ["later", "now"])
def test_listed_captures_outlast_a_move_to_another_question(tmp_path, feedback):
    asked = {"skill": "all_captures", "hand": "4c", "table": "1o 3e 4b 7c"}
    _, path = notebook(tmp_path, asking(asked, {"skill": "values"}, top=f'feedback = "{feedback}"'))
    board = run_notebook(path)
    click(board, "4c", "4b", "7c", "add", "go:2")
    board.press("number", "5")
    begun = "1 and 2" if feedback == "now" else "2"
    assert f"Begun, but not saved: {begun}." in click(board, "finish")
    for each in (board, run_notebook(path)) if feedback == "later" else (board,):
        click(each, "go:1")
        assert 'data-key="4c:4b+7c"' in each.html
