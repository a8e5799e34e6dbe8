"""The ledger's tables. Nothing is deleted from them, so every correction can be undone."""

APPLICATION_ID, VERSION = 0x4553434F, 1  # "ESCO"

TABLES = """
CREATE TABLE class (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    salt TEXT NOT NULL,                        -- secret: keys and own codes come from it
    title TEXT NOT NULL,
    code TEXT NOT NULL,                        -- of the room
    locked INTEGER NOT NULL DEFAULT 0,
    out_of REAL NOT NULL,                      -- the scale of the average
    absent_is_zero INTEGER NOT NULL DEFAULT 0,
    site TEXT NOT NULL DEFAULT '',
    agenda TEXT NOT NULL DEFAULT '',           -- JSON: what the room is doing
    clock INTEGER NOT NULL DEFAULT 0,          -- orders arrivals and the teacher's picks
    revision TEXT NOT NULL DEFAULT ''          -- new at every write
);
CREATE TABLE pupil (
    id TEXT PRIMARY KEY,
    place INTEGER NOT NULL,                    -- in the class list
    name TEXT NOT NULL,
    school_id TEXT NOT NULL,
    logins TEXT NOT NULL,                      -- JSON
    earlier TEXT NOT NULL,                     -- JSON: names and ids that they once had
    standing TEXT NOT NULL CHECK (standing IN ('listed', 'added', 'left', 'removed')),
    merged_into TEXT REFERENCES pupil,
    device TEXT NOT NULL DEFAULT '',           -- a digest of the secret of their phone
    renewals INTEGER NOT NULL DEFAULT 0,       -- of their own code
    noted INTEGER NOT NULL DEFAULT 0,          -- they have written it down
    moves INTEGER NOT NULL DEFAULT 0           -- grows when a correction touches their work
);
CREATE TABLE quiz (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    lang TEXT NOT NULL,
    feedback TEXT NOT NULL,
    recipe TEXT NOT NULL,                      -- JSON: what was asked for, with the seed
    skills TEXT NOT NULL,                      -- JSON: of each question
    folder TEXT NOT NULL,                      -- where its files were last seen
    weight REAL NOT NULL DEFAULT 1,
    dropped TEXT NOT NULL DEFAULT '[]',        -- JSON: questions' numbers
    given TEXT NOT NULL DEFAULT '[]',          -- the same, of those that everyone gets
    returned REAL NOT NULL DEFAULT 0,          -- when phones were given their feedback
    used REAL NOT NULL DEFAULT 0,              -- when it was last made or chosen
    deleted INTEGER NOT NULL DEFAULT 0,
    faces TEXT NOT NULL DEFAULT 'ink' CHECK (faces IN ('colour', 'ink', 'numbers'))  -- in print
);
CREATE TABLE paper (
    quiz TEXT NOT NULL REFERENCES quiz,
    code TEXT NOT NULL,
    issued_to TEXT REFERENCES pupil,           -- NULL for a lettered form itself
    form INTEGER,                              -- that it is, or that it repeats
    name TEXT NOT NULL,                        -- as it was printed
    school_id TEXT NOT NULL,
    questions TEXT NOT NULL,                   -- JSON
    PRIMARY KEY (quiz, code)
);
CREATE INDEX paper_issued ON paper (quiz, issued_to, code, form);
CREATE TABLE work (
    id INTEGER PRIMARY KEY,
    quiz TEXT NOT NULL REFERENCES quiz,
    pupil TEXT REFERENCES pupil,               -- NULL until the teacher says whose it is
    first_pupil TEXT REFERENCES pupil,         -- who had it before any move
    doubt TEXT NOT NULL DEFAULT '',            -- why it came in without a pupil
    paper TEXT NOT NULL DEFAULT '',
    origin TEXT NOT NULL CHECK (origin IN ('file', 'sheet', 'desk', 'room', 'set')),
    source TEXT NOT NULL DEFAULT '',           -- a file's name, or a phone's tag
    attempt TEXT NOT NULL DEFAULT '',          -- shared by the phones that went on with one paper
    digest TEXT NOT NULL DEFAULT '',           -- of what a hand-in or a row says
    written_name TEXT NOT NULL DEFAULT '',
    written_id TEXT NOT NULL DEFAULT '',
    at TEXT NOT NULL,                          -- when it was done
    answers TEXT NOT NULL DEFAULT '{}',        -- JSON, by question number
    marks TEXT NOT NULL,                       -- JSON
    override REAL,                             -- a mark that the teacher set
    override_of INTEGER,                       -- the full mark at that time
    came INTEGER NOT NULL,                     -- by the class's clock
    picked INTEGER NOT NULL DEFAULT 0,         -- the same, if the teacher chose it
    removed INTEGER NOT NULL DEFAULT 0,        -- by the teacher
    replaced INTEGER NOT NULL DEFAULT 0        -- by a corrected sheet, or by marks typed again
);
CREATE INDEX work_of_quiz ON work (quiz, pupil);
CREATE INDEX work_of_pupil ON work (pupil);
CREATE TABLE file (
    id INTEGER PRIMARY KEY,
    quiz TEXT NOT NULL,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,                      -- of its bytes
    modified REAL NOT NULL DEFAULT 0,
    state TEXT NOT NULL                        -- see grading/seen_files.py
);
CREATE TABLE visit (
    id INTEGER PRIMARY KEY,
    pupil TEXT REFERENCES pupil,               -- NULL for a file whose pupil is not known
    device TEXT NOT NULL DEFAULT '',           -- a phone's tag
    day TEXT NOT NULL,
    began TEXT NOT NULL,
    file TEXT NOT NULL DEFAULT '',             -- of work done at home
    written_name TEXT NOT NULL DEFAULT '',
    removed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX visit_of_pupil ON visit (pupil, day);
CREATE TABLE event (
    id TEXT PRIMARY KEY,                       -- so each counts once in a class
    visit INTEGER NOT NULL REFERENCES visit,
    data TEXT NOT NULL                         -- a line of a progress file
);
CREATE INDEX event_of_visit ON event (visit);
CREATE TABLE game (
    id TEXT PRIMARY KEY,                       -- the file of a saved match that changed hands
    pupil TEXT NOT NULL REFERENCES pupil
);
CREATE TABLE homework (
    id TEXT PRIMARY KEY,                       -- the task, as a link has it
    removed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE act (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    kind TEXT NOT NULL,
    about TEXT NOT NULL,                       -- JSON: the names and marks that describe it
    undone INTEGER NOT NULL DEFAULT 0,
    untold INTEGER NOT NULL DEFAULT 0          -- it changed marks, which the teacher has not seen
);
CREATE TABLE change (
    act INTEGER NOT NULL REFERENCES act,
    tbl TEXT NOT NULL,
    row NOT NULL,
    col TEXT NOT NULL,
    old,
    new,
    PRIMARY KEY (act, tbl, row, col)
);
CREATE INDEX change_of_cell ON change (tbl, row, col);
"""
