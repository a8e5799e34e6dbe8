"""How much the classroom takes on. All are well above real use."""

KB, MB = 1 << 10, 1 << 20

PUPILS = 1000
QUESTIONS = 100  # in a quiz
TABLE = 24  # cards on the table of a teacher's own position
CAPTURES = 100  # in such a position
LISTED_CAPTURES = 16  # where the answer lists them all
BANK = 1000  # questions in a Moodle bank
FORMS = 8  # of a quiz
DECKS = 30  # in one print
TEXT = 120  # characters in a name, an id or a title
QUIZ_FILE = 250 * KB
TABLE_FILE = 5 * MB  # a class list or a marks sheet
TABLE_UNPACKED = 20 * MB
TABLE_ROWS, TABLE_COLUMNS = 5000, 200
HAND_IN = 1 * MB
HAND_IN_FILES = 10_000
ZIPS = 200 * MB  # all zips together, unpacked
STORED_FILE = 100 * MB  # one of our own JSON files
KEPT_FILES = 200_000  # in the one file of all classes
IN_ROOM = 400  # pupils
CORRECTIONS = 20  # that the page lists, to be undone
BACKUP_DAYS = 5
