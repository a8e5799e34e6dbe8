"""The quiz file that a teacher writes, in TOML."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any

from escoba.classroom import limits
from escoba.classroom.quiz.toml_text import read_toml
from escoba.drills.questions import Question, as_data
from escoba.drills.skills import LEVELS, question_from_data, skill_named
from escoba.engine.capturing import moves
from escoba.engine.cards import Cards
from escoba.engine.errors import UnreadableError
from escoba.engine.rules import PRIMERA_METHODS, Rules
from escoba.engine.typed import plain, whole_number
from escoba.files.user_files import at, one_of, short, too_large
from escoba.files.versions import check_version
from escoba.text import course_languages, language, languages, msg
from escoba.text.decoding import decode
from escoba.text.languages import SOURCE

VERSION = 3
FEEDBACK = ("later", "now")
_TOP = ("title", "seed", "lang", "feedback", "rules", "questions", "version", "forms", "same_traps")


@dataclass(frozen=True)
class Part:
    """`count` questions of one skill and level, or else the teacher's own `position`."""

    skill: str
    level: int | None
    count: int = 1
    position: Question[Any] | None = None

    def recipe(self) -> dict[str, Any]:
        data = (
            self.position.to_data() if self.position else {"skill": self.skill, "count": self.count}
        )
        data.pop("rules", None)
        return data | ({"level": self.level} if self.level else {})


@dataclass(frozen=True)
class Quiz:
    title: str
    seed: str | None  # None is drawn afresh for each folder
    lang: str
    feedback: str
    rules: Rules
    parts: tuple[Part, ...]
    forms: int = 0  # lettered ones, in place of a paper for each pupil
    same_traps: bool = False

    @property
    def at_once(self) -> bool:
        return self.feedback == "now"

    def recipe(self) -> dict[str, Any]:
        """All that was asked for, as JSON values that `quiz_from` reads."""
        parts = [part.recipe() for part in self.parts]
        named = ["title", "seed", "lang", "feedback"]
        named += [name for name in ("forms", "same_traps") if getattr(self, name)]
        return {name: getattr(self, name) for name in named} | {
            "rules": as_data(self.rules),
            "questions": parts,
        }


def read_quiz(data: bytes, lang: str | None = None) -> Quiz:
    """`lang` goes before the file's own language."""
    if len(data) > limits.QUIZ_FILE:
        raise too_large(limits.QUIZ_FILE)
    if data.startswith((b"PK\x03\x04", b"{\\rtf")):
        raise UnreadableError(msg("A quiz file is plain text. Save it from Notepad, not Word."))
    return quiz_from(read_toml(decode(data)), lang)


def quiz_from(content: Mapping[str, Any], lang: str | None = None) -> Quiz:
    if "version" in content:  # first, because a newer file may have keys that we do not know
        check_version(_number(content, "version", 1), VERSION)
    top = _keyed(content, _TOP)
    with at("lang"):
        written = one_of(top["lang"], languages()) if "lang" in top else course_languages()[0]
    lang = language(lang or written).code
    with at("feedback"):
        feedback = one_of(top.get("feedback", FEEDBACK[0]), FEEDBACK)
    with at("[rules]"):
        rules = _rules(top.get("rules", {}))
    parts = tuple(_parts(top.get("questions"), rules))
    forms = _number(top, "forms", 0)
    with at("forms"):
        forms = forms and count_of_forms(forms)
    with at("same_traps"):
        same_traps = one_of(str(top.get("same_traps", False)), ("true", "false")) == "true"
    title, seed = _title(top.get("title"), lang), _seed(top.get("seed"))
    return Quiz(title, seed, lang, feedback, rules, parts, forms, same_traps)


def count_of_forms(typed: object) -> int:
    if not 1 <= (count := whole_number(typed)) <= limits.FORMS:
        raise UnreadableError(msg("A quiz has 1 to {n} forms.", n=limits.FORMS))
    return count


