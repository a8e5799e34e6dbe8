"""Everything a learner reads, in the learner's language."""

from escoba.engine.message import Message, msg, msgn
from escoba.text.formatting import Ltr, Percent, Signed, Sum, error_notes, translate
from escoba.text.languages import Language, course_languages, language, languages
from escoba.text.names import card_name, side_name, suit_name
from escoba.text.remarks import remark

__all__ = [
    "Language",
    "Ltr",
    "Message",
    "Percent",
    "Signed",
    "Sum",
    "card_name",
    "course_languages",
    "error_notes",
    "language",
    "languages",
    "msg",
    "msgn",
    "remark",
    "side_name",
    "suit_name",
    "translate",
]
