"""The options of a question, on a page that has no buttons."""

from escoba.drawing.markup import render
from escoba.drills import question
from escoba.site.plain import _asked


def test_no_dot_stands_between_numbers_where_it_would_read_as_a_persian_zero():
    shown = render(_asked(question("memory", 1, 1)), "fa")
    assert "۰ / ۱ / ۲ / ۳ / ۴" in shown.replace("\xa0", " ")
