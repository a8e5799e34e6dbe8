"""What `escoba quiz export` writes."""

from xml.etree import ElementTree

from tests.classroom.export.moodle_rules import refusals
from tests.classroom.school import quiz


def export(home, text, *more, status=0):
    (home / "quiz.toml").write_text(text, encoding="utf-8")
    words = home / "quiz.toml", "--format", "moodle", "--out", home / "bank.xml"
    assert quiz("export", *words, *more) == status
    if status:
        return None
    bank = ElementTree.parse(home / "bank.xml").getroot()
    assert [*refusals(bank)] == []
    return bank
