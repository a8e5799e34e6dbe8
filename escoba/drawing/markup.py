"""A small HTML tree whose text waits for its language. All text is escaped on the way out."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape, unescape
from typing import TypeAlias

from escoba.engine.cards import Card
from escoba.text import Ltr, Message, language, languages, translate

_SUM = re.compile("\u2066[^\u2069 ]* [^\u2069]*\u2069")
_VOID = {"br", "hr", "img", "input", "link", "meta"}


@dataclass(slots=True)
class Element:
    """Never changed once it is made. It is not frozen, since that doubles the time to make one."""

    tag: str
    children: tuple["Markup", ...]
    attributes: dict[str, object]


# What an element can hold. None and False show nothing, so `shown and markup` is markup too.
Markup: TypeAlias = (
    "Element | Message | Ltr | Card | str | float | Sequence[Markup] | Iterator[Markup] | None"
)


class Rendered(str):
    """HTML that is ready, and is not escaped again."""


@dataclass(frozen=True)
class PerLanguage:
    """An attribute that depends on the language, but is no message."""

    value: Callable[[str], str]


LANG = PerLanguage(lambda lang: lang)
DIR = PerLanguage(lambda lang: language(lang).direction)

# Lets a widget claim an attribute: (name, value) -> (name, value).
Claim = Callable[[str, object], tuple[str, object]]


def el(tag: str, *children: Markup, **attributes: object) -> Element:
    """An element. Children are elements, messages, numbers, text, or lists of them.

    None and False are left out. `cls` is the class, and `aria_label` is `aria-label`.
    """
    flat: list[Markup] = []
    _flatten(children, flat)
    if attributes:
        attributes = {_html_name(name): value for name, value in attributes.items()}
    return Element(tag, tuple(flat), attributes)


@cache
def _html_name(name: str) -> str:
    return "class" if name == "cls" else name.replace("_", "-")


def _flatten(children: Iterable[Markup], flat: list[Markup]) -> None:
    for child in children:
        if isinstance(child, (Element, str, Message)):  # the usual kinds, which are quick to tell
            flat.append(child)
        elif isinstance(child, (list, tuple, Iterator)):
            _flatten(child, flat)
        elif child is not None and child is not False:
            flat.append(child)


def render(node: Markup, langs: str | Sequence[str], claim: Claim | None = None) -> Rendered:
    """HTML in one language, or in several at once, of which `only_language` can keep any."""
    parts: list[str] = []
    _write(node, (langs,) if isinstance(langs, str) else langs, claim, parts)
    return Rendered("".join(parts))


def _write(node: Markup, langs: Sequence[str], claim: Claim | None, parts: list[str]) -> None:
    if not isinstance(node, Element):
        parts.append(_text(node, langs))
        return
    opening = "<" + node.tag
    for name, value in node.attributes.items():
        if value is not None and value is not False:
            if claim:
                name, value = claim(name, value)
            opening += _attribute(name, value, langs)
    parts.append(opening + ">")
    if node.tag not in _VOID:
        for child in node.children:
            _write(child, langs, claim, parts)
        parts.append(f"</{node.tag}>")


def _kept(langs: Sequence[str]) -> Sequence[str]:
    return langs if len(langs) == 1 else languages()


def _text(value: Markup, langs: Sequence[str]) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Rendered) else escape(value, quote=False)
    if len(langs) == 1:
        return _in_language(value, langs[0])
    each = {lang: _in_language(value, lang) for lang in languages()}
    if isinstance(value, int | float | Ltr):
        shown = each[langs[-1]]
    else:
        shown = "".join(
            f'<span lang="{lang}" dir="{DIR.value(lang)}" style="display:block">{text}</span>'
            for lang, text in each.items()
            if lang in langs
        )
    return f"<!--each {json.dumps(each, ensure_ascii=False)}-->{shown}<!--/each-->"


def _in_language(value: Markup, lang: str) -> str:
    """Each left-to-right sum keeps to one line: broken inside Persian, it reads in pieces."""
    text = escape(translate(value, lang), quote=False)
    if "\u2066" in text:
        return _SUM.sub(r'<span style="display:inline-block">\g<0></span>', text)
    return text


def _attribute(name: str, value: object, langs: Sequence[str]) -> str:
    if value is True:
        return f" {name}"
    if isinstance(value, (str, int, float)):
        return f' {name}="{_quoted(str(value))}"'
    if isinstance(value, PerLanguage):
        each = {lang: value.value(lang) for lang in _kept(langs)}
        shown = each[langs[-1]]
    else:
        each = {lang: translate(value, lang) for lang in _kept(langs)}
        shown = " · ".join(each[lang] for lang in langs)
    if len(set(each.values())) == 1:
        return f' {name}="{_quoted(each[langs[0]])}"'
    kept = _quoted(json.dumps(each, ensure_ascii=False))
    return f' {name}="{_quoted(shown)}" data-each-{name}="{kept}"'


@lru_cache(2000)  # the same classes and labels come again and again
def _quoted(text: str) -> str:
    return escape(text, quote=False).replace('"', "&quot;")


def only_language(html: str, lang: str) -> str:
    """HTML that was rendered in several languages, as it would be in this one alone."""

    def chosen(kept: str) -> str:
        each: dict[str, str] = json.loads(kept)
        return each.get(lang, list(each.values())[-1])

    html = re.sub(r"<!--each (.*?)-->.*?<!--/each-->", lambda m: chosen(m[1]), html, flags=re.S)
    return re.sub(
        r' ([\w-]+)="[^"]*" data-each-\1="([^"]*)"',
        lambda m: f' {m[1]}="{_quoted(chosen(unescape(m[2])))}"',
        html,
    )
