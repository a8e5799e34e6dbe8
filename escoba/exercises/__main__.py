"""`python -m escoba.exercises FOLDER [--lang fa|en|both]` writes the labs for nbgrader."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from escoba.course import BOTH, shown_languages
from escoba.exercises.assignments import write_sources
from escoba.files.disk import disk_trouble
from escoba.text import Message, languages, msg, translate


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m escoba.exercises")
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--lang", choices=[*languages(), BOTH], default=BOTH, type=str.lower)
    options = parser.parse_args(arguments)

    def worded(message: Message) -> str:
        return "\n".join(translate(message, lang) for lang in shown_languages(options.lang))

    try:
        written = write_sources(options.folder.expanduser(), options.lang)
    except OSError as error:
        print(worded(disk_trouble(error)), file=sys.stderr)
        return 1
    nothing_new = msg("Every lab is there already. Delete one to have it written again.")
    print("\n".join(map(str, written)) or worded(nothing_new))
    return 0


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    raise SystemExit(main())
