"""Build the site out of sight, and only then put it in place of an earlier one."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import ExitStack, chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.versions import NewerError, check_version, newer_folder
from escoba.site import downloads, lite, pages
from escoba.site.assets import write_assets
from escoba.site.course_pages import SitePages
from escoba.site.installing import write_installing
from escoba.site.runtime import FOR_THE_COURSE, write_runtime
from escoba.site.site_lessons import check_course, gather_lessons
from escoba.text import Message, languages, msg

STAMP = "escoba-site.json"
VERSION = 1


def build_site(
    folder: Path | str,
    say: Callable[[Message], None] = lambda _: None,
    *,
    course: Path | str | None = None,
) -> Path:
    """Build or rebuild the site in `folder`. Files that were added beside ours are kept.

    The lessons that a teacher has added to the `course` folder are published too.

    >>> build_site("my-site")  # doctest: +SKIP
    """
    with suppress(RuntimeError):  # "~name", where nobody has that name
        folder = Path(folder).expanduser()
    folder = Path(os.path.realpath(folder))
    ours = _ours(folder)
    course = None if course is None else Path(course)
    if course:
        check_course(course)
    downloads.check_tools()
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(prefix="escoba-", ignore_cleanup_errors=True) as work:
            lessons = gather_lessons(Path(work, "lessons"), course, say)
            _build(Path(work, "site"), lessons, Path(work), say)
            _replace(folder, ours, Path(work, "site"))
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if it is still empty
    return folder


def _build(site: Path, lessons: Path, work: Path, say: Callable[[Message], None]) -> None:
    say(msg("Downloading the parts of the site…"))
    parts = downloads.download(work)
    say(msg("Building the site…"))
    loader = lite.build_lite(site, parts, work)
    with chdir(lessons):  # the lessons' cells run here, where they find no file of the teacher's
        all_pages = SitePages.in_each_language(lessons, work)
    runtime = write_runtime(site / "python", parts, all_pages, work)
    edition = write_assets(site / "escoba", all_pages, runtime, parts.font)
    pages.write_pages(site, all_pages, loader, edition)
    lite.configure(site, languages(), edition)
    write_installing(site, edition, (runtime["files"][name][0] for name in FOR_THE_COURSE))


def _ours(folder: Path) -> set[str]:
    """The names in `folder` that an earlier build put there."""
    present = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if STAMP not in present:
        if any(not name.startswith(".") for name in present):
            raise IllegalError(
                msg("{path} holds other files. Choose an empty or a new folder.", path=folder)
            )
        return set()
    try:
        stored = json.loads((folder / STAMP).read_bytes())
        check_version(stored["version"], VERSION, newer_folder(folder))
        return present & {STAMP, *stored["files"]}
    except NewerError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UnreadableError(
            msg("{path} is damaged. Build the site in a new folder.", path=folder / STAMP)
        ) from None


def _replace(folder: Path, ours: set[str], site: Path) -> None:
    names = sorted(path.name for path in site.iterdir())
    (site / STAMP).write_text(json.dumps({"version": VERSION, "files": names}, indent=1) + "\n")
    for name in set(names) - ours:
        if os.path.lexists(folder / name):
            raise IllegalError(
                msg("{path} is in the way of the site. Move it and try again.", path=folder / name)
            )
    # Copy to the same disk first. What is left is renaming, which can be undone.
    with TemporaryDirectory(prefix=".escoba-", dir=folder) as beside, ExitStack() as undo:
        new, old = Path(shutil.move(site, Path(beside, "new"))), Path(beside, "old")
        old.mkdir()
        moves = [(folder / name, old / name) for name in ours]
        for source, target in [*moves, *((new / name, folder / name) for name in (*names, STAMP))]:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