def _keyed(content: object, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(content, Mapping):
        raise UnreadableError(msg("This must be a heading with key = value lines below it."))
    found = {}
    for given, value in content.items():
        if known != _TOP and given in _TOP and given not in known:
            raise UnreadableError(msg("{key} belongs at the top of the file.", key=given))
        if (key := one_of(given, known)) in found:
            raise UnreadableError(msg("{key} is given twice.", key=key))
        found[key] = value
    return found


def _number(content: Mapping[str, Any], key: str, default: int) -> int:
    value = content.get(key, default)
    with at(key):
        return whole_number(int(value) if type(value) is float and value % 1 == 0 else value)


def _title(given: object, lang: str) -> str:
    with at("title"):
        if isinstance(given, Mapping):
            titles = _keyed(given, languages())
            given = titles.get(lang, titles.get(SOURCE, next(iter(titles.values()), None)))
        title = "" if given is None or isinstance(given, list) else short(str(given))
    if not title:
        raise UnreadableError(
            msg("The quiz needs a title, such as {line}", line='title = "Week 2"')
        )
    return title


def _seed(given: object) -> str | None:
    with at("seed"):
        if given is None:
            return None
        if type(given) not in (int, str):
            return str(_number({"seed": given}, "seed", 0))
        return plain(short(str(given)))


def _rules(content: object) -> Rules:
    given = _keyed(content, tuple(field.name for field in fields(Rules)))
    if "target" in given:
        given["target"] = _number(given, "target", 0)
    if "primera" in given:
        given["primera"] = one_of(given["primera"], PRIMERA_METHODS)
    switches: dict[str, Any] = {"true": True, "false": False}
    return Rules(**{key: switches.get(str(v).lower(), v) for key, v in given.items()})


def _parts(listed: object, rules: Rules) -> Iterator[Part]:
    listed = [listed] if isinstance(listed, Mapping) else listed
    if not listed or not isinstance(listed, list):
        raise UnreadableError(msg("The quiz has no questions. Start each with [[questions]]."))
    total = 0
    for place, content in enumerate(listed, 1):
        with at(part_named(place)):
            part = _part(content, rules)
        if (total := total + part.count) > limits.QUESTIONS:
            raise UnreadableError(msg("A quiz may have at most {n} questions.", n=limits.QUESTIONS))
        yield part


def part_named(place: int) -> object:
    return msg("[[questions]] number {n}", n=place)


def _check_size(position: Question[Any]) -> None:
    table = Cards(getattr(getattr(position, "view", position), "table", ()))
    if len(table) > limits.TABLE:
        raise UnreadableError(msg("A table may have at most {n} cards.", n=limits.TABLE))
    hand = [card for row in position.rows() if row.name in ("hand", "played") for card in row.cards]
    most = limits.LISTED_CAPTURES if position.form.is_list else limits.CAPTURES
    if sum(bool(move.taken) for move in moves(hand, table)) > most:
        raise UnreadableError(msg("This hand has more than {n} captures to list.", n=most))


def _part(content: object, rules: Rules) -> Part:
    named = isinstance(content, Mapping) and {k.lower(): v for k, v in content.items()}
    if not named or "skill" not in named:
        _keyed(content, ("skill", "level", "count"))
        raise UnreadableError(msg("It needs a skill, such as {line}", line='skill = "captures"'))
    typed = re.sub(r"[\s-]+", "_", plain(str(named["skill"])[:40]).lower())
    kind = skill_named(typed).kind
    own = {f.name: f for f in fields(kind) if f.compare and f.name != "rules"}
    given = _keyed(content, ("skill", "level", "count", *own))
    level, count = _number(given, "level", 1), _number(given, "count", 1)
    if level not in LEVELS:
        raise UnreadableError(msg("The levels are 1 to 5, not {text}.", text=str(level)))
    if count < 1:
        raise UnreadableError(msg("The count must be at least 1."))
    position = {key: value for key, value in given.items() if key in own}
    if not position:
        return Part(kind.skill, level, count)
    if count > 1:
        raise UnreadableError(msg("Your own position is one question, so it takes no count."))
    needed = [name for name, field in own.items() if field.default is MISSING]
    if lacking := [name for name in needed if name not in position]:
        raise UnreadableError(msg("This position also needs {keys}.", keys=", ".join(lacking)))
    made = question_from_data({"skill": kind.skill, **position, "rules": as_data(rules)})
    _check_size(made)
    return Part(kind.skill, level if "level" in given else None, 1, made)
