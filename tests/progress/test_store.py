import hashlib
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from escoba import UnreadableError
from escoba.drills import CaptureQuestion
from escoba.progress import events
from escoba.progress.events import read_export
from escoba.progress.learners import course_learners
from escoba.progress.store import Progress
from escoba.progress.tutor import first_readable

SAMPLE = (Path(__file__).parents[1] / "samples/escoba-progress-1.jsonl").read_bytes()
Q = CaptureQuestion("4c", "11o 4e 7c")


def answer(progress, taken="4e 7c", hints=0):
    progress.answered(Q, Q.check(taken), 1, hints)


def answered(progress):
    return progress.history.standing("captures").answered


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(SAMPLE)
    return tmp_path / "a.jsonl"


@pytest.mark.parametrize(
    "data",
    [SAMPLE, SAMPLE.rstrip(), SAMPLE.decode().replace("\n", "\r\n").encode("utf-16")],
    ids=["as written", "no last newline", "saved by an editor"],
)
def test_version_1_opens_whole(path, data):
    path.write_bytes(data)
    progress = Progress(path)
    history = progress.history
    assert (answered(progress), history.passed, history.best_streak) == (2, {2}, 7)
    assert history.commonest_mistakes() == [("printed_number", 1)]
    assert first_readable(history.missed) == Q
    assert first_readable(history.own_moves).skill == "best_move"
    answer(progress)
    assert (answered(Progress(path)), Progress(path).notice) == (3, None)


def test_a_write_cut_at_any_byte_loses_only_that_line(path):
    start = SAMPLE.index(b'{"id":"02"')
    for cut in range(start + 1, SAMPLE.index(b"\n", start), 7):
        path.write_bytes(SAMPLE[:cut])
        answer(Progress(path))
        assert answered(Progress(path)) == 2
        assert "1 damaged line" in str(Progress(path).notice)
        assert path.read_bytes().startswith(SAMPLE[:cut])


@pytest.mark.parametrize("junk", [b"\x80\x81", b"[]", b'{"kind":"answer"}', b"[" * 9000])
def test_damage_is_kept_and_the_rest_is_read(path, junk):
    path.write_bytes(junk + SAMPLE[SAMPLE.index(b"\n") :])
    progress = Progress(path)
    assert answered(progress) == 2
    assert "1 damaged line" in str(progress.notice)


def test_notebooks_write_at_once(path):
    code = (
        "import sys, pathlib; from escoba.progress.store import Progress\n"
        "progress = Progress(pathlib.Path(sys.argv[1]))\n"
        "for _ in range(150): progress.record('answer', skill='captures', right=True, hints=0)"
    )
    mine = Progress(path)
    assert answered(mine) == 2
    others = [subprocess.Popen([sys.executable, "-c", code, path]) for _ in range(2)]
    assert [other.wait() for other in others] == [0, 0]
    assert (answered(mine), mine.notice) == (302, None)


def test_a_newer_file_is_refused_and_left_alone(path):
    newer = SAMPLE.replace(b'"version":1', b'"version":5')
    path.write_bytes(newer)
    progress = Progress(path)
    answer(progress)
    assert "newer escoba" in str(progress.notice)
    assert (answered(progress), path.read_bytes()) == (1, newer)
    with pytest.raises(UnreadableError, match="newer"):
        Progress(path.with_name("b")).merge(read_export(newer))


def test_practice_goes_on_where_nothing_can_be_written(path):
    progress = Progress(path / "inside a file.jsonl")
    answer(progress)
    assert "cannot be saved" in str(progress.notice)
    path.unlink()
    answer(progress)
    assert (answered(Progress(progress.path)), progress.notice) == (2, None)


def test_progress_moves_between_copies_once(path):
    there = Progress(path.with_name("b.jsonl"))
    answer(there)
    exported = read_export(Progress(path).export())
    assert [there.merge(exported), there.merge(exported)] == [(5, 0), (0, 0)]
    assert answered(Progress(there.path)) == 3
    assert list(there.history.standing("captures").recent) == [True, False, True]  # by date
    with pytest.raises(UnreadableError, match="not an escoba progress file"):
        read_export(b"name,id")


def test_a_copied_answer_is_not_right(path):
    progress = Progress(path)
    answer(progress, hints=len(Q.hints()))
    assert progress.history.missed


def test_learners_keep_apart_under_any_name(progress_folder):
    names = ["../x", "CON", "<b>", "علی کیانی"]
    for count, name in enumerate(names, 1):
        course_learners().choose(name)
        for _ in range(count):
            answer(course_learners().present())
    course_learners().choose(" علي  كياني")
    assert answered(course_learners().present()) == 4
    assert course_learners().names() == ["", *sorted(names)]
    assert len(list(progress_folder.glob("*.jsonl"))) == 4
    with pytest.raises(UnreadableError, match="at most 60"):
        course_learners().choose("x" * 61)


def test_an_answer_under_a_clock_years_ahead_stops_no_review(path, monkeypatch):
    def answer_on(year, taken):
        monkeypatch.setattr(events, "now", lambda: datetime(year, 6, 1, tzinfo=UTC))
        answer(Progress(path), taken)

    answer_on(2099, "11o")
    answer_on(2030, "4e 7c")
    history = Progress(path).history
    assert history.due(datetime(2040, 1, 1, tzinfo=UTC)) == ["captures"]
    assert not history.missed


@pytest.mark.parametrize("hours", [1, 100])
def test_a_clock_that_is_set_back_freezes_no_level(path, monkeypatch, hours):
    progress, earlier = Progress(path), datetime.now(UTC) - timedelta(hours=hours)
    for taken in ("11o", "11o"):
        answer(progress, taken)
    monkeypatch.setattr(events, "now", lambda: earlier)
    for _ in range(3):
        answer(progress)
    for each in (progress, Progress(path)):
        assert each.history.standing("captures").level == 2 and not each.history.missed


@pytest.mark.parametrize("wrong_day", [0, 2])
@pytest.mark.parametrize("year", [2000, 2026])
def test_a_day_with_the_clock_years_or_months_behind_puts_no_review_off(
    tmp_path, monkeypatch, wrong_day, year
):
    def due_after(name, days):
        for day in days:
            monkeypatch.setattr(events, "now", lambda day=day: day)
            for _ in range(3):
                answer(Progress(tmp_path / name))
        return Progress(tmp_path / name).history.reviews(days[-1])

    days = [datetime(2026, 9, day, 12, tzinfo=UTC) for day in (1, 2, 4)]
    wrong = [*days[:wrong_day], datetime(year, 1, 1, 12, tzinfo=UTC), *days[wrong_day:]]
    assert due_after("wrong", wrong) == due_after("right", days)


def test_an_answer_under_a_clock_set_to_2000_counts_where_it_was_written(path, monkeypatch):
    with monkeypatch.context() as clock:
        clock.setattr(events, "now", lambda: datetime(2000, 1, 1, tzinfo=UTC))
        answer(Progress(path))
    assert not Progress(path).history.missed


def test_a_file_that_version_1_named_by_another_spelling_is_found(progress_folder):
    name = "موسى"  # with the Arabic letter, which version 1 told from the Persian one
    progress_folder.mkdir()
    stem = f"{name}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    answer(Progress(progress_folder / f"{stem}.jsonl", name))
    (progress_folder / "current.txt").write_text(name, encoding="utf-8")
    learners = course_learners()
    assert answered(learners.present()) == answered(learners.choose("موسی")) == 1
    assert learners.names() == ["", name]
