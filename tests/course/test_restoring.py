from escoba.course import copy_course
from escoba.course.restoring import original_of
from tests.course.small import edit, write_lesson


def test_the_original_comes_back_in_its_language_and_every_copy_is_kept(small_course, tmp_path):
    folder = copy_course(tmp_path / "course", "fa", trust=False).folder
    path = folder / "more/01_deck.ipynb"
    original = path.read_bytes()
    for note, name in (("one", "01_deck.mine.ipynb"), ("two", "01_deck.mine2.ipynb")):
        edited = edit(path, note)
        kept = original_of(path).restore()
        assert (kept.name, kept.read_bytes(), path.read_bytes()) == (name, edited, original)
    assert copy_course(folder, trust=False).newer == {}
    assert [cell["cell_type"] for cell in original_of(path).fixed_cells()] == ["markdown"]

    write_lesson(folder / "own.ipynb")
    assert original_of(folder / "own.ipynb") is None
    assert original_of(small_course / "00_start.ipynb") is None
