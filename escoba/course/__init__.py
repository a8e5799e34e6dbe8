"""A learner's own copy of the course."""

from escoba.course.copying import FIRST_LESSON, Copy, copy_course
from escoba.course.manifest import BOTH, folder_language, shown_languages

__all__ = [
    "BOTH",
    "FIRST_LESSON",
    "Copy",
    "copy_course",
    "folder_language",
    "shown_languages",
]
