"""Add to a class whatever another copy of it has and it lacks. Nothing that it has is replaced."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from escoba.classroom.book.brought_work import Brought, Intake
from escoba.classroom.classes.book_settings import Settings, change_settings, read_settings
from escoba.classroom.classes.folders import ClassFolder, free_name
from escoba.classroom.classes.school_class import SchoolClass
from escoba.classroom.desk.desk_marks import DeskMarks, changing_marks
from escoba.classroom.desk.feedback_pages import page_of, renew_feedback
from escoba.classroom.desk.quiz_folders import quizzes_in
from escoba.classroom.grading.choices import Choices, changing_choices
from escoba.classroom.grading.evidence import evidence_in
from escoba.classroom.grading.marks_sheet import marks_files
from escoba.classroom.grading.marks_writing import is_untouched
from escoba.classroom.grading.pieces import digests
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.quiz.hand_in import SUFFIX, HandIn
from escoba.classroom.quiz.key import CHOICES, KEY_FILE, TEACHER, TYPED_MARKS, Key, read_key
from escoba.classroom.stored import code_of, locked
from escoba.classroom.work import finish
from escoba.engine.errors import EscobaError
from escoba.files import write_atomically
from escoba.progress.events import Export

Counts = Counter[str]  # of things "added", and of those "kept" though the copy differs


def merge_class(home: ClassFolder, copy: ClassFolder) -> tuple[int, list[str]]:
    """Gives how many things were added, and the pupils and quizzes in which the two differ."""
    theirs, settings, counts = copy.read().roster, read_settings(copy), Counts()
    differing: list[str] = []

    def with_their_pupils(now: SchoolClass) -> SchoolClass:
        for other in theirs.everyone:
            known = [now.roster.by_key[key] for key in other.keys if key in now.roster.by_key]
            differing.extend(each.name for each in known if len({*known}) > 1)  # merged there
            if new := [key for key in other.keys if key not in now.roster.by_key]:
                # An entry that was merged there has keys that its quizzes still use.
                rest = replace(other, key=new[0], merged=(*new[1:],))
                now = now.with_pupils(known[0].absorbing(rest) if known else other)
                counts["added"] += not known
        return now

    roster = home.change(with_their_pupils).roster
    merged = merge_quizzes(home.quizzes, copy.quizzes)
    for name, (folder, own) in merged.items():
        counts += own
        differing += [folder.name] * bool(own["kept"])
        sent = [p for p in roster.everyone if page_of(copy, p.key, Path(name)).exists()]
        if sent or own["added"]:
            finish(renew_feedback(evidence_in(folder), roster.everyone, sent))
    weights = {merged[n][0].name: weight for n, weight in settings.weights.items() if n in merged}

    def with_their_settings(now: Settings) -> Settings:
        return Settings(
            now.out_of or settings.out_of,
            {**weights, **now.weights},
            (*dict.fromkeys((*settings.homework, *now.homework)),),
            now.site or settings.site,
        )

    change_settings(home, with_their_settings)
    intake = Intake(home)
    matches = {path.name for path in home.path.glob("progress/*.matches/*")}
    for other in theirs.everyone:
        pupil = next(roster.by_key[key] for key in other.keys if key in roster.by_key)
        brought = Brought("", Export([], (progress := copy.progress(other)).stored(), {}, 0))
        differing += [each.name for each in intake.earlier_holders(brought) - {pupil}]
        with home.at_work(pupil.key):
            counts["added"] += intake.take(brought, pupil)
            for path in (each for each in progress.matches.glob("*") if each.name not in matches):
                write_atomically(home.progress(pupil).matches / path.name, path.read_bytes())
    if counts["added"]:  # so that an open room reads its pupils' work again
        home.change(lambda now: replace(now, moves=now.moves + 1))
    return counts["added"], sorted({*differing})


def _identity(folder: Path) -> str:
    key = read_key(folder)
    return code_of(key.recipe, (key.forms or key.issued)[0].code)


def merge_quizzes(
    place: Path, copies: Path, elsewhere: Sequence[Path] = ()
) -> dict[str, tuple[Path, Counts]]:
    """Gives each copy's folder here, and its counts. One may have been filed `elsewhere`."""
    here, merged = dict[str, list[Path]](), {}
    for folder in (*quizzes_in(place), *elsewhere):
        with suppress(EscobaError):
            here.setdefault(_identity(folder), []).append(folder)
    for copy in sorted(quizzes_in(copies)):
        if same := sorted(here.get(_identity(copy), ()), key=lambda each: each.name != copy.name):
            here[_identity(copy)].remove(same[0])  # a quiz can be given twice
            merged[copy.name] = same[0], _merge_quiz(same[0], copy)
        else:
            place.mkdir(exist_ok=True)
            merged[copy.name] = copy.rename(free_name(place / copy.name)), Counts(added=1)
    return merged


