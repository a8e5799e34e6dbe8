"""`python -m tools.messages [CODE]` brings the catalogues up to date, or starts one for CODE."""

import io
import sys
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from pathlib import Path

import polib
from babel import Locale
from babel.messages.extract import extract_from_file
from babel.messages.plurals import get_plural

from escoba.text.languages import LOCALE, SOURCE

PACKAGE = LOCALE.parent
KEYWORDS = {"msg": (1,), "msgn": (1, 2)}


@dataclass
class Source:
    plural: str
    files: list[str] = field(default_factory=list)  # without line numbers, which always change


def source_messages() -> dict[str, Source]:
    found: dict[str, Source] = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE.parent).as_posix()
        with redirect_stderr(io.StringIO()):  # Babel takes an f-string value for a template
            messages = extract_from_file("python", path, KEYWORDS)
        for _, message, _, _ in messages:
            template, plural = message if isinstance(message, tuple) else (message, "")
            files = found.setdefault(template, Source(plural)).files
            files += [] if name in files else [name]
    return found


def catalogues(lang: str) -> dict[Path, polib.POFile]:
    return {path: polib.pofile(str(path), wrapwidth=0) for path in (LOCALE / lang).glob("*.po")}


def _new_header(lang: str) -> dict[str, str]:
    locale = Locale.parse(lang)
    return {
        "Project-Id-Version": "escoba",
        "Language": lang,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": get_plural(lang).plural_forms,
        "X-Language-Name": locale.display_name or lang,
        "X-Direction": locale.text_direction,
        "X-Digits": "0123456789.%",
    }


def update(lang: str) -> int:
    """Put each message in the catalogue of the first part that uses it. Gives the untranslated."""
    old, folder = catalogues(lang), LOCALE / lang
    header = old[folder / "engine.po"].metadata if old else _new_header(lang)
    forms = int(header["Plural-Forms"].split(";")[0].removeprefix("nplurals="))
    known = {entry.msgid: entry for file in old.values() for entry in file}
    new: dict[Path, polib.POFile] = {}
    for template, source in source_messages().items():
        blanks = dict.fromkeys(range(forms), "") if source.plural else {}
        entry = known.get(template) or polib.POEntry(
            msgid=template, msgid_plural=source.plural, msgstr_plural=blanks
        )
        entry.occurrences = [(name, "") for name in source.files]
        part = Path(source.files[0]).parts[1]
        path = folder / f"{'text' if part.endswith('.py') else part}.po"
        new.setdefault(path, polib.POFile(wrapwidth=0)).append(entry)
    folder.mkdir(exist_ok=True)
    for path, file in new.items():
        file.metadata = {k: v for k, v in header.items() if path.stem == "engine" or k[:2] != "X-"}
        file.save(str(path))
    for path in set(old) - set(new):
        path.unlink()
    return sum(len(file.untranslated_entries()) for file in new.values())


if __name__ == "__main__":
    present = [path.parent.name for path in LOCALE.glob("*/engine.po")]
    for code in sorted({*present, *sys.argv[1:]} - {SOURCE}):
        print(f"{code}: {update(code)} to translate")
