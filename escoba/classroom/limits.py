"""How much the classroom takes on. All are well above real use."""

from escoba.files.sizes import KB, MB

PUPILS = 1000
QUESTIONS = 100  # in a quiz
TABLE = 24  # cards on the table of a teacher's own position
CAPTURES = 100  # in such a position
LISTED_CAPTURES = 16  # where the answer lists them all
BANK = 1000  # questions in a Moodle bank
FORMS = 8  # of a quiz
DECKS = 30  # in one print
QUIZ_FILE = 250 * KB
HAND_IN = 1 * MB
KEPT_FILES = 200_000  # in the one file of all classes
IN_ROOM = 400  # pupils
CORRECTIONS = 20  # that the page lists, to be undone
BACKUP_DAYS = 5