def _merge_quiz(folder: Path, copy: Path) -> Counts:
    theirs, counts = read_key(copy), Counts()
    with locked(folder / TEACHER):
        key = read_key(folder)
        late = [
            p for p in theirs.issued if p.code not in key.by_code and p.pupil in key.roster.by_key
        ]
        if late:
            replace(key, issued=[*key.issued, *late]).write(folder)
    their_choices, here = Choices.read(copy), evidence_in(folder)
    seen = {part for own in here.work.values() for each in own for part in digests(each)}
    seen |= {problem.file.digest for problem in here.problems if problem.file}
    gained = {holder: n for holder, n in their_choices.changed.items() if not here.work.get(holder)}
    with changing_choices(folder) as choices:
        before = deepcopy(choices)
        counts["kept"] += not choices.take_in(replace(their_choices, changed=gained))
        counts["kept"] += bool((their_choices.removed ^ choices.removed) & seen)
        choices.removed |= their_choices.removed - seen
        if choices.drops_all(key):
            choices.ruled = before.ruled
        counts["added"] += choices != before
    rows: list[Marks] = []
    with suppress(EscobaError):  # the file stays in the teacher's own copy
        rows = DeskMarks(copy, theirs, their_choices).rows
    if rows:
        counts += _merge_marks(folder, rows)
    return counts + _merge_files(folder, copy, key)


def _merge_marks(folder: Path, rows: Sequence[Marks]) -> Counts:
    """A pupil who has marks here gets no others."""
    counts = Counts()
    with changing_marks(folder) as desk:
        named = {row.filed: row for row in desk.rows}
        held = {desk.holder(row).key: row for row in desk.rows}
        for row in (each for each in rows if each.paper.pupil in desk.key.roster.by_key):
            if own := named.get(row.filed) or held.get(desk.holder(row).key):
                counts["kept"] += not own.agrees_with(row)
            else:
                desk.rows.append(row)
                counts["added"] += 1
    return counts


def _answers(path: Path) -> int:
    with suppress(EscobaError):
        return len(HandIn.from_bytes(path.read_bytes()).answers)
    return 0


def _merge_files(folder: Path, copy: Path, key: Key) -> Counts:
    counts, sheets = Counts(), marks_files(copy)
    for path in sorted(each for each in copy.rglob("*") if each.is_file()):
        within = path.relative_to(copy)
        own = folder / within
        if within.as_posix() in (KEY_FILE, CHOICES, TYPED_MARKS):
            continue
        if own.exists() and own.read_bytes() == path.read_bytes():
            continue
        if path in sheets and is_untouched(path, key):
            continue
        if not own.exists() or (path in sheets and is_untouched(own, key)):
            write_atomically(own, path.read_bytes())
            counts["added"] += 1
        elif path.name.endswith(SUFFIX) and _answers(path) > _answers(own):
            code = code_of(path.read_text("utf-8"))
            beside = own.with_name(f"{own.name.removesuffix(SUFFIX)}.{code}{SUFFIX}")
            counts["added"] += not beside.exists()
            write_atomically(beside, path.read_bytes())
        else:
            counts["kept"] += 1
    return counts
