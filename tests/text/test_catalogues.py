import re
from string import Formatter

import pytest

from escoba import Card, UnreadableError, cards
from escoba.text import Percent, Signed, Sum, course_languages, languages, msg, msgn, translate
from tests.text.typography import faults
from tools.messages import catalogues, source_messages


def entries(lang):
    return [entry for file in catalogues(lang).values() for entry in file]


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def slots(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("lang", languages()[:-1])
def test_every_message_is_translated_once_with_the_same_slots(lang):
    assert sorted(entry.msgid for entry in entries(lang)) == sorted(source_messages())
    used = source_messages()
    for entry in entries(lang):
        assert [name for name, _ in entry.occurrences] == used[entry.msgid].files, (
            "run tools.messages"
        )
        assert entry.translated(), entry.msgid
        first, *others = map(slots, forms(entry))
        full = slots(entry.msgid_plural or entry.msgid)
        # Where English says "one" in a word, so may a translation.
        assert first in (slots(entry.msgid), full), entry.msgid
        assert all(each == full for each in others), entry.msgid


def test_the_persian_catalogues_keep_to_the_typography():
    written = [form for entry in entries("fa") for form in forms(entry)]
    assert [fault for form in written for fault in faults(form)] == []
    assert [form for form in written if re.search(r"(?<!\w)(میز|ضبط|شرط.?بندی)(?!\w)", form)] == []


@pytest.mark.parametrize(
    "text", ["كارت", "می شود", "میشود", "کارت ها", "کارتها", "چرا?", "چرا ؟", "3 کارت", "۴ + ۷"]
)
def test_the_typography_check_finds_faults(text):
    assert faults(text)


def test_values_are_written_in_the_language():
    assert translate(Card.parse("7o"), "fa") == "هفتِ سکه"
    assert translate(cards("1o 10c"), "en") == "the ace of coins and the sota of cups"
    assert translate([1, 2, 3], "fa") == "۱، ۲ و ۳"
    assert translate(Sum(cards("4c 11b")), "fa") == "\u2066۴ + ۹ = ۱۳\u2069"
    assert translate(-3, "fa") == "\u2066−۳\u2069"
    assert translate([Percent(0.21), Signed(-0.001)], "en") == "21% and +0.00"
    assert translate(msg("{x}", x="{7o}"), "fa") == "\u2068{7o}\u2069"
    assert [str(msgn("{n} card", "{n} cards", n=n)) for n in (1, 2)] == ["1 card", "2 cards"]


def test_an_unknown_language_is_refused():
    with pytest.raises(UnreadableError, match="fa, en"):
        translate(1, "de")


@pytest.mark.parametrize(
    ("written", "expected"),
    [('{"lang": "en"}', ("en",)), ("[", ("fa", "en")), ("[]", ("fa", "en"))],
)
def test_the_course_folder_sets_the_language(tmp_path, monkeypatch, written, expected):
    (tmp_path / "escoba-course.json").write_text(written)
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert course_languages() == expected
