"""How large a file may be. All are well above real use."""

KB, MB = 1 << 10, 1 << 20

TEXT = 120  # characters in a name, an id or a title
TABLE_FILE = 5 * MB  # a spreadsheet
TABLE_UNPACKED = 20 * MB
TABLE_ROWS, TABLE_COLUMNS = 5000, 200
ZIPS = 200 * MB  # all zips together, unpacked
FILES = 10_000  # in one zip, or handed in at once
STORED_FILE = 100 * MB  # one of our own JSON files
